#!/usr/bin/env bats
# Promises that hold for any history, tried on generated ones whose truth is known.
# MX_SEED picks other histories than the usual ones, and MX_TRIALS more joined containers.
load common

TOOLS=${MX_TOOLS:-$ROOT/.build/default/tools}
SEED=${MX_SEED:-1}

generate() {
	"$TOOLS/generate" --seed "$SEED" "$@"
}

# at_least N: standard input has that many lines, so that a check on it means something.
at_least() {
	local lines
	lines=$(wc -l)
	((lines >= $1)) || { echo "only $lines lines; expected at least $1" && false; }
}

# holds FILE TEXT...: each text is in the file.
holds() {
	local text
	for text in "${@:2}"; do
		grep -qF -- "$text" "$1" || { echo "$1 lacks: $text" && return 1; }
	done
}

# fields_of TABLE: its header, as a list of fields.
fields_of() {
	head -n 1 "$1" | tr '\t' ,
}

# shuffle N: the lines of standard input in their Nth seeded order.
shuffle() {
	awk -v x="$1" '{ x = (x * 75 + 74) % 65537; print x "\t" $0 }' | sort -n | cut -f 2-
}

# reads_back PROGRAM FORMAT [OPTION]...: a history's mail gives the rows that are true of it.
# They are left in the file `truth`.
reads_back() {
	local program=$1 format=$2 order='cat'
	shift 2
	if [ "$format" = issues ]; then order='sort'; fi
	generate "$@" "$format" >truth
	generate "$@" mbox | tee mbox | mxsplit | "$program" -H "$(fields_of truth)" | "$order" |
		same <("$order" truth)
}

@test "properties: a seed gives the same history on every system" {
	SEED=1 generate --events 300 mbox | cksum | is '3502218891 1286133'
}

@test "properties: mail read back gives each event" {
	reads_back mxfields events --events 3000
	holds mbox quoted-printable base64 multipart/alternative multipart/mixed ISO-8859-1 \
		'=?UTF-8?B?' '=?UTF-8?Q?' '>From ' 'updated DECOY-7:'
	holds truth 'ASF GitHub Bot' 林小舟 …
	cut -f 2,7 truth | sort -u | count 18
}

@test "properties: mail read back gives each changed value" {
	reads_back mxfields changes --events 3000
	at_least 800 <truth
	holds truth '\n' Attachment CC 'Fix Version/s' Sprint Summary 'Time Spent'
}

@test "properties: mxgroup gives each issue's final state" {
	reads_back mxgroup issues --events 3000
	at_least 150 <truth
	holds truth merged Reopened Closed RESOLVED 'In Progress'
}

@test "properties: mxgroup gives the final state of an issue with a long history" {
	reads_back mxgroup issues --events 3000 --one-issue --small
	cut -f 16 truth | is events 3000
}

@test "properties: a flattened list tells who did what, newest first" {
	local options=(--events 1500 --source jira)
	generate "${options[@]}" events | sed 1d | cut -f 1,4,5,7,8,10,12 >truth
	at_least 1500 <truth
	generate "${options[@]}" list >dated
	generate "${options[@]}" --undated list >undated
	for list in dated undated; do
		mxsplit "$list" | sort | mxfields key,actor,via,action,state,title,url | same truth
	done
}

# cuts_are_marked FIELDS: cut at any byte, no entry gives those fields a wrong, unmarked value.
cuts_are_marked() {
	local marked plain
	generate --events 120 --source jira --small list >whole.list
	holds whole.list '[Created]' '[Commented]' '[Resolved]' '(was: ' 'ASF GitHub Bot'
	awk -f "$TESTS/tools/cut-everywhere.awk" whole.list | mxsplit >records
	count "$(wc -l <owners | tr -d ' ')" <records
	mxsplit whole.list | mxfields "origin,$1" >whole
	mxfields "origin,$1" records >shortened
	awk -f "$TESTS/tools/judge-cuts.awk" owners whole shortened >wrong
	head -n 20 wrong | same /dev/null
	read -r marked plain <tally
	((marked > 500 && plain > 500))
}

@test "properties: an entry cut at any byte gives no wrong change without a mark" {
	cuts_are_marked field,old,new
}

@test "properties: an entry cut at any byte gives no other wrong value without a mark" {
	cuts_are_marked key,date,actor,via,action,state,title,text,url,assignee,reporter,priority,type
}

