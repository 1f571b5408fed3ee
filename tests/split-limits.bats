#!/usr/bin/env bats
# mxsplit on input that is too large, too deep, or shaped to take long.
load common

# top SUBJECT [FIELD]...: the start of an mbox entry, up to its body.
top() {
	printf '%s\n' 'From ada@example.org Tue Mar  3 10:00:00 2020' "Subject: $1" "${@:2}" ''
}

small() {
	top "$1"
	printf 'About %s.\n\n' "$1"
}

# entry SUBJECT: the start of an entry of a result list, up to its body.
entry() {
	printf '%s\n' "$1" '2020-03-03 Thread Ada Quill'
}

# repeat N FORMAT: the format N times, with the count for its %d.
repeat() {
	awk -v n="$1" -v format="$2" 'BEGIN { for (i = 1; i <= n; i++) printf format, i }'
}

# long_line BYTES
long_line() {
	head -c "$1" /dev/zero | tr '\0' x
	echo
}

# exits STATUS COMMAND...: the command ends with that status. What it wrote is in out and err.
exits() {
	local status=0
	"${@:2}" >out 2>err || status=$?
	is "$1" <<<"$status"
}

# quick: mxsplit ends in far less time than work that grows with the square of the input needs.
quick() {
	timeout 180 mxsplit 2>/dev/null || [ $? = 1 ]
}

# within KIB ARGUMENT...: mxsplit, in that much address space.
within() {
	(ulimit -v "$1" && exec mxsplit "${@:2}")
}

needs_address_limit() {
	within 32768 </dev/null 2>/dev/null || skip 'this build or system cannot limit address space'
}

@test "split limits: a message past --max-size keeps its start, and its neighbours are whole" {
	{ small before; top big; repeat 50000 '>From %d\n'; echo; small after; } >box
	exits 1 mxsplit --max-size 1k box
	cut -f 4,6,11 out | is 'box:1 |  | before' 'box:6 | truncated | big' 'box:50010 |  | after'
	grep -F 'From 1\nFrom 2\n' out | grep -vF 'From 200' | count 1
	is 'mxsplit: box:6: a message is longer than 1024 bytes, and only its start was kept; raise --max-size' <err
}

@test "split limits: a message of exactly --max-size is whole" {
	{ small one; small two; } >box
	mxsplit --max-size 25 box | cut -f 6,13 | is ' | About one.\n' ' | About two.\n'
	exits 1 mxsplit --max-size 24 box
	cut -f 6,13 out | is 'truncated | About one.' 'truncated | About two.'
}

@test "split limits: the cut never falls inside a character, in any encoding" {
	{
		top raw; repeat 300 '€'; printf '\n\n'
		top quoted 'Content-Transfer-Encoding: quoted-printable'; repeat 300 '=E2=82=AC'; printf '\n\n'
		top base64 'Content-Transfer-Encoding: base64'; repeat 300 '4oKs'; printf '\n\n'
		top euc 'Content-Type: text/plain; charset=euc-kr'; repeat 300 '\242\346'; printf '\n\n'
	} >box
	{ entry euros; repeat 300 '€'; } >list
	for size in {200..208}; do
		exits 1 mxsplit --max-size "$size" box list
		cut -f 6,13 out | sed -E 's/(€)+/euros/' | uniq -c | tr -d ' ' | is '5truncated | euros'
	done
}

@test "split limits: --max-size bounds single messages, pages and records too" {
	{ printf 'Subject: big\n\n'; repeat 50000 'line %d\n'; } >letter
	{ entry big; repeat 500 'line %d\n'; entry long; long_line 300000; entry after; echo Whole.; } >list
	{ top huge; long_line 300000; small after; } | mxsplit >records
	exits 1 mxsplit --max-size 100 letter list records
	awk -F '\t' -v OFS='\t' '{ print $11, $6, length($13) < 130 }' out |
		is 'big | truncated | 1' 'big | truncated | 1' 'long | truncated | 1' 'after |  | 1' 'after |  | 1'
	grep '^mxsplit: records:1: .*--max-size' err
}

