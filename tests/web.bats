#!/usr/bin/env bats
# Saved pages, Pony Mail's JSON, mirrored trees, and what text browsers make of pages.
load common
load data/pages

EVENT=key,date,actor,action,title,url,id,cut

generators() {
	compgen -A function by_
}

# told WORDS COMMAND...: it exits with 1 and says those words. Its output is in the file "out".
told() {
	local words=$1 status=0
	shift
	"$@" >out 2>err || status=$?
	is 1 <<<"$status"
	grep -F "$words" err
}

# As pipermail's text files have the mail.
pipermail_text() {
	echo 'From jira at example.org  Tue Mar  3 10:00:00 2020'
	sent_mail | sed '/^To:/d; /^Message-ID/!s/@/ at /; s/ë/?/; s/é/?/'
}

@test "web: each generator's page gives the event of the mail" {
	sent_mail | mxsplit | mxfields $EVENT >expected
	for page in $(generators); do
		"$page" | mxsplit | mxfields $EVENT,text >row
		cut -f 1-8 row | same expected
		grep -E $'\tAsk bo(@example.org| at example.org|_at_.hidden.) whether a < b  && café.$' row
	done
}

@test "web: pages that are joined, with or without line ends, and a mail behind them, give a record each" {
	for page in $(generators); do printf %s "$("$page")"; done >joined
	{ echo && sent_mail; } >>joined
	sed 's/$/\r/' joined | mxsplit | count 9
	mxsplit --report joined | cut -f 2,3 |
		is 'hypermail+mail-archive+mhonarc+mod_mbox+pipermail+ponymail+public-inbox+eml | 9'
}

@test "web: all copies of a message count once, and the mail is the best" {
	for page in $(generators) pipermail_text sent_mail; do "$page" >saved && mv saved "$page"; done
	mxsplit pipermail_text by_* sent_mail | mxdedupe --best | count 1
	mxsplit pipermail_text by_pipermail | mxdedupe --best | mxfields actor,origin | is 'Zoë Laver | by_pipermail:1'
	mxsplit pipermail_text sent_mail | mxdedupe --best | mxfields origin | is sent_mail:1
	mxsplit sent_mail pipermail_text by_* | mxdedupe | mxfields origin | is sent_mail:1
	sed 's/CET/XYZ/' by_pipermail | mxsplit - sent_mail | mxdedupe --best | mxfields origin | is sent_mail:1
}

@test "web: question marks stand for nothing under another id, or beside other words" {
	sent_mail >mail
	pipermail_text | sed 's/^Message-ID: <1/&1/' | mxsplit - mail | mxdedupe --best | count 2
	pipermail_text | sed 's/whether/if/' | mxsplit - mail | mxdedupe --best | count 2
	for end in 1 2; do pipermail_text | sed "s/whether/$(printf '%0400d' $end)/" && echo; done |
		mxsplit | mxdedupe --best | count 2
}

@test "web: a thread's page gives each of its messages" {
	inbox_thread | mxsplit | mxfields key,date,id,cut |
		is 'KELP-7 | 2020-03-03T10:00Z | <1/2@example.org> | 0' 'KELP-7 | 2020-03-03T10:00Z | <3@example.org> | 0'
	pony_thread | mxsplit | cut -f 3,6,8,9,11 | is \
		"2020-03-03T10:00:00Z | whole | dev@example.org | Zoë Laver (Jira) | $SUBJECT" \
		' | whole | dev@example.org | Bo Reed | Re: </html> <!--' \
		' | whole again=2 | dev@example.org | Bo Reed | Re: </html> <!--'
}

@test "web: an old pipermail page gives no id, and MHonArc's hidden address stays hidden" {
	by_pipermail | sed 's/%3C//; s/%3E//' | mxsplit | mxfields key,id | is 'KELP-7 | '
	by_mhonarc | sed '/<b>From/d; s/^<!--X-Head-End/<!--X-From-R13: Oqn \&lt;nqnNrknzcyr.bet> -->&/' |
		mxsplit | cut -f 9,10 | is 'Ada | '
}