@test "properties: how reads are chunked changes nothing for mxsplit" {
	generate --events 3 --small mbox >tiny.mbox
	generate --events 3 --small --source jira --cut list >tiny.list
	generate --events 100 mbox >long.mbox
	generate --events 100 --source jira list >long.list
	sed $'s/$/\r/' long.mbox >long.crlf
	for dump in tiny.* long.*; do
		if [[ $dump = tiny.* ]]; then most=1 events=3; else most=700 events=100; fi
		mxsplit <"$dump" >records
		count "$events" <records
		"$TOOLS/dribble" "$most" mxsplit <"$dump" | same records
	done
}

@test "properties: how reads are chunked changes nothing for the other programs" {
	generate --events 60 mbox | mxsplit >records
	for program in mxfields mxdedupe mxgroup mxspans mxpick mxstat mxshow; do
		"$program" <records >expected
		at_least 1 <expected
		"$TOOLS/dribble" 300 "$program" <records | same expected
	done
}

@test "properties: the order of mxgroup's input changes nothing" {
	generate --events 1 issues >truth
	fields=$(fields_of truth),actors,refs,response,duration,url
	generate --events 1000 mbox >timed
	generate --events 1000 --source jira --cut list >by-day
	generate --events 1000 --source jira --undated list >undated
	for dump in timed by-day undated; do
		mxsplit "$dump" >records
		mxgroup "$fields" records >expected
		at_least 40 <expected
		for order in 1 2 3; do
			shuffle "$order" <records >shuffled
			run -1 cmp -s records shuffled
			mxgroup "$fields" shuffled | same expected
		done
	done
}

# histories: records of whole mail, of mail of which a third is lost, and of cut and undated lists.
histories() {
	generate --events 900 --small mbox | mxsplit >whole
	shuffle 1 <whole | sed -n 1,600p >holed
	generate --events 400 --source jira --cut list | mxsplit >by-day
	generate --events 400 --source jira --undated list | mxsplit >undated
}

@test "properties: an issue's stays follow each other, up to what mxgroup gives" {
	histories
	for records in whole holed by-day undated; do
		for name in state status assignee; do
			mxspans --of "$name" key,value,from,to,next "$records" >stays
			at_least 10 <stays
			awk -F '\t' '$1 == key && ($3 != to || tolower($2) != tolower(after) && after !~ /…$/) || $1 != key && to after != ""
				{ key = $1; to = $4; after = $5 }' stays | same /dev/null
			awk -F '\t' '$1 != key && value != "" { print key "\t" value } { key = $1; value = $2 }
				END { if (value != "") print key "\t" value }' stays |
				same <(mxgroup -w "$name!=" "key,$name" "$records")
		done
	done
}

@test "properties: a backlog is the open issues of mxgroup, at the end and on any day" {
	histories
	for records in whole holed by-day undated; do
		mxgroup -w state=open assignee "$records" | sort | uniq -c | sed $'s/^ *//; s/ /\t/' >load
		at_least 2 <load
		mxstat -w 'open>0' assignee open "$records" | awk -F '\t' '{ print $2 "\t" $1 }' | sort |
			same <(sort load)
	done
	for records in whole holed; do
		mxstat day open "$records" >backlog
		at_least 3 <backlog
		{ shuffle 2 <backlog | sed -n 1,4p && tail -n 1 backlog; } | while read -r day open; do
			mxpick --until "$day" "$records" | mxgroup -w state=open key | count "$open"
		done
	done
	mxstat all reopened whole | is "all | $(($(mxgroup reopens whole | paste -s -d + -)))"
}

@test "properties: the order of the input changes no stay and no backlog" {
	histories
	for records in holed by-day undated; do
		shuffle 3 <"$records" >shuffled
		for command in mxspans 'mxspans --of @Sprint' 'mxstat week,status open,reopened'; do
			$command <"$records" >expected
			at_least 2 <expected
			$command <shuffled | same expected
		done
	done
}

@test "properties: mxsplit leaves its own output as it is" {
	generate --events 500 mbox >mail
	generate --events 500 --source jira --cut list >entries
	mxsplit mail entries >records
	count 1000 <records
	mxsplit records | same records
}

@test "properties: mxdedupe leaves its own output as it is" {
	local options=(--events 600 --source jira)
	generate "${options[@]}" mbox >mail
	generate "${options[@]}" --cut list >dated
	generate "${options[@]}" --cut --undated list >undated
	mxsplit mail dated undated mail | shuffle 1 >records
	for best in '' --best; do
		mxdedupe ${best:+"$best"} records >once
		at_least 600 <once
		mxdedupe -d ${best:+"$best"} records | at_least 600
		mxdedupe ${best:+"$best"} once | same once
	done
}

