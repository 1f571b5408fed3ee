# shellcheck shell=bash
# Completion of the mxtools programs for bash. All names come from PROGRAM --complete.

# Sets `words` to those up to the cursor, joining what bash has split at = : @ and the like.
_mxtools_words() {
	local rest=${COMP_LINE:0:COMP_POINT} piece i
	words=()
	for ((i = 0; i <= COMP_CWORD; i++)); do
		if [[ $i -eq 0 || $rest == [[:space:]]* ]]; then
			words+=('')
			rest=${rest#"${rest%%[![:space:]]*}"}
		fi
		piece=${COMP_WORDS[i]}
		((i < COMP_CWORD)) || piece=$rest
		words[${#words[@]} - 1]+=$piece
		rest=${rest#"$piece"}
	done
}

# _mxtools_kind OPTION: sets `kind` to that of the option's value. Of -Hw, the last letter counts.
_mxtools_kind() {
	local option=$1 i
	[[ $option == --* || $option == *[![:alpha:]-]* ]] || option=-${option: -1}
	kind=
	for i in "${!options[@]}"; do
		[[ ${options[i]} != "$option" ]] || kind=${kinds[i]}
	done
}

# _mxtools_offer DONE NAME...: offers the names that can follow the part of `current` that is done.
# Bash replaces only `replaced`, the end of that word.
_mxtools_offer() {
	local done=$1 name
	shift
	for name; do
		name=$done$name
		[[ $name != "$current"* ]] || COMPREPLY+=("${name:${#current}-${#replaced}}")
	done
}

_mxtools() {
	local program=${1/#\~/$HOME} replaced=$2 current line name kind='' done='' ended='' operands=0
	local -a words options=() kinds=() fields=() second=()
	COMPREPLY=()

	while IFS= read -r line; do
		name=${line%%$'\t'*} line=${line#*$'\t'}
		if [[ $name == -* ]]; then
			options+=("$name") kinds+=("${line%%$'\t'*}")
		elif [[ $name == [@:]* ]]; then
			continue
		elif [[ ${1##*/}:$name == mxstat:events || ${1##*/}:$name == mxspans:status || ${#second[@]} -gt 0 ]]; then
			second+=("$name") # the measures, or the names for --of, which are listed last
		else
			fields+=("$name")
		fi
	done < <("$program" --complete 2>/dev/null)

	_mxtools_words
	current=${words[${#words[@]} - 1]#[\'\"]}
	for name in "${words[@]:1:${#words[@]}-2}"; do
		if [[ $kind ]]; then
			kind=
		elif [[ $name == *[\<\>] ]]; then
			kind=FILE
		elif [[ $ended || $name != -?* ]]; then
			[[ $name == [\<\>]* ]] || operands=$((operands + 1))
		elif [[ $name == -- ]]; then
			ended=1
		else
			_mxtools_kind "$name"
		fi
	done
	if [[ ! $kind && ! $ended && $current == --*=* ]]; then
		done=${current%%=*}=
		_mxtools_kind "${done%=}"
	elif [[ ! $kind && ! $ended && $current == -* ]]; then
		kind=OPTION
	elif [[ ! $kind ]]; then
		case ${1##*/}:$operands in
		mxfields:0 | mxgroup:0 | mxspans:0 | mxstat:0) kind=FIELDS ;;
		mxstat:1) kind=FIELDS fields=("${second[@]}") ;;
		mxpick:*) kind=CONDITION_OR_FILE ;;
		*) kind=FILE ;;
		esac
	fi

	[[ ${1##*/}:$kind != mxstat:CONDITION ]] || fields+=("${second[@]}")

	# No space follows a field, since a comma or an operator may. With no reply, bash offers files.
	case $kind in
	OPTION) _mxtools_offer '' "${options[@]}" ;;
	FIELDS) _mxtools_offer "${current%"${current##*,}"}" "${fields[@]}" ;;
	MEASURE | NAME) _mxtools_offer "$done" "${second[@]}" ;;
	CONDITION*) _mxtools_offer "$done" "${fields[@]}" ;;
	esac
	[[ $kind == OPTION || ${#COMPREPLY[@]} -eq 0 ]] || compopt -o nospace 2>/dev/null
	[[ $kind == *FILE || $kind == DIR ]] || compopt +o default 2>/dev/null
	if [[ $kind == CONDITION_OR_FILE && ${#COMPREPLY[@]} -gt 0 ]]; then
		while IFS= read -r name; do COMPREPLY+=("$name"); done < <(compgen -f -- "$current")
	fi
	return 0
}

complete -o default -F _mxtools mxsplit mxfields mxdedupe mxgroup mxspans mxpick mxstat mxshow mxexport mxpeople mxsite
