#!/usr/bin/env bats
# The programs that read records, on input that is large or shaped to take long. Quadratic work on
# any of these would take many minutes.
load common
load data/notices

EVERYTHING=key,actor,action,state,change,title,text,url,refs,cut,assignee,body
export LAYOUT

soon() {
	timeout 120 "$@"
}

# stuffed N TEXT: the record on standard input, with N copies of TEXT in the place of HERE.
stuffed() {
	TEXT=$2 awk -v n="$1" '{
		at = index($0, "HERE")
		printf "%s", substr($0, 1, at - 1)
		for (i = 0; i < n; i++) printf "%s", ENVIRON["TEXT"]
		print substr($0, at + 4)
	}'
}

# numbered N: the record on standard input N times. THIS is its number and NEXT the one after.
numbered() {
	awk -v n="$1" '{
		parts = split($0, part, /THIS/)
		for (i = 1; i <= n; i++) {
			for (p = 1; p <= parts; p++) {
				at = index(part[p], "NEXT")
				printf "%s", at ? substr(part[p], 1, at - 1) (i + 1) substr(part[p], at + 4) : part[p]
				printf "%s", p < parts ? i : "\n"
			}
		}
	}'
}

# survives KEY TEXT...: each record of the file `templates`, stuffed with each TEXT, keeps its key.
survives() {
	local text
	for text in "${@:2}"; do
		echo "stuffed with '$text'"
		stuffed $((1000000 / ${#text})) "$text" <templates >records
		soon mxfields "$EVERYTHING" records | cut -f 1 | uniq | is "$1"
	done
}

@test "readers: a Jira comment may repeat any part of a notification" {
	for LAYOUT in mail page flat; do jira '' Ines OVEN-3 Commented -- HERE; done >templates
	survives OVEN-3 '> ' '\n>' '> t > - > > Key: OVEN-3 ' '> Oven runs col ' '\n> Key: OVEN-3' '-' '\n' ' ' \
		'Key:' '<!--' '-- This message was sent by ' 'A' 'A-' 'https://' 'http://a/' 'HOB-1 ' '(Restricted to '
}

@test "readers: a Jira change list may repeat any of its marks" {
	for LAYOUT in mail page flat; do
		for field in Description 'Fix Version/s' Colour; do jira '' Ines OVEN-3 Updated "$field: HERE"; done
	done >templates
	survives OVEN-3 '(was: ' '  (was: x' ') ' '(' ': ' 'Status: ' '1 ' '\n' '\n    Description: a  (was: b)' 'Description: a (was: b) ' \
		'\n         Colour: a  (was: (b' 'Summary: a (was: b ' '\n  was:'
}

@test "readers: a new Jira issue may repeat its labels" {
	for LAYOUT in mail page flat; do jira '' Ines OVEN-3 Created 'Environment: HERE'; done >templates
	survives OVEN-3 'Key: ' 'Reporter: x ' '\n            Reporter: x' '\nx' ': ' '\n'
}

@test "readers: a relayed review may repeat its marks" {
	for LAYOUT in mail page flat; do gitbox '' ovale 'commented on code in PR' pull/5 HERE; done >templates
	survives bakery/oven#5 '\nReview ' '\nReview Comment:' '\n##########' 'URL: ' '#' '\n' 'This is an automated '
}

@test "readers: a Bugzilla mail may repeat its rows and headings" {
	for LAYOUT in mail page flat; do
		bugzilla '' ines@example.org 52 'ines@example.org changed:' '' "$(bugzilla_table CC '' x)HERE"
		bugzilla '' ines@example.org 52 '           Summary: HERE'
	done >templates
	# Each of its many events would print the whole body.
	EVERYTHING=${EVERYTHING%,body}
	survives bugs.example.org#52 '|' '\n|a|b' '\nCC|a|b' ' a at b' '\na changed:\nWhat|Removed|Added' '\n--- Comment #1 from ' \
		'\nBug 52 depends on bug ' ' Product: x' '\n' ' ' '***' ' has ' '\n      Version First 1'
}

@test "readers: HTML may leave anything open" {
	{
		FLAGS=html record '' 'Ines (JIRA)' '[JIRA] (OVEN-3) Cold' \
			'<td id="header-text-container">Ines updated an issue</td><table class="keyvalue-table"><tr><th>Summary:</th><td>HERE'
		FLAGS=html record '' Ines 'Re: [jira] [Closed] (OVEN-3) Cold' HERE
	} >templates
	survives OVEN-3 '<' '<a ' '<a b="' '<!--' '<style>' '&' '&#1' '<blockquote>x' '<span class="diffremovedchars">x' '<tr><th>a:</th><td>' '<br>'
}

@test "readers: a subject or a name may be a megabyte of one thing" {
	{
		TITLE=HERE record '' 'Ines (Jira)' '[jira] [Closed] (OVEN-3) HERE' "$(jira_text Ines OVEN-3 Closed)"
		record '' 'HERE (Jira)' '[jira] [Closed] (OVEN-3) Cold' "$(jira_text Ines OVEN-3 Closed)"
		record '' 'Ines (Jira)' 'HERE[jira] [Closed] (OVEN-3) Cold' "$(jira_text Ines OVEN-3 Closed)"
	} >templates
	survives OVEN-3 '[' '(' '[a] ' 'Re: ' ' '
}

@test "readers: wordings full of addresses are compared" {
	jira '' Ines OVEN-3 Commented -- HERE >template
	for text in @ a@ -; do
		stuffed 1000000 "$text" <template >record
		soon mxdedupe record record | cmp - record
	done
}

@test "readers: many copies and near copies of one event are told apart" {
	jira '' Ines OVEN-3 Commented -- "$(printf '%0300d' 0) THIS." | numbered 50000 >whole
	LAYOUT=flat CUT='THIS.' jira '' Ines OVEN-3 Commented -- 'THIS. And more' | numbered 50000 >short
	soon mxdedupe whole short whole short | count 100000
	soon mxdedupe --best short whole short | count 100000
	jira '' 'Person THIS' OVEN-3 Closed | numbered 50000 >people
	soon mxdedupe people people | count 50000
}

# long_wordings N: so many events in the file `whole`, each with as much as is remembered of one.
long_wordings() {
	jira '' Ines OVEN-3 Commented -- "THIS. $(printf '%0300d' 0) End" | numbered "$1" >whole
}

@test "readers: 200,000 events of any wording need no temporary file" {
	long_wordings 200000
	TMPDIR=missing mxdedupe whole | cmp whole -
}

# Their starts alone are 109 MB.
@test "readers: long wordings are remembered in little memory" {
	long_wordings 340000
	LAYOUT=flat CUT='THIS. 0' jira '' Ines OVEN-3 Commented -- 'THIS. 0' | numbered 340000 |
		awk 'NR % 7 == 0' >short
	mxdedupe --best short whole | cmp whole -
	TMPDIR=missing run -2 mxdedupe --seen whole short
	[[ $output = 'mxdedupe: missing: cannot make a temporary file: '* ]]
	(ulimit -v 1000000 && mxdedupe </dev/null) 2>/dev/null || skip 'a sanitizer takes its own memory'
	"${MX_TOOLS:-$ROOT/.build/default/tools}/measure" mxdedupe whole short >figures
	[ "$(cut -d ' ' -f 2 figures)" -lt 97000 ]
}

@test "readers: a cut wording is found among many of its issue, also across midnight" {
	jira 2021-01-01T23:59:58Z Ines OVEN-3 Commented -- 'Same start, zero' >whole
	jira 2021-01-05T00:00:01Z Ines OVEN-3 Commented -- 'Same start, zero' >>whole
	jira 2021-01-03T12:00:00Z Ines OVEN-3 Commented -- 'Same start, THIS' | numbered 200 >others
	for date in 2021-01-01 2021-01-01T23:59 2021-01-02T00:00:01Z 2021-01-04T23:59:58Z 2021-01-02; do
		LAYOUT=flat CUT='Same start,' jira $date Ines OVEN-3 Commented -- 'Same start, zero' >short
		mxdedupe --seen whole --seen others short | mxfields date
	done | is 2021-01-02
}

@test "readers: one wording at many times is many events" {
	jira 2021-01-01T00:00:00Z Ines OVEN-3 Closed | awk -F '\t' -v OFS='\t' '{
		for (i = 0; i < 40000; i++) {
			$3 = sprintf("2021-01-%02dT%02d:%02d:00Z", 28 - int(i / 1440), i / 60 % 24, i % 60)
			print
		}
	}' >records
	soon mxdedupe records records | count 40000
}

@test "readers: a long undated chain of changes is put in order" {
	jira '' Ines OVEN-3 Updated 'Status: sTHIS  (was: sNEXT)' | numbered 100000 >records
	soon mxgroup status,gaps,events records | is 's1 | 0 | 100000'
	soon mxspans value records | count 100001
}

@test "readers: one issue may have many people, references, labels and list items" {
	jira '' 'Person THIS' OVEN-3 Updated 'Fix Version/s: THIS' 'Field THIS: x' -- 'See HOB-THIS.' | numbered 100000 >records
	soon mxgroup people,gaps records | is '100000 | 0'
	soon mxgroup 'refs,@Fix Version/s' records | wc -w | tr -d ' ' | is 200000
	soon mxspans --of '@Fix Version/s' value records | count 100000
	soon mxgroup actors records | tr ';' '\n' | count 100000
	soon mxstat actor newcomers records | cut -f 2 | uniq | is 1
	soon mxshow records | grep -c 'See HOB' | is 100000
}

@test "readers: one record may have many changes and references" {
	jira '' Ines OVEN-3 Commented -- "$(seq -f 'HOB-%g' 100000 | tr '\n' ' ')" >records
	soon mxfields ref records | count 100000
	jira '' Ines OVEN-3 Updated 'Attachment: a.pngHERE' | stuffed 200000 '\n                b.png' >records
	soon mxfields key,actor,title,new records | uniq | is 'OVEN-3 | Ines | Oven runs cold | '{a,b}.png
	soon mxfields new,state,assignee,cut records | count 200001
	soon mxfields -w state=closed -w new=b.png new records | count 0
	soon mxstat new events records | is 'a.png | 1' 'b.png | 1'
	soon mxgroup @Attachment records | is 'a.png, b.png'
}

@test "readers: many issues are picked, grouped and counted" {
	jira 2021-03-01 Ines OVEN-THIS Closed | numbered 100000 >records
	seq -f 'OVEN-%g' 2 2 100000 >keys
	soon mxpick --keys keys records | soon mxgroup key | same keys
	soon mxstat month issues,closed,open records | is '2021-03 | 100000 | 100000 | 0'
	soon mxfields project,key records | soon mxgroup | cut -f 1,2 | is 'OVEN | 100000'
}

@test "readers: a word of a megabyte is shown in a few lines" {
	TITLE=Cold jira '' Ines OVEN-3 Updated 'Summary: HERE' -- x | stuffed 1000000 x >records
	jira '' Ines OVEN-3 Commented -- HERE | stuffed 500000 $'\314\210' >>records
	soon mxshow records >shown
	[ "$(wc -l <shown)" -lt 20 ]
	[ "$(wc -c <shown)" -lt 20000 ]
}

@test "readers: a line of many torn records gives the whole one at its end" {
	{
		printf 'HERE\n' | stuffed 100000 $'mx1\t00000000000000000000000001\t\tdump:1\t' | tr -d '\n'
		jira '' Ines OVEN-3 Closed
	} >records
	run -1 --separate-stderr soon mxfields key records
	[ "$output" = OVEN-3 ]
}

@test "readers: a store knows its own records, however many actors or wordings share a cut" {
	LAYOUT=flat CUT='Status: a' jira '' 'Person THIS' OVEN-3 Updated 'Status: ab' | numbered 20000 >people
	mxdedupe --store store people | count 20000
	soon mxdedupe --store store people | count 0
	LAYOUT=flat jira '' 'Person THIS' OVEN-3 Updated 'Status: ab' | numbered 20000 >whole
	soon mxdedupe --seen whole people | count 0

	LAYOUT=flat CUT='So' jira 2021-03-01 Ines OVEN-3 Commented -- 'So it is.' >short
	{
		jira 2021-03-01 Ines OVEN-3 Commented -- 'So it is.'
		cat short
		jira 2021-04-01 Ines OVEN-3 Commented -- 'So THIS.' | numbered 200
	} >joined
	mxdedupe --store joined short | count 0
}

@test "readers: a backlog with too many quiet rows is refused" {
	{
		jira 1990-01-01 Ines OVEN-THIS Created | numbered 100
		jira 2030-01-01 Ines OVEN-1 Closed
	} >records
	run -2 soon mxstat day,key open records
	[[ $output == *'over 1000000 rows'* ]]
	soon mxstat year,key open records | count 4100
}

@test "readers: one date far off does not fill the years between" {
	for date in 2021-01-01 2021-01-03 9999-01-01 9999-01-03; do jira "$date" Ines OVEN-3 Closed; done >records
	soon mxstat day events records | is '2021-01-01 | 1' '2021-01-02 | 0' '2021-01-03 | 1' '9999-01-01 | 1' '9999-01-02 | 0' '9999-01-03 | 1'
	soon mxstat --since 2021-01-02 --until 3000 day events records | is '2021-01-02 | 0' '2021-01-03 | 1'
	for date in 1000-01-01 1972-06-01 2022-06-01 2072-06-09; do jira "$date" Ines OVEN-3 Closed; done >records
	mxstat year events records | cut -f 1 | is 1000 $(seq 1972 2022) 2072
}

# All rows that are made of one word from each line of that file have the same hash_fixed.
@test "readers: rows that were made to collide in a hash without a key are told apart" {
	awk '{ word[NR, 0] = $1; word[NR, 1] = $2 }
		function rows(line, start) {
			if (line > NR) print start
			else { rows(line + 1, start word[line, 0]); rows(line + 1, start word[line, 1]) }
		}
		END { rows(1, "") }' "$DATA/colliding-pairs.txt" | soon mxdedupe | count 262144
}
