#!/usr/bin/env bats
# Every allocation, read, write and sync fails in turn, and a run with a store is killed at each.
load common

TOOLS=${MX_TOOLS:-$ROOT/.build/default/tools}
export FAULTY=$TOOLS/faulty FILES=$BATS_FILE_TMPDIR
USUAL='alloc read write close'

# The inputs are several blocks long, so that faults also strike in their middle.
setup_file() {
	cd "$FILES" || return
	"$TOOLS/generate" --events 400 --small mbox >mail
	"$TOOLS/generate" --events 400 --small --cut list >page
	mxsplit mail | mxdedupe >records
	mxsplit page mail >copies
	mxfields key,actor,change records >rows
	head -n 40 records >old
	# As a killed run leaves it.
	head -n 41 records | head -c "$(($(wc -c <old) + 100))" >torn
}

need_injection() {
	[ ! -e "$FAULTY/mxsplit.cannot-wrap" ] || skip 'the linker has no --wrap'
}

sweep() {
	need_injection
	"$TESTS/fault/sweep" "$@"
}

# struck CALL...: a sweep has reached each of these.
struck() {
	local call
	for call; do
		grep -qx "$call" struck || { echo "never struck: $call" && return 1; }
	done
}

# sweep_store FIRST ACTION KINDS [OPTION]...: the store starts as that file, or is missing.
# Whatever befalls the run, it stores nothing that it did not write, and after the next run the
# store holds every event once.
sweep_store() {
	export FIRST=$1 ACTION=$2
	# shellcheck disable=SC2317
	prepare() {
		if [ "$FIRST" = missing ]; then rm -f store; else cp "$FILES/$FIRST" store; fi
	}
	# shellcheck disable=SC2317
	verify() {
		if [ "$ACTION" = fail ] && [ -s store ] && ! cmp -s store "$FILES/$FIRST"; then
			[ "$(tail -c 2 store)" = . ] || return
		fi
		mxdedupe --store store "$FILES/records" >next && cmp store "$FILES/records" &&
			awk 'FILENAME != "store" { seen[$0]; next } !($0 in seen) { exit 1 }' \
				"$FILES/$FIRST" out next store
	}
	export -f prepare verify
	: >"$FILES/missing"
	sweep "$2" "$3" mxdedupe --store store "${@:4}" "$FILES/records"
}

# limited KILOBYTES COMMAND...: as on a disk that is full at that size. A pipe has no limit.
limited() {
	(ulimit -f "$1" && "${@:2}") | cat >out
}

@test "the real programs have no injection" {
	MX_FAULT='fail alloc 1' MX_FAULT_LOG=log mxfields key,actor,change "$FILES/records" |
		same "$FILES/rows"
	[ ! -e log ]
}

@test "mxsplit reports every fault in an mbox" {
	sweep fail "$USUAL" mxsplit "$FILES/mail"
	struck 'read file' 'write output' 'close output'
}

@test "mxsplit reports every fault in a page" {
	sweep fail "$USUAL" mxsplit "$FILES/page"
}

@test "mxsplit reports every fault in a folder of mail, UTF-16 and records" {
	mkdir -p folder/inner
	printf 'From: a@example.org\nSubject: Tea\nContent-Type: text/plain; charset=koi8-r\n\n\336\301\312\n' \
		>folder/mail
	iconv -f UTF-8 -t UTF-16 <"$DATA/example-page.txt" >folder/inner/page
	cp "$FILES/old" folder
	sweep fail "$USUAL readdir" mxsplit -j 1 folder
	sweep fail 'alloc read write child-alloc child-read child-write' mxsplit -j 2 folder
}

@test "mxsplit reports every fault in a pipe" {
	PIPED=$FILES/mail sweep fail "$USUAL" mxsplit
	struck 'read pipe'
}

@test "mxsplit reports every fault in a gzip file, also those of the child that feeds gzip" {
	"$TOOLS/generate" --megabytes 1 mbox | gzip -1 >mbox.gz
	sweep fail "$USUAL spawn" mxsplit mbox.gz
	PIPED=mbox.gz sweep fail "$USUAL spawn child-read child-write" mxsplit
	struck 'read file' 'read pipe' 'write pipe'
}

@test "mxfields reports every fault" {
	sweep fail "$USUAL" mxfields key,actor,change,title,refs,body "$FILES/records"
}

@test "mxfields reports every fault with aliases, conditions and aligned columns" {
	sweep fail "$USUAL" mxfields --pretty --aliases "$DATA/aliases.tsv" -w 'key~^[a-z].*[0-9]$' \
		-w 'date>1999' key,actor,field,new "$FILES/old"
}

@test "mxpick reports every fault with conditions and a file of keys" {
	cut -f 1 "$FILES/rows" >keys
	sweep fail "$USUAL" mxpick --keys keys --since 1999 source!=mail action~ed "$FILES/records"
}

@test "mxgroup reports every fault" {
	sweep fail "$USUAL" mxgroup --json -w 'events>1' key,state,status,people,gaps,refs,title \
		"$FILES/records"
}

@test "mxstat reports every fault" {
	sweep fail "$USUAL" mxstat --pretty week,source events,people,newcomers,response "$FILES/records"
}

@test "mxspans reports every fault" {
	sweep fail "$USUAL" mxspans --of '@Fix Version/s' --until 2030 --markdown -w value!= key,value,days,title \
		"$FILES/old"
}

@test "mxstat reports every fault with a backlog and members" {
	sweep fail "$USUAL" mxstat --sort open -w 'events>0' 'year,@Fix Version/s[]' open "$FILES/old"
}