@test "web: the Wayback Machine's wrapper changes nothing" {
	by_pipermail | sed 's|"mailto:|"/web/2020/mailto:|; s|<BODY>|&<div id="wm-ipp"><h1>Wayback</h1><b>3 captures</b></div>|' |
		cat - <(echo '<!-- FILE ARCHIVED ON 2020 -->') | mxsplit | same <(by_pipermail | mxsplit)
}

@test "web: MHonArc's lines without pre keep their indent, and a link ends before a reference" {
	printf '%s\n' '<!--X-Body-of-Message-->' 'See<br>' '  &lt;<a href="x">https://example.org&gt</a>;<br>' \
		'<!--X-Body-of-Message-End-->' | mxsplit | cut -f 13 | is 'See\n  <https://example.org>'
}

@test "web: a body that its markers close is not cut, though it has no footer" {
	by_mod_mbox | sed '/^--$/d; /^This message was/d' | mxsplit | mxfields key,cut | is 'KELP-7 | 0'
}

@test "web: a page that was cut is reported, and the next is still read" {
	{ by_pipermail | sed -n '1,/^Ask/p' && by_hypermail; } >pages
	told 'pages:1: a page ends within its message' mxsplit pages
	cut -f 6 out | is truncated whole
	{ by_pipermail | sed '$d' && sent_mail; } >pages
	told 'a further message seems to start here' mxsplit pages
}

@test "web: --max-size holds for a page and for JSON" {
	for page in by_pipermail by_pony_json; do
		{ "$page" | sed "s/whether/$(printf '%04000d' 0)/" && by_mod_mbox_xml; } >large
		told 'longer than 2048 bytes' mxsplit --max-size 2K large
		count 1 <err
		cut -f 6 out | is truncated whole
	done
}

@test "web: a page and an HTML mail are in the charset that their meta tag names" {
	by_pipermail | sed $'s/<BODY>/<meta charset="koi8-r">/; s/whether/\xc4\xc1/' | mxsplit | grep ' да '
	printf '%s\n' 'From: a@example.org' 'Subject: x' "Date: $SENT" 'Content-Type: text/html' '' \
		$'<meta http-equiv=Content-Type content="text/html; charset=koi8-r"><p>\xc4\xc1' |
		mxsplit | mxfields text | is да
}