@test "split limits: a size is a number above 0 with an optional K, M or G" {
	for size in 1 2k 3M 999999999999G; do mxsplit --max-size $size </dev/null; done
	for size in '' 0 -1 1.5M 1T K; do
		exits 2 mxsplit --max-size "$size"
		grep '^mxsplit: --max-size needs' err
	done
}

@test "split limits: parts nested 32 deep are read, and deeper ones are reported" {
	nested() {
		top nested 'Content-Type: multipart/mixed; boundary=b0x'
		printf -- '--b0x\n\nShallow.\n'
		awk -v n="$1" 'BEGIN {
			for (i = 1; i < n; i++)
				printf "--b%dx\nContent-Type: multipart/mixed; boundary=b%dx\n\n", i - 1, i
			printf "--b%dx\n\nDeep.\n--b0x--\n", n - 1
		}'
	}
	nested 32 | mxsplit | cut -f 6,13 | is ' | Shallow.\nDeep.'
	for depth in 33 20000; do
		nested $depth | exits 1 mxsplit
		cut -f 6,13 out | is 'truncated | Shallow.'
		is 'mxsplit: -:1: MIME parts nested more than 32 deep were left out' <err
	done
}

@test "split limits: more charsets than there are open converters are all read" {
	for _ in 1 2; do
		for n in 2 3 4 5 6 7 8 10 13 14 15 16 {20..30}; do
			top s "Content-Type: text/plain; charset=iso-8859-$n"
			printf '\240\n\n'
		done
	done | mxsplit | cut -f 13 | uniq | is $'\302\240\\n'
}

@test "split limits: line ends, characters and separators are right wherever a block ends" {
	awk 'BEGIN {
		for (i = 1; i <= 20000; i++)
			printf "From a Tue Mar  3 10:00:00 2020\r\nX-Pad: %" i * i % 37 + 1 "s\r\n\r\n€🐙\r\n>From a\r\n\r\n", "."
	}' >plain
	iconv -f UTF-8 -t UTF-16BE plain >wide
	mxsplit plain wide | cut -f 13 | uniq -c | sed 's/^ *//' | is '40000 €🐙\nFrom a\n'
}

@test "split limits: enormous mail takes time in proportion to its size" {
	{
		top 1 "To: $(repeat 200000 'p%d@example.org,\n ') q@example.org"
		top 2 "$(repeat 200000 'X-Note-%d: a\nbroken\n')"
		top 3 "X-A: $(repeat 200000 '=?utf-8?Q?=C3=A9?=\n ')x" "X-B: $(repeat 300000 '=?a?Q?')"
		top 4 "From: $(repeat 500000 '(')" "Date: $(repeat 500000 '(')" "Received: $(repeat 200000 'Mon ')"
		top 5 "From: $(repeat 300000 'a at ')" "Content-Type: text/plain$(repeat 200000 '; charset*%d=(')"
		top 6 'Content-Type: multipart/mixed; boundary=b'; repeat 200000 '--b\n\nx\n'
		top 7 'Content-Type: text/plain; charset=shift_jis'; repeat 300000 'a\377'; echo
		top 8 'Content-Transfer-Encoding: quoted-printable'; repeat 500000 '= '; echo x
		top 9; repeat 100000 'From a Tue Mar  3 10:00:00 2020\n'; echo; repeat 100000 'From '; echo
		top 10; repeat 1000000 '>'; repeat 100000 '>From '; repeat 1000000 '\n'
	} | quick | cut -f 11 | is {1..10}
}

@test "split limits: enormous pages take time in proportion to their size" {
	{
		entry 1; repeat 200000 '[jira] x['; echo
		entry 2; repeat 100000 '(v1#1) Re: From '; echo; repeat 1000000 '\n'; echo end
		entry 3; repeat 20000 'To: a,\nMime\nMon Tue\n'
		entry 4; repeat 1000000 ' '; echo x; repeat 20000 'line %d\n'
		entry 5; repeat 100000 'X-A: b '; echo
	} | quick | cut -f 11 | is {1..5}
}

