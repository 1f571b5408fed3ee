# shellcheck shell=bash
# Writes the records of invented notifications, for tests that need a history and not a dump.
# A variable set before a call changes that record: LAYOUT, FLAGS, ID, TITLE, NUMBER (the
# comment's), QUOTED (more lines of the quoted issue) and CUT (the text stops after this string).

position=0

# escaped TEXT: as a column of a record.
escaped() {
	local text=${1//\\/\\\\}
	text=${text//$'\t'/\\t}
	printf '%s' "${text//$'\n'/\\n}"
}

# record DATE NAME SUBJECT BODY [HEADERS]: each call gets the next position. DATE may be empty.
record() {
	local time=${1//[^0-9]/}00000000000000 body=$4
	position=$((position + 1))
	if [ -n "${CUT-}" ]; then body=${body%%"$CUT"*}$CUT; fi
	if [ "${LAYOUT-}" = flat ]; then body=$(tr -s ' \n' ' ' <<<"$body" | sed 's/----//g; s/^ //; s/ $//'); fi
	printf 'mx1\t%s%012d\t%s\tdump:%d\t%s\t%s\t%s\tdev@example.org\t%s\tsender@example.org\t%s\t%s\t%s\t.\n' \
		"${time:0:14}" "$position" "$1" "$position" "${LAYOUT:-mail}" "${FLAGS-}" "${ID-}" "$2" \
		"$(escaped "$3")" "$(escaped "${5-}")" "$(escaped "$body")"
}

# underlined TEXT
underlined() {
	printf '%s\n' "$1" "${1//?/-}"
}

# change_list ['LABEL: VALUE']...: with the colons in one column.
change_list() {
	local item label width=0
	for item; do
		label=${item%%:*}
		if [ ${#label} -gt "$width" ]; then width=${#label}; fi
	done
	for item; do printf '%*s:%s\n' $((width + 4)) "${item%%:*}" "${item#*:}"; done
}

# jira_text WHO KEY TAG ['LABEL: VALUE']... [-- LINE...]: a body, with changes and a comment.
jira_text() {
	local who=$1 key=$2 tag=$3 changes=() lead page=all title=${TITLE:-Oven runs cold}
	local url=https://jira.example.org/browse/$key
	shift 3
	while [ $# -gt 0 ] && [ "$1" != -- ]; do
		changes+=("$1")
		shift
	done
	case $tag in
	Commented) lead="commented on $key:" page="comments${NUMBER:+#comment-$NUMBER}" ;;
	Assigned) lead="reassigned $key:" ;;
	Resolved | Closed) lead="$(tr RC rc <<<"$tag") $key." ;;
	*) lead="$(tr CDRU cdru <<<"$tag") $key:" ;;
	esac
	if [ "$tag" = Created ]; then
		underlined "$who $lead"
		echo
		for lead in "Summary: $title" "Key: $key" "URL: $url" ${changes[@]+"${changes[@]}"}; do
			printf '%20s:%s\n' "${lead%%:*}" "${lead#*:}"
		done
		printf '%s\n' '' '' "${@:2}"
	else
		printf '     [ %s ]\n\n' "$url?page=$page"
		underlined "$who $lead"
		if [ ${#changes[@]} -gt 0 ]; then change_list "${changes[@]}"; fi
		if [ $# -gt 1 ]; then printf '%s\n' '' "${@:2}"; fi
		printf '\n> %s\n' "$title"
		printf '> %s\n>\n' "${title//?/-}"
		printf '%s\n' "Key: $key" "URL: $url" ${QUOTED:+"$QUOTED"} | while IFS= read -r lead; do
			printf '>%20s:%s\n' "${lead%%:*}" "${lead#*:}"
		done
	fi
	printf '%s\n' '' '' '--' 'This message was sent by Atlassian Jira' '(v8.3.4#803005)'
}

# jira DATE WHO KEY TAG ['LABEL: VALUE']... [-- LINE...]
jira() {
	record "$1" "$2 (Jira)" "[jira] [$4] ($3) ${TITLE:-Oven runs cold}" "$(jira_text "${@:2}")"
}

# gitbox_text WHO VERB PATH [LINE]...: PATH is like pull/5 or issues/5#issuecomment-9.
gitbox_text() {
	local number=${3#*/} line
	printf '%s\n' "$1 $2 #${number%%#*}:" "URL: https://github.com/bakery/oven/$3" '' ''
	for line in "${@:4}"; do printf '   %s\n' "$line"; done
	printf '%s\n' '' '' '-- ' 'This is an automated message from the Apache Git Service.' \
		'For queries about this service, please contact Infrastructure at:' 'users@infra.apache.org'
}

# gitbox DATE WHO VERB PATH [LINE]...
gitbox() {
	local number=${4#*/}
	record "$1" GitBox "[GitHub] [oven] $2 $3 #${number%%#*}: ${TITLE:-Warm it up}" "$(gitbox_text "${@:2}")"
}

# bugzilla_table [WHAT REMOVED ADDED]...
bugzilla_table() {
	echo '           What    |Removed                     |Added'
	printf '%76s\n' '' | tr ' ' -
	printf '%19s|%-28s|%s\n' "$@"
}

# bugzilla DATE LOGIN BUG LINE...
bugzilla() {
	record "$1" '' "[Bug $3] ${TITLE:-Door sticks}" \
		"$(printf '%s\n' "https://bugs.example.org/show_bug.cgi?id=$3" '' "${@:4}" '' '-- ' 'You are receiving this mail because:')" \
		"X-Bugzilla-Who: $2"
}

# bugzilla_comment NUMBER LOGIN LINE...: with the empty line above it.
bugzilla_comment() {
	printf '%s\n' '' "--- Comment #$1 from ${2%@*} <$2> ---" "${@:3}"
}

# held_back DATE: one mail with Omar's comment, Ines's table and comment, and Pia's table.
held_back() {
	bugzilla "$1" pia@example.org 52 'ines <ines@example.org> changed:' '' "$(bugzilla_table Status NEW RESOLVED)" '' \
		'pia <pia@example.org> changed:' '' "$(bugzilla_table Priority P3 P1)" \
		"$(bugzilla_comment 4 omar@example.org 'See HOB-1.')" "$(bugzilla_comment 5 ines@example.org Oiled.)"
}

# github DATE ID LINK LINE...: GitHub's own mail about pull request 5, from $HOST or github.com.
github() {
	local host=${HOST:-github.com}
	ID="<bakery/oven/$2@$host>" record "$1" 'Omar Vale' "Re: [bakery/oven] ${TITLE:-Warm it up} (PR #5)" \
		"$(printf '%s\n' "${@:4}" '' '-- ' 'Reply to this email directly or view it on GitHub:' \
			"https://$host/bakery/oven/$3" ${FOOTER:+"$FOOTER"})" 'X-GitHub-Sender: ovale'
}

# letter DATE NAME ADDRESS: a person's mail.
letter() {
	record "$1" "$2" Ovens Text. | sed "s/sender@example.org/$3/"
}