@test "properties: mxdedupe drops no distinct dated event, and every second copy" {
	generate --events 2000 mbox | mxsplit >many-issues
	generate --events 2000 --one-issue --small mbox | mxsplit >one-issue
	mxfields key,actor,change,text,url one-issue | sort | uniq -d | at_least 20
	for records in many-issues one-issue; do
		count 2000 <"$records"
		mxdedupe "$records" | same "$records"
		mxdedupe "$records" "$records" | same "$records"
		mxdedupe --best "$records" "$records" | same "$records"
	done
}

@test "properties: a cut list adds nothing to the mbox of the same history" {
	local options=(--events 1500 --source jira --source github)
	generate "${options[@]}" mbox | mxsplit >mail
	generate "${options[@]}" --cut list | mxsplit >entries
	count 1500 <mail
	count 1500 <entries
	mxfields cut entries | grep 1 | at_least 1300
	mxdedupe mail entries | same mail
	mxdedupe --best entries mail | same mail
}

# in_shards N RECORDS: those parts, each rid of its copies, give the rows of a single run.
in_shards() {
	local part command
	mxdedupe --best "$2" >single
	rm -f part.*
	for part in $(seq "$1"); do
		mxpick --shard "$part/$1" "$2" | mxdedupe --best >"part.$part"
		at_least 5 <"part.$part"
	done
	for command in 'mxfields origin,key,actor,change,text' mxgroup mxspans mxexport; do
		$command <single | sort >expected
		at_least 30 <expected
		for part in part.*; do $command <"$part"; done | sort | same expected
	done
}

@test "properties: shards together give what a single run gives" {
	generate --events 1200 mbox >mail
	generate --events 1200 --cut list >entries
	mxsplit mail entries mail | shuffle 1 >records
	mxdedupe --best -d records | mxfields -w key= key | at_least 50
	for count in 2 $((3 + SEED % 5)); do in_shards "$count" records; done
}

@test "properties: so do shards of every tracker's mail, which part a message's issues" {
	mxsplit "$TESTS"/cases/{bugzilla,debbugs,gitea,gitlab,launchpad,redmine,roundup,trac}/*/mbox >records
	for count in 2 $((3 + SEED % 5)); do
		in_shards "$count" records
		cut -f 6 part.* | grep only= | at_least 2
	done
}

# roll N: sets `rolled` to the next seeded number below N.
roll() {
	state=$(((state * 1103515245 + 12345) % 2147483648))
	rolled=$((state / 65536 % $1))
}

# change N: standard input, wrapped, prefixed or saved in the Nth way. From 9 on it stays as it is.
change() {
	case $1 in
	0) gzip -n ;;
	1) if command -v bzip2 >/dev/null; then bzip2; else gzip -n; fi ;;
	2) printf 'HTTP/1.1 200 OK\r\nDate: Tue, 03 Mar 2026 10:00:00 GMT\r\n\r\n' && cat ;;
	3) printf 'WARC/1.0\r\nWARC-Type: resource\r\n\r\n' && cat ;;
	4) printf 'Saved on Tuesday\n\n' && cat ;;
	5) sed $'s/\r*$/\r/' ;;
	6) cat && echo ;;
	7) cat >member && tar -cf - member ;;
	8) printf '\357\273\277' && cat ;;
	*) cat ;;
	esac
}

@test "properties: however containers are joined, wrapped or prefixed, no message is lost in silence" {
	load data/containers
	local kinds state=$SEED rolled whole=0 told=0 trial piece day recipe
	read -ra kinds <<<"$(compgen -A function as_ | tr '\n' ' ')"
	for ((trial = 0; trial < ${MX_TRIALS:-150}; trial++)); do
		: >joined
		: >expected
		recipe=
		roll 3
		for piece in $(seq $((rolled + 1))); do
			roll 15 && day=$((rolled + 10))
			roll ${#kinds[@]} && recipe+=" ${kinds[rolled]} $day"
			"${kinds[rolled]}" "t$piece" "$day" >one
			grep -o "t${piece}[ab]" one | sort -u >>expected
			roll 30 && recipe+=" change $rolled,"
			change "$rolled" <one >>joined
		done
		# What lies between two mboxes is taken as quoted.
		[[ ! $recipe =~ ^\ as_(mbox|pipermail).*,.*,\ as_(mbox|pipermail) ]] || continue
		roll 24 && recipe+=" all: change $rolled"
		change "$rolled" <joined >in
		if mxsplit in >out 2>err; then
			cut -f 11 out | sed 's/.* //' | sort | same expected || { echo "from$recipe" && false; }
			whole=$((whole + 1))
		else
			is 1 <<<"$?"
			grep -q '^mxsplit: in' err
			told=$((told + 1))
		fi
	done
	((whole > trial / 6 && told > trial / 4))
}