@test "web: a search's shortened body and a thread's reply without one are marked" {
	local head='"from": "a@example.org", "subject": "Tides", "epoch": 1583229600'
	echo "{\"hits\": 2, \"emails\": [{$head, \"mid\": \"a\", \"body\": \"$(printf '%0200d' 0)...\"},
		{$head, \"mid\": \"b\", \"body\": \"\\ud83d\\udc19\"}]}" | mxsplit | cut -f 6,13 | tr -s 0 |
		is 'truncated | 0' 'whole | 🐙'
	echo "{\"thread\": {$head, \"mid\": \"a\", \"body\": \"High.\", \"children\": [{$head, \"mid\": \"b\"}]},
		\"emails\": [{$head, \"mid\": \"a\", \"body\": \"High.\"}]}" | mxsplit | cut -f 6,13 |
		is 'whole | High.' 'truncated | '
}

@test "web: JSON that is wrong or too deep is reported, and what came before is kept" {
	for wrong in ',]' ' 1]' ',01]' ',"\x"]' ',{"a" 1}]' ',tru]' '' ",$(printf '%01000d' 0 | tr 0 '[')"; do
		{ printf '[' && by_pony_json && echo "$wrong"; } >json
		told 'the rest of this JSON was not read' mxsplit json
		mxfields key,cut out | is 'KELP-7 | 0'
	done
	grep 'nested more than 1000 deep' err
}

@test "web: a wiki's history gives every version, and its information adds none" {
	local dates=('十二月 01, 2020 09:00' 'Okt 02, 2020 09:00' 'Mar 03, 2020 09:'{20,10,05,00}) count
	wiki_history "${dates[@]:0:2}" "${dates[5]}" | mxsplit | mxfields key,date,action,text | is \
		'wiki:Tides & moons | 2020-12-01T09:00 | updated | step 3' \
		'wiki:Tides & moons | 2020-10-02T09:00 | updated | step 2' \
		'wiki:Tides & moons | 2020-03-03T09:00 | created | step 1'
	for count in 1 4 5 6; do
		{ wiki_information "${dates[@]:6-count:5}" && wiki_history "${dates[@]:6-count}"; } |
			mxsplit | mxdedupe --best | count "$count"
	done
	wiki_history 'Foo 01, 2020 09:00' "${dates[5]}" >page
	told 'a version of a wiki page was left out' mxsplit page
}

@test "web: a page of no known generator is read as its text" {
	{ echo '<html><body><pre>' && escape <"$DATA/example-page.txt" && echo '</pre></html><!-- saved -->'; } |
		mxsplit | mxfields $EVENT | same <(mxsplit "$DATA/example-page.txt" | mxfields $EVENT)
}

@test "web: a tree's own files are passed over, and stray ones elsewhere are reported" {
	mkdir -p host/dev/{2020-March,attachments/1}
	by_pipermail >host/dev/2020-March/000001.html
	printf '<html><ul><li>%s<li>Zoë</ul></html>' "$TITLE" >host/dev/2020-March/date.html
	printf '\211PNG\r\n' >host/dev/2020-March/logo.png
	echo 'no mail' | gzip >host/dev/2020-March/gz00001.gz
	pipermail_text >host/dev/2020-March.txt
	sent_mail >host/dev/attachments/1/attachment.eml
	echo 'User-agent: *' >host/robots.txt
	mxsplit --report host | sed 's|.*/||' | is '000001.html | pipermail | 1' 'date.html | index | 0' \
		'gz00001.gz | accessory | 0' 'logo.png | picture | 0' '2020-March.txt | mbox | 1' \
		'attachment.eml | accessory | 0' 'robots.txt | accessory | 0'
	echo 'Dear reader.' >host/notes
	printf 'PK\3\4' >host/dev/2020-March/mail.zip
	by_pipermail | sed -n 1,3p >host/dev/2020-March/000002.html
	told 'host/notes: it looks like prose' mxsplit host
	grep 'mail.zip: it looks like a zip' err
	grep '000002.html:1: a page of an archive ends before' err
}

@test "web: indexes are reported only without any message" {
	mkdir tree
	printf '<!-- MHonArc v2.6.19 -->\n<html><li>%s</html>' "$TITLE" >tree/maillist.html
	told 'tree: it holds indexes of an archive, and no message' mxsplit tree
	told 'source of an index' mxsplit tree/maillist.html
	by_mhonarc >tree/msg00000.html
	mxsplit tree/* tree | count 2
}

# browser_page RULE BULLET: a pipermail page at 80 columns, with lynx's numbers.
browser_page() {
	printf '%s\n' '[Kelp-dev] The tide table of the northern harbour is late by an hour in' 'summer' '' \
		'   Ada Quill [1]ada at example.org' '   Tue Mar 3 10:00:00 UTC 2020' '' \
		"   $2 Next message: [2][Kelp-dev] Re: The tide table of the northern" '     harbour' "$1" '' \
		'See argv[3] and [3]https://example.org/tides' "$1" '' '[4]More information about the Kelp-dev mailing list'
}

@test "web: a text browser's numbers, references, rules and wraps are no text" {
	local row='[Kelp-dev] The tide table of the northern harbour is late by an hour in summer'
	row+=' | See argv[3] and https://example.org/tides'
	{
		browser_page "     $(printf '%066d' 0 | tr 0 _)" '*'
		printf '%s\n' '' References '' '   1. mailto:dev@example.org' '   2. https://example.org/2.html'
	} >lynx
	cat lynx lynx | mxsplit | cut -f 11,13 | is "$row" "$row"
	browser_page "$(printf '%079d' 0 | sed 's/0/━/g')" • | sed 's/^\[4]//; s/ \[[123]]/ /' |
		mxsplit | cut -f 11,13 | is "$row"
}

@test "web: markup that opens and never closes takes time in proportion to its size" {
	for piece in '<blockquote>x' '<a href="' '<!--beginarticle-->' '<h1><b>' '<!--X-Body-of-Message-->' \
		'">permalink</a> / <a' '<tr><td>' '<html>'; do
		{
			echo '<html><table id="page-history-container"><!--beginarticle-->'
			awk -v piece="$piece" 'BEGIN { for (i = 0; i < 30000; i++) print piece }'
		} >page
		run -1 timeout 60 mxsplit --report page
	done
}

@test "web: pipermail's dates in other languages are right, or missing" {
	for date in 'Mar 7 Avr' 'Mar Abr  7' 'Di Apr  7' 'Вт Апр  7' 'Do Okt  1' 'Ti Marras  3' 'Mar Xyz  7'; do
		by_pipermail | sed "s/Tue Mar  3/$date/"
	done | mxsplit | mxfields key,date | cut -c 8-17 |
		is 2020-04-07 2020-04-07 2020-04-07 2020-04-07 2020-10-01 2020-11-03 ''
}

@test "web: attributes may lack their quotes" {
	by_hypermail | sed -E 's/(class|id)="([a-z]+)"/\1=\2/' | mxsplit | same <(by_hypermail | mxsplit)
	by_public_inbox | sed '1{N;s/\n/ /;}' | mxsplit | same <(by_public_inbox | mxsplit)
}

@test "web: a page that was cut above its body is reported, and lends the next nothing" {
	by_mhonarc | sed -n 1,8p >page
	told 'page:1: a page of an archive ends before' mxsplit page
	by_pipermail | sed '2s/^<HTML>/&<LINK REL="Index" HREF="index.html" >/; 5,$d' >page
	told 'page:1: a page of an archive ends before' mxsplit page
	{ by_mhonarc | sed 's|1/2@|3@|; 4q' && by_mhonarc; } >pages
	told 'pages:1: a page of an archive ends before' mxsplit pages
	mxfields id out | is '<1/2@example.org>'
}

@test "web: a thread that was cut between its messages is reported" {
	inbox_thread | sed -n '1,/id=e1/p' >page
	told "a thread's page ends early" mxsplit page
	pony_thread | sed '/<h2>/,$d' >page
	told "a thread's page ends early" mxsplit page
	count 1 <out
}

@test "web: in a tree, a message is read under any name, and an error page in its place is reported" {
	mkdir tree
	by_mhonarc | tee tree/msg00000.html >tree/msg00001
	echo '<html><body><h1>Too Many Requests</h1></body></html>' >tree/msg00002.html
	: >tree/msg00003.html
	told 'msg00002.html: it looks like HTML source with no archived message' mxsplit tree
	grep "msg00003.html: a message's page is empty" err
	count 2 <out
}

@test "web: JSON values and pages may share a line" {
	printf %s "$(by_pony_json)" "$(by_pony_json)" "$(by_pipermail)" "$(by_pony_json)" | mxsplit | count 4
}

@test "web: what each record of a page repeats is short" {
	long=$(printf '%02000d' 0)
	pony_thread | sed "s/>dev@/>$long@/" | mxsplit | cut -f 8 | uniq | is ''
	wiki_history 'Mar 03, 2020 10:00' | sed "s/Tides/$long/" >page
	told "title was cut to 1024 bytes" mxsplit page
	cut -f 11 out | is "${long:0:1024}"
}
