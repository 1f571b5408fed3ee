#!/usr/bin/env bats
# mxsplit on input that has to be made: compressed, UTF-16, in folders, slow, or beside a terminal.
load common

# letter SUBJECT: one message.
letter() {
	printf '%s\n' 'From: Ada Quill <ada@example.org>' "Subject: $1" '' "About $1."
}

# mbox SUBJECT...: an mbox of such messages.
mbox() {
	local subject
	for subject; do
		echo 'From ada@example.org Tue Mar  3 10:00:00 2020'
		letter "$subject"
		echo
	done
}

subjects() {
	mxsplit "$@" | cut -f 11
}

# exits STATUS COMMAND...: the command ends with that status. What it wrote is in out and err.
exits() {
	local status=0
	"${@:2}" >out 2>err || status=$?
	is "$1" <<<"$status"
}

utf16() {
	iconv -f UTF-8 -t "UTF-16$1"
}

@test "split: each compression is unpacked, from a file and from a pipe, also joined" {
	for packer in gzip bzip2 xz zstd; do
		command -v $packer >/dev/null || continue
		{ mbox one two | $packer -c; mbox three | $packer -c; } >joined
		subjects joined | is one two three
		mbox four | $packer -c | subjects | is four
	done
}

@test "split: nested compression is unpacked, up to a limit" {
	mbox one >packed
	for _ in 1 2 3 4 5 6 7 8; do
		gzip <packed >next
		mv next packed
	done
	subjects packed | is one
	gzip <packed | exits 1 mxsplit
	is 'mxsplit: -: it is compressed more than 8 times over; unpack it first' <err
}

@test "split: a broken stream gives what it has, marks its last message, and spares the next file" {
	seq 3000 | awk '{ print "From ada Tue Mar  3 10:00:00 2020\nSubject: " $1 "\n\nText.\n" }' | gzip >whole
	head -c "$(($(wc -c <whole) / 2))" whole >broken
	letter after >next
	exits 1 mxsplit broken next
	cut -f 6,11 out | sed -n '1p;200p;$p' | is ' | 1' ' | 200' ' | after'
	cut -f 6 out | tail -n 3 | is '' truncated ''
	grep '^mxsplit: broken: gzip could not unpack all of it (.*)' err
	count 1 <err
}

@test "split: damage to an outer packing is reported, though the inner one is whole" {
	mbox one | gzip | gzip >whole
	head -c "$(($(wc -c <whole) - 4))" whole | exits 1 mxsplit
	cut -f 11 out | is one
	grep '^mxsplit: -: gzip could not unpack' err
}

@test "split: a decompressor that is missing or cannot run is named" {
	printf '\3757zXZ\0\0\4' >packed
	mkdir programs
	exits 1 env PATH="$PWD/programs" "$(command -v mxsplit)" packed
	is 'mxsplit: packed: it is compressed, and the program xz is missing; install it' <err
	touch programs/xz
	exits 1 env PATH="$PWD/programs" "$(command -v mxsplit)" packed
	grep '^mxsplit: packed: .*xz' err
}

@test "split: compressed input that is no container gets one message" {
	{ echo '<html>'; seq 500000; } | gzip >page
	exits 1 mxsplit page
	grep 'HTML' err
	count 1 <err
}

@test "split: unpacking works where SIGCHLD and SIGPIPE are ignored, and for any file name" {
	mbox one | gzip >"it's \"March\"; \$HOME (1).gz"
	mbox two | gzip >./-d
	(trap '' CHLD PIPE && exec mxsplit -- "it's \"March\"; \$HOME (1).gz" -d) | cut -f 11 | is one two
}

@test "split: many compressed files leave no descriptor open" {
	mkdir dump
	for n in {1..40}; do mbox "$n" | gzip >"dump/$n"; done
	(ulimit -n 30 && mxsplit dump) | cut -f 11 | is {1..40}
}

@test "split: UTF-16 is read in both byte orders, with or without a BOM" {
	for order in LE BE; do
		{ printf '\357\273\277'; mbox 'née 🐙' two; } | utf16 $order | subjects | is 'née 🐙' two
		mbox 'née 🐙' two | utf16 $order | gzip | subjects | is 'née 🐙' two
	done
	{ letter one | utf16 LE; printf x; } | mxsplit | cut -f 13 | is 'About one.\n�'
}

@test "split: a folder is walked in natural order, without dot files and links to folders" {
	mkdir -p dump/b/deep dump/empty dump/.git other
	mbox one two >dump/a
	mbox three | gzip >dump/b/deep/y
	letter four >dump/page2
	letter five >other/five
	ln -s ../other/five dump/page10
	ln -s ../other dump/link
	letter hidden | tee dump/.swap >dump/.git/x
	: >dump/nothing
	mxsplit dump/ | cut -f 4,11 | is 'dump/a:1 | one' 'dump/a:7 | two' 'dump/b/deep/y:1 | three' \
		'dump/page2:1 | four' 'dump/page10:1 | five'
}

