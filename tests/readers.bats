#!/usr/bin/env bats
# The programs that read records, on a terminal, in pipes and under other locales.
load common
load data/notices

READERS=(mxfields mxdedupe mxgroup mxspans mxpick mxstat mxshow mxexport mxpeople)
FROZEN=$DATA/frozen/mx1.records

# on_terminal COLUMNS COMMAND: what the command writes to a terminal of that width.
on_terminal() {
	TERM=xterm SHELL=/bin/sh script -qec "stty cols $1; $2" /dev/null </dev/null | tr -d '\r'
}

need_terminal() {
	script --version 2>/dev/null | grep -q util-linux || skip 'needs script from util-linux'
}

without_colour() {
	sed $'s/\033\\[[0-9;]*m//g'
}

# eventually COMMAND...: waits up to 20 seconds for the command to succeed.
eventually() {
	local try
	for ((try = 0; try < 200; try++)); do
		if "$@"; then return; fi
		sleep 0.1
	done
	return 1
}

# issues N: one record for each of N issues.
issues() {
	jira 2021-03-01 Ines OVEN-0 Closed | awk -v n="$1" '{
		parts = split($0, part, /OVEN-0/)
		for (i = 1; i <= n; i++) for (p = 1; p <= parts; p++) printf "%s%s", part[p], p < parts ? "OVEN-" i : "\n"
	}'
}

@test "readers: mxshow has colour on a terminal, and the same text as in a pipe" {
	need_terminal
	on_terminal 80 "mxshow '$FROZEN'" >shown
	grep -q $'\033\\[' shown
	without_colour <shown | same <(mxshow "$FROZEN")
}

@test "readers: NO_COLOR turns colour off unless it is empty" {
	need_terminal
	NO_COLOR=1 on_terminal 80 "mxshow '$FROZEN'; mxgroup <'$FROZEN'; mxstat <'$FROZEN'" >shown
	grep -q OVEN-3 shown
	run -1 grep $'\033' shown
	NO_COLOR='' on_terminal 80 "mxshow '$FROZEN'" >shown
	grep -q $'\033\\[' shown
}

@test "readers: on a terminal mxgroup and mxstat are aligned, and mxfields is not" {
	need_terminal
	issues 2 >records
	on_terminal 80 'mxgroup key,events records' | without_colour | is 'key     events' 'OVEN-1       1' 'OVEN-2       1'
	on_terminal 80 'mxstat all events records' | without_colour | same <(COLUMNS=80 mxstat --pretty all events records)
	on_terminal 80 'mxfields key,action records' | is 'OVEN-1 | closed' 'OVEN-2 | closed'
}

@test "readers: a format that is asked for holds on a terminal too" {
	need_terminal
	issues 1 >records
	on_terminal 80 'mxgroup --tsv key,events records' | is 'OVEN-1 | 1'
	on_terminal 80 'mxgroup --json key records' | is '{"key":"OVEN-1"}'
}

@test "readers: tables and timelines fit the terminal's width" {
	need_terminal
	TITLE=$(printf 'A long title. %.0s' {1..20}) jira 2021-03-01 Ines OVEN-3 Commented -- "$(seq 100)" >records
	on_terminal 50 'mxgroup key,title records; mxshow records; mxstat all events records' | without_colour >shown
	grep -c 'A long title' shown | grep -q -v '^[01]$'
	# Each character here is one column wide, so its first byte can stand for it.
	tr -d '\200-\277' <shown | awk 'length > 50' | count 0
}

@test "readers: a terminal of one column loses no issue" {
	need_terminal
	issues 1 >records
	on_terminal 1 'timeout 20 mxgroup key,title records && timeout 20 mxstat key events records && timeout 20 mxshow records' >shown
	without_colour <shown | tr -d ' \n' | grep -o OVEN-1 | sed 3q | count 3
}

@test "readers: a row is written before more input comes" {
	mkfifo pipe
	for reader in mxfields mxpick mxdedupe; do
		$reader <pipe >"$reader.out" 3>&- &
		exec 7>pipe
		issues 1 >&7
		eventually test -s "$reader.out"
		exec 7>&-
		wait $!
		count 1 <"$reader.out"
	done
}

@test "readers: a closed pipe ends each of them quietly" {
	env --default-signal=PIPE true 2>/dev/null || skip 'needs env --default-signal'
	issues 20000 >records
	# The pipe has lost its reader before they start, since it could hold all that they write.
	mkfifo pipe
	for reader in mxfields mxdedupe 'mxdedupe --best' mxgroup mxspans mxpick 'mxstat key' mxexport mxshow; do
		run -141 bash -c "env --default-signal=PIPE $reader <records 5<>pipe >pipe 5<&-; exit \$?"
		[ -z "$output" ]
	done
}

@test "readers: output that cannot be written is exit 2 with the cause" {
	[ -w /dev/full ] || skip 'needs /dev/full'
	for reader in "${READERS[@]}" 'mxgroup --pretty' 'mxfields --help'; do
		run -2 bash -c "$reader <'$FROZEN' >/dev/full"
		[[ $output == "${reader%% *}: "*'No space left'* ]]
	done
}