@test "mxexport reports every fault, also in its temporary file" {
	# One long record fills a block, and so makes the file.
	# shellcheck source=tests/data/notices.bash
	. "$DATA/notices.bash"
	jira 2021-03-01T09:00:00Z 'Ines Roth' OVEN-3 Created -- "$(seq 30000)" >long
	sweep fail "$USUAL pread" mxexport --github --aliases "$DATA/aliases.tsv" long
	sweep fail 'write pread' mxshow --full long
	sweep fail 'write pread' mxgroup description long
	struck 'write unnamed-600' 'pread unnamed-600'
}

@test "mxexport reports every fault, and leaves no folder that Gitea would take for whole" {
	mxsplit "$DATA/example.mbox" | mxpick key=KELP-1 >few
	mxexport --gitea whole-dump few
	# shellcheck disable=SC2317
	written() { cat dump/*.yml dump/comments/*; }
	# shellcheck disable=SC2317
	verify() {
		[ ! -e dump/repo.yml ] || grep -q 'few: cannot read' err || diff -r whole-dump dump || return
		mxexport --gitea dump few && diff -r whole-dump dump
	}
	export -f written verify
	sweep fail "$USUAL" mxexport --gitea dump few
	sweep tear write mxexport --gitea dump few
	struck 'write file' 'close file'
}

@test "mxshow reports every fault" {
	sweep fail "$USUAL" mxshow --aliases "$DATA/aliases.tsv" "$FILES/old"
}

@test "mxsite reports every fault, and leaves no index that is not whole" {
	head -n 8 "$FILES/old" >few
	mxsite whole-site few
	# shellcheck disable=SC2317
	written() { cat site/index.html site/issues/*; }
	# shellcheck disable=SC2317
	verify() {
		[ ! -e site/index.html ] || grep -q 'few: cannot read' err || diff -r whole-site site || return
		mxsite site few && diff -r whole-site site
	}
	export -f written verify
	sweep fail "$USUAL" mxsite site few
	struck 'write file' 'close file'
}

@test "mxpeople reports every fault" {
	sweep fail "$USUAL" mxpeople --anonymous --aliases "$DATA/aliases.tsv" "$FILES/old"
}

@test "mxdedupe and mxgroup report every fault in plain rows" {
	PIPED=$FILES/rows sweep fail "$USUAL" mxdedupe
	PIPED=$FILES/rows sweep fail "$USUAL" mxgroup
}

@test "mxdedupe --seen reports every fault" {
	sweep fail "$USUAL" mxdedupe --seen "$FILES/torn" "$FILES/records"
}

@test "mxdedupe --best reports every fault, also in its temporary file" {
	sweep fail "$USUAL" mxdedupe --best "$FILES/copies"
	struck 'write unnamed-600' 'read unnamed-600'
}

# Nothing is written to the output, so each write and pread is one of that file.
@test "mxdedupe reports a fault in the temporary file of its many events" {
	local fault
	need_injection
	# shellcheck source=tests/data/notices.bash
	. "$DATA/notices.bash"
	jira '' Ines OVEN-3 Commented -- "THIS. $(printf '%0300d' 0)" |
		awk -F THIS '{ for (i = 0; i < 220000; i++) print $1 i $2 }' >many
	head -n 1 many >first
	for fault in 'write 1' 'write 2' 'pread 1'; do
		MX_FAULT="fail $fault" MX_FAULT_LOG=struck run -2 "$FAULTY/mxdedupe" --seen many first
		[[ $output = 'mxdedupe: temporary file: cannot '* ]]
	done
	is 'write unnamed-600' 'write unnamed-600' 'pread unnamed-600' <struck
}

@test "a new store is whole after every fault" {
	sweep_store missing fail "$USUAL sync"
	struck 'write file' 'sync file' 'sync folder' 'close file' 'write unnamed-600' 'read unnamed-600'
}

@test "a store with a torn end is whole after every fault" {
	sweep_store torn fail "$USUAL sync pread truncate" --best
}

@test "after a kill at any call, the next run stores every event once" {
	sweep_store missing kill any
	sweep_store torn kill any
	struck 'truncate file' 'write file' 'sync file' 'sync folder' 'close file'
}

@test "after a kill within any write, the next run stores every event once" {
	sweep_store missing tear write
	sweep_store torn tear write
	struck 'write file'
}

@test "a temporary file is private and leaves nothing, also without O_TMPFILE" {
	umask 0
	sweep kill 'write read' mxdedupe --best "$FILES/records"
	grep unnamed struck | sort -u | is 'read unnamed-600' 'write unnamed-600'
	rm struck
	MX_FAULT_NO_TMPFILE=1 sweep kill 'write read' mxdedupe --best "$FILES/records"
	grep unnamed struck | sort -u | is 'read unnamed-600' 'write unnamed-600'
}

@test "a full disk leaves the store as it was, wherever the room ends" {
	local size
	for size in 1 64 128 200 $(($(wc -c <"$FILES/records") / 1024 - 1)); do
		cp "$FILES/old" store
		run -2 limited "$size" mxdedupe --store store "$FILES/records"
		[[ $output = 'mxdedupe: '*'cannot write'* ]]
		same "$FILES/old" <store
	done
	[[ $output = *'cannot write the store: '*'; nothing was added' ]]
}

@test "a store that is full and cannot be cut back is mended by the next run" {
	need_injection
	cp "$FILES/old" store
	MX_FAULT='fail truncate 1' MX_FAULT_LOG=struck run -2 \
		limited $(($(wc -c <"$FILES/records") / 1024 - 1)) \
		"$FAULTY/mxdedupe" --store store "$FILES/records"
	struck 'truncate file'
	[[ $output = *'the next run will mend it' ]]
	mxdedupe --store store "$FILES/records" >/dev/null
	same "$FILES/records" <store
}