@test "split: of a Maildir only cur, new and the dot folders are read" {
	mkdir -p box/{cur,new,tmp} box/.Sent/{cur,tmp}
	letter sent >box/.Sent/cur/1
	letter read >'box/cur/2:2,S'
	letter new >box/new/3
	letter unfinished | tee box/tmp/4 box/.Sent/tmp/5 >box/.uidvalidity
	echo '3 V1583229600 N4' >box/uidlist
	subjects box | is sent read new
}

@test "split: mail beside the folders of a Maildir is read" {
	mkdir -p box/{cur,new} box/Sent/{cur,new}
	letter read >box/cur/1
	letter sent >box/Sent/cur/2
	mbox old | gzip >box/old.gz
	printf '\7\3x\0\0\0' >box/index
	subjects box | is sent read old
}

@test "split: a Maildir needs the folder cur" {
	mkdir -p dump/{new,tmp}
	letter one >dump/cur
	letter two >dump/new/a
	letter three >dump/tmp/b
	subjects dump | is one two three
}

@test "split: data behind a whole stream is reported, and cuts no message" {
	for packer in gzip bzip2; do
		command -v $packer >/dev/null || continue
		{ mbox one | $packer -c; seq 100000; } | exits 1 mxsplit
		cut -f 6,11 out | is ' | one'
		grep "^mxsplit: -: other data follows its $packer stream" err
	done
}

@test "split: what cannot be read is named, and the rest is read" {
	mkdir dump
	ln -s nowhere dump/a
	mkfifo dump/b
	letter one >dump/c
	exits 1 mxsplit absent dump
	cut -f 11 out | is one
	cut -d : -f 2 err | is ' absent' ' dump/a' ' dump/b'
}

@test "split: the output file is never read as input" {
	letter one >a
	exits 1 mxsplit a out
	cut -f 11 out | is one
	grep '^mxsplit: out: it is also the output' err
}

@test "split: positions run on across files, up in an mbox and down in a list" {
	mbox one two >box
	printf '%s\n' newer '2020-03-03 Thread Ada' Yes. older '2020-03-03 Thread Bo' No. >list
	mxsplit box list box | sort | cut -f 11 | is older newer one two one two
}

@test "split: input that comes a byte at a time gives the same records" {
	mbox 'née 🐙' two | sed $'s/$/\r/' >plain
	gzip <plain >packed
	{ printf '\357\273\277'; cat plain; } | utf16 BE >wide
	cat "$TESTS"/cases/pages/any-two-pages-*/*.txt >pages
	for file in plain packed wide pages; do
		mxsplit <$file >records
		[ -s records ]
		{
			for _ in 1 2 3 4 5; do dd bs=1 count=1 && sleep 0.02; done
			dd bs=1
		} <$file 2>/dev/null | mxsplit | same records
	done
}

@test "split: a record is written as soon as the next message has begun" {
	mbox one two >box
	printf '%s\n' one '2020-03-03 Thread Ada' Yes. two '2020-03-03 Thread Bo' No. and more lines >list
	mkfifo in
	for file in box list; do
		rm -f out
		mxsplit <in >out 3>&- &
		exec 7>in
		cat $file >&7
		for _ in {1..100}; do [ ! -s out ] || break; sleep 0.1; done
		cp out early
		exec 7>&-
		wait $!
		cut -f 11 early | is one
		cut -f 11 out | is one two
	done
}

# on_terminal COMMAND: what it shows there, a line for each time that it redraws.
on_terminal() {
	script -qec "$1" /dev/null </dev/null | tr '\r' '\n' | grep '[^ ]'
}

@test "split: a terminal shows progress after two seconds, with a share where the size is known" {
	script -qec true /dev/null </dev/null >/dev/null 2>&1 || skip 'no script of util-linux'
	mbox one two >small
	cp small big
	for _ in {1..14}; do cat big big >next && mv next big; done
	on_terminal 'mxsplit small >out; echo done' | is 'done'
	on_terminal 'mxsplit big | { sleep 2.3; cat >out; }' >share 3>&- &
	on_terminal 'mxsplit -j 2 small big big | { sleep 2.3; cat >/dev/null; }' >shared 3>&- &
	on_terminal '{ cat small; sleep 2.3; cat small; } | mxsplit >/dev/null' |
		grep -E '^mxsplit: 0\.0 MB, [0-9] messages, 0\.0 MB/s$'
	wait
	grep -E '^mxsplit: [0-9.]+ MB, [0-9]+ messages, [0-9.]+ MB/s, [0-9]+%$' share
	grep -E '^mxsplit: [0-9.]+ MB, [0-9]+ messages, [0-9.]+ MB/s, [0-9]+%$' shared
}