@test "split limits: memory does not grow with the input" {
	needs_address_limit
	repeat 300000 "From a Tue Mar  3 10:00:00 2020\nSubject: %d\n\n$(long_line 200)\n\n" |
		within 24576 | count 300000
	repeat 300000 "[jira] %d\n2020-03-03 Thread Ada\n$(long_line 200)\n" | within 24576 | count 300000
}

@test "split limits: --max-size bounds memory, however long a line is" {
	needs_address_limit
	{ top big; long_line 60000000; small after; } | exits 1 within 32768 --max-size 1M
	cut -f 11 out | is big after
	{ entry big; long_line 60000000; entry after; } | exits 1 within 32768 --max-size 1M
	cut -f 11 out | is big after
}

@test "split limits: text that tempts the search for further messages takes time in proportion to its size" {
	{
		top 1; repeat 100000 'From: a\n'; echo; repeat 50000 'Date: 1\n\n'; repeat 100000 'From x\nA: b\n'; echo
		top 2; repeat 50000 'Forwarded:\nFrom: a\nDate: 1\nMessage-ID: <%d>\n\n'
		top 3 "Cc: $(repeat 300000 'a,')" 'From: a via b <b@example.org>'; repeat 200000 'reply+a@'; repeat 300000 'y+<r_ny%%y&'; echo
		top 4; repeat 100000 '[jira] a\n'; repeat 200000 BZh; repeat 100000 '\n'; repeat 200000 ' '; echo x
	} | quick | cut -f 11 | is {1..4}
	{ printf 'Subject: Digest\n\n%070d\n\nFrom: a\nSubject: 1\n' 0; repeat 50000 "\n$(printf '%030d' 0)\nA: b\n"; printf '%030d\n' 0; } |
		tr 0 - | quick | cut -f 11 | is 1
	{ top 1 "X-A: $(long_line 1000000)"; repeat 1000000 '\n'; repeat 50000 'From: a\nDate: 1\nMessage-ID: <%d>\n\n'; } | quick | count 1
	repeat 100000 'From: a\nDate: 3 Mar 2020 10:00 +0000\nContent-Type: multipart/mixed; boundary=b%d.\n\n' |
		awk '{ print } /boundary/ { sub(/.*=/, "--"); print "\n" $0 "\n\nText." }' | quick | count 100000
	{ entry 1; repeat 20000 '99999999\nTo: a\n'; } | quick | count 1
}

@test "split limits: joined mails and logs are held one at a time" {
	needs_address_limit
	header='From: a\nDate: 3 Mar 2020 10:00 +0000\nSubject: s\nMessage-ID: <%d>\n\n'
	repeat 100000 "$header$(long_line 300)\n" | within 24576 | count 100000
	repeat 100000 "#! rnews\n$header$(long_line 300)\n" | within 24576 | count 100000
}

@test "split limits: a log goes on behind a message that is too long" {
	rule=$(printf '%073d' 0 | tr 0 =)
	for subject in before big after; do
		printf '%s\n' "$rule" 'From: a' 'Date: 3 Mar 2020' "Subject: $subject" ''
		[ $subject != big ] || repeat 100000 'line %d\n'
	done | exits 1 mxsplit --max-size 1k
	cut -f 6,11 out | is ' | before' 'truncated | big' ' | after'
}

@test "split limits: many small pieces of one mail need a small multiple of its size" {
	needs_address_limit
	top "$(repeat 100000 ' =?koi8-r?q?=E4?= =?cp1251?q?=E4?=\n')" | within 65536 | count 1
	{ top parts 'Content-Type: multipart/mixed; boundary=b'; repeat 80000 '--b\nContent-Type: text/plain; charset=koi8-r\n\n\344\n'; } |
		within 65536 | count 1
	{ top digest 'Content-Type: multipart/digest; boundary=b'; repeat 200000 '--b\n\nFrom: a\n\nx\n'; } | within 65536 | count 200000
	{
		top nested 'Content-Type: message/rfc822'
		repeat 30 'Content-Type: message/rfc822\nContent-Transfer-Encoding: quoted-printable\n\n'
		echo; long_line 3000000
	} | exits 1 within 65536
	grep 'nested more than' err
}
