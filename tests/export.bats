#!/usr/bin/env bats
# mxexport at its limits, and its folder. What it writes is in the cases.
load common
load data/notices.bash

issue() {
	jira 2021-03-01T09:00:00Z 'Ines Roth' "$1" Created -- 'It never gets warm.'
	jira 2021-03-02T09:00:00Z 'Omar Vale' "$1" Commented -- "${2-Oiled.}"
}

# The bodies of a request for GitHub, a line each, with their escapes.
bodies() {
	grep -oE '"body":"[^"]*"' | sed 's/^"body":"//; s/"$//'
}

@test "export: it agrees with mxgroup, whatever the order of the records" {
	"${MX_TOOLS:-$ROOT/.build/default/tools}/generate" --small --events 600 mbox | mxsplit >records
	mxexport records >exported
	sed 's/,"fields":{.*/}/' exported |
		same <(mxgroup --json key,source,url,title,state,reporter,created,closed,description records)
	sort -r records | mxexport | same exported
}

@test "export: a long post for GitHub goes on in comments, each with its own fence" {
	issue OVEN-3 "$(seq -f '  at line %g' 12000)" | mxexport --github | bodies | tail -n +2 >parts
	count 3 <parts
	sed 's/\\n/N/g' parts | awk 'length > 65536 || gsub(/```/, "") != 2' | same /dev/null
	grep -o '  at line [0-9]*' parts | same <(seq -f '  at line %g' 12000)
}

@test "export: so does one long line, and one of backticks" {
	for mark in q '`'; do
		issue OVEN-3 "$(printf '%070000d' 0 | tr 0 "$mark")" | mxexport --github | bodies | tail -n +2 >parts
		count 2 <parts
		sed 's/\\n/N/g' parts | tr -d '\200-\277' | awk 'length > 65536' | same /dev/null
		# shellcheck disable=SC2016
		sed -E 's/.*`text\\n//; s/\\n`+$//' parts | tr -cd "$mark" | wc -c | tr -d ' ' | is 70000
	done
}

@test "export: a later run removes its own stale files, and no others" {
	issue OVEN-4 | mxexport --gitea fresh
	issue OVEN-3 | mxexport --gitea dump
	mkdir dump/git fresh/git
	echo mine | tee dump/git/HEAD >fresh/git/HEAD
	issue OVEN-4 | mxexport --gitea dump
	diff -r fresh dump
}

@test "export: a stranger's folder, file or link is left alone" {
	issue OVEN-3 >records
	mkdir mine
	echo precious >mine/3.yml
	run -2 mxexport --gitea mine records
	is 'mxexport: mine: the folder holds files that mxexport did not write; name a new or an empty one' <<<"$output"
	run -2 mxexport --gitea records records

	mxexport --gitea dump records
	echo ../mine/3.yml >>dump/.mxexport
	mxexport --gitea dump records
	rm -r dump/comments
	ln -s ../mine dump/comments
	run -2 mxexport --gitea dump records
	[ ! -e dump/repo.yml ]
	is precious <mine/3.yml

	issue OVEN-4 | mxexport --gitea other
	echo precious >other/comments/3.yml
	run -2 mxexport --gitea other records
	[[ $output = *'is in the way'* ]]
	is precious <other/comments/3.yml
}

@test "export: two projects, or a wrong file name, leave an earlier folder as it was" {
	issue OVEN-3 | mxexport --gitea dump
	cp -R dump before
	run -2 mxexport --gitea dump <(issue OVEN-3 && issue HOB-1)
	[[ $output = *"HOB and OVEN; choose one with mxpick 'project=HOB'"* ]]
	run -2 mxexport --gitea dump no-such-file
	diff -r before dump
}

@test "export: a record with many events gives each to its issue" {
	local lines=() n
	for n in {1..40}; do lines+=("$(bugzilla_comment "$n" omar@example.org "Try $n.")"); done
	bugzilla 2021-03-01T09:00:00Z omar@example.org 52 "${lines[@]}" | mxexport |
		grep -o '"text":"[^"]*","url"' | cut -d '"' -f 4 | same <(seq -f 'Try %g.' 40)
}

@test "export: fields past the limit are reported" {
	local changes=() n
	for n in {1..1001}; do changes+=("Tray $n" '' full); done
	bugzilla 2021-03-01T09:00:00Z omar@example.org 52 'omar <omar@example.org> changed:' '' \
		"$(bugzilla_table "${changes[@]}")" >records
	run -1 --separate-stderr mxexport records
	# shellcheck disable=SC2154
	[[ $stderr = *'bugs.example.org#52: it has over 1000 fields'* ]]
	grep -o '"new":"full"' <<<"$output" | count 1001
}