@test "readers: locale, time zone and the size of reads change nothing" {
	for reader in "${READERS[@]}"; do
		$reader <"$FROZEN" >expected
		LC_ALL=C.UTF-8 TZ=XXX-13 $reader <"$FROZEN" | same expected
		dd bs=1 <"$FROZEN" 2>/dev/null | $reader | same expected
	done
	mxpick 'actor~^Zo. ' "$FROZEN" >expected
	[ -s expected ]
	LC_ALL=C.UTF-8 mxpick 'actor~^Zo. ' "$FROZEN" | same expected
}

@test "readers: a field has the same value alone as among all others" {
	fields=(key project source date actor via bot action state change title text url refs cut status assignee
		reporter priority type subject from list id origin body)
	for field in "${fields[@]}"; do mxfields "$field" "$FROZEN" >"$field.column"; done
	paste "${fields[@]/%/.column}" | same <(IFS=, && mxfields "${fields[*]}" "$FROZEN")
	fields=(key state status assignee reporter priority type title first last created closed events comments people
		cut undated gaps actors refs response duration project source url)
	for field in "${fields[@]}"; do mxgroup "$field" "$FROZEN" >"$field.column"; done
	paste "${fields[@]/%/.column}" | same <(IFS=, && mxgroup "${fields[*]}" "$FROZEN")
	fields=(events issues opened closed comments people newcomers merged first last response duration)
	for field in "${fields[@]}"; do mxstat source "$field" "$FROZEN" | cut -f 2 >"$field.column"; done
	paste "${fields[@]/%/.column}" | same <(IFS=, && mxstat source "${fields[*]}" "$FROZEN" | cut -f 2-)
}

@test "readers: the store is written only after input has ended, and a second run waits for it" {
	issues 2 >records
	mkfifo pipe
	mxdedupe --store kept <pipe >first 3>&- &
	first=$!
	exec 7>pipe
	sed 1q records >&7
	eventually test -s first
	[ ! -s kept ]
	mxdedupe --store kept records >second 2>/dev/null 3>&- 7>&- &
	second=$!
	sleep 0.3
	[ ! -s second ]
	exec 7>&-
	wait $first
	wait $second
	mxfields key second | is OVEN-2
	same records <kept
}

@test "readers: --best leaves no temporary file, and says when it cannot make one" {
	issues 5000 >records
	mkdir scratch
	cat records records | TMPDIR=scratch mxdedupe --best | same records
	rmdir scratch
	run -2 bash -c 'TMPDIR=scratch mxdedupe --best <records'
	[[ $output == mxdedupe:*scratch* ]]
}

# shellcheck disable=SC2154
@test "readers: stray lines above records are reported, and the records stay records" {
	mxsplit "$DATA/short.mbox" >records
	for stray in '# a note' $'From the old list\n\nand more' $'tag\tstamp' "$(sed -n '1s/^.\{9\}//p' records)"; do
		{ echo "$stray"; cat records records; } >in
		run -1 --separate-stderr mxdedupe in
		same records <<<"$output"
		[[ $stderr == 'mxdedupe: in:1: '*'left out'* ]]
	done
	run -1 --separate-stderr mxdedupe < <(cat in)
	same records <<<"$output"
	{ seq 100; cat records; } >in
	run -1 --separate-stderr mxgroup <in
	[[ $stderr == 'mxgroup: -:101: a record was taken for a plain row'* ]]
}

# shellcheck disable=SC2094
@test "readers: none reads the file that it writes to" {
	mxsplit "$DATA/short.mbox" >records
	cp records own
	for command in 'mxfields key' mxdedupe mxpick 'mxgroup key' 'mxstat all events' 'mxspans key' mxshow; do
		run -2 sh -c "ulimit -f 2000; $command records own >>own"
		[[ $output == *': own: this is also the output'* ]]
		run -2 sh -c "ulimit -f 2000; $command <own >>own"
		same records <own
	done
	mxpick records own >own
	same records <own
	mxsplit "$DATA/example.mbox" | mxdedupe --seen own >>own
	count 35 <own
}

@test "readers: the key of the hash, which is new in each run, decides no output" {
	mxsplit "$DATA/example.mbox" "$DATA/example-page.txt" | sed $'s/^mx1\t[0-9]*/mx1\t00000000000000000000000001/' >records
	for command in 'mxdedupe --best' 'mxgroup key,status,gaps,actors,refs' 'mxstat actor' 'mxspans --of @Sprint' mxshow; do
		$command <records >first
		for _ in 1 2 3 4 5; do $command <records | same first; done
	done
}

@test "readers: a message holds no character that turns, breaks or hides in its line" {
	for unseen in $'\342\200\256' $'\342\201\247' $'\342\200\217' $'\342\200\250' $'\342\200\213' $'\357\273\277'; do
		run -1 mxfields key "å${unseen}b"
		[[ $output == 'mxfields: å???b: cannot open'* ]]
	done
}
