#!/usr/bin/env bats
# Completion, tried by typing into real shells.
load common

# Each types the lines of its input, each with a tab behind it, and prints what they become.
press_tab_in_bash() {
	cat >rc <<-'END'
		. "$ROOT/src/completion/mxtools.bash"
		keep() { printf '%s\n' "$READLINE_LINE" >>completed; READLINE_LINE=; }
		bind -x '"\C-g": keep'
		unset HISTFILE
	END
	# In a session of its own, the shell leaves the terminal of the tests alone.
	awk '{ printf "%s\t\007", $0 }' |
		TERM=xterm INPUTRC=/dev/null setsid -w bash --rcfile rc -i >/dev/null 2>&1 || true
	cat completed
}

press_tab_in_zsh() {
	zsh -f "$TESTS/tools/press-tab.zsh" "$ROOT/src/completion"
	cat completed
}

# Each line of input is TYPED -> RESULT. A space or comma that the shell puts behind it is ignored.
completes() {
	cat >pairs
	touch notes.mx keep.mx
	for shell in "${SHELLS[@]}"; do
		rm -f completed
		sed 's/ -> .*//' pairs | "press_tab_in_$shell" | sed "s/[ ,]\$//; s/^/$shell: /" |
			same <(sed "s/.* -> /$shell: /" pairs)
	done
}

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	SHELLS=()
	if command -v setsid >/dev/null && ((BASH_VERSINFO[0] >= 4)); then SHELLS+=(bash); fi
	if command -v zsh >/dev/null; then SHELLS+=(zsh); fi
	((${#SHELLS[@]})) || skip 'needs zsh, or bash 4 and setsid'
}

@test "completion: the options of each program" {
	completes <<-'END'
		mxsplit --vers -> mxsplit --version
		mxfields key --js -> mxfields key --json
		mxdedupe --be -> mxdedupe --best
		mxgroup --pre -> mxgroup --pretty
		mxpick --inv -> mxpick --invert
		mxpick --shard 1/2 --an -> mxpick --shard 1/2 --any
		mxstat --hea -> mxstat --header
		mxexport --gith -> mxexport --github
		mxshow --hel -> mxshow --help
		mxshow --js -> mxshow --js
	END
}

@test "completion: fields, also after commas and options" {
	completes <<-'END'
		mxfields orig -> mxfields origin
		mxfields key,date,acto -> mxfields key,date,actor
		mxfields -H --aliases notes.mx key,sub -> mxfields -H --aliases notes.mx key,subject
		mxfields -w state=open key,sub -> mxfields -w state=open key,subject
		mxfields <notes.mx sub -> mxfields <notes.mx subject
		mxfields @Sprint,tit -> mxfields @Sprint,title
		mxspans key,hou -> mxspans key,hours
		mxspans --of assi -> mxspans --of assignee
		mxspans assi -> mxspans assi
		mxgroup key,dur -> mxgroup key,duration
		mxfields key,dur -> mxfields key,dur
		mxfields not -> mxfields not
	END
}

@test "completion: mxstat takes groups, then measures" {
	completes <<-'END'
		mxstat qua -> mxstat quarter
		mxstat newc -> mxstat newc
		mxstat --since 2024 year,acto -> mxstat --since 2024 year,actor
		mxstat year ev -> mxstat year events
		mxstat year events,newc -> mxstat year events,newcomers
		mxstat year qua -> mxstat year qua
		mxstat --sort newc -> mxstat --sort newcomers
		mxstat -w newc -> mxstat -w newcomers
	END
}

@test "completion: the field of a condition" {
	completes <<-'END'
		mxpick bot=0 assi -> mxpick bot=0 assignee
		mxgroup -w resp -> mxgroup -w response
		mxgroup -Hw resp -> mxgroup -Hw response
		mxgroup key --where resp -> mxgroup key --where response
		mxfields --where=prio -> mxfields --where=priority
	END
}

@test "completion: files, where files go" {
	completes <<-'END'
		mxsplit not -> mxsplit notes.mx
		mxfields key not -> mxfields key notes.mx
		mxfields < not -> mxfields < notes.mx
		mxstat year events not -> mxstat year events notes.mx
		mxpick bot=0 not -> mxpick bot=0 notes.mx
		mxpick ke -> mxpick ke
		mxdedupe --store not -> mxdedupe --store notes.mx
		mxgroup --aliases=not -> mxgroup --aliases=notes.mx
		mxpick --shard not -> mxpick --shard not
		mxpick --since not -> mxpick --since not
	END
}

@test "completion: names come from the program that is typed" {
	mkdir other
	printf '%s\n' '#!/bin/sh' "printf 'tidemark\t\ta new field\n'" >other/mxfields
	chmod +x other/mxfields
	completes <<<'other/mxfields key,ti -> other/mxfields key,tidemark'
}
