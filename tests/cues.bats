#!/usr/bin/env bats
# Within a page's message, mxsplit asks a container only where its cues are. These tests fail if a
# container, or a rule for joined pages, takes a line that none of its cues shows.
load common
load data/containers

TOOLS=${MX_TOOLS:-$ROOT/.build/default/tools}
THREAD='Posted to dev@example.org by Ada <ada@example.org> on 2020/03/03 10:00:00 UTC\nTides'
NOTICE='Ada Quill created KELP-7:\n-----\n\n  Summary: Tides\n'
PROSE='low\n \nwater\n> at\n\nnoon'
FOOTER='--\nThis message was sent by Atlassian Jira\n(v8.3.4#803005)'

# every_line_below TEXT: the cues change nothing where any line of any dump comes below that text.
every_line_below() {
	local kind
	mkdir spliced
	{
		for kind in $(compgen -A function as_); do "$kind" t 13; done
		cat "$TESTS"/cases/pages/*/*.txt "$DATA/cues.txt"
	} | tr -d '\0' | awk -v above="$1" -v prefix=spliced/ -f "$TESTS/tools/splice.awk"
	"$TOOLS/mxsplit-asking-all" spliced >expected 2>expected-err || [ $? = 1 ]
	mxsplit spliced >got 2>got-err || [ $? = 1 ]
	[ "$(wc -l <got)" -gt 1000 ]
	same expected <got
	same expected-err <got-err
}

@test "cues: none is missing at the start of a body" {
	every_line_below "$THREAD"
}

@test "cues: none is missing within a body" {
	every_line_below "$THREAD\n$PROSE"
}

@test "cues: none is missing below a footer" {
	every_line_below "$THREAD\n$NOTICE\n$PROSE\n$FOOTER"
}

@test "cues: none is missing in a bare body" {
	every_line_below "$NOTICE\n$PROSE"
}

@test "cues: none is missing in the entry of a result list" {
	every_line_below "Re: Tides\n2020-03-03 Thread Ada Quill\nlow"
}

@test "cues: a body keeps its text and line numbers over many blocks, at any --max-size" {
	local size
	awk -v thread="$THREAD" 'BEGIN {
		for (i = 1; i <= 30000; i++)
			print i % 9000 == 1 ? thread : i % 7 == 0 ? "" : i % 11 == 0 ? " \t" : \
				i % 997 == 0 ? "no\302\240break" : "  caf\303\251 " i " "
	}' >page
	for size in 100 5000 1000000; do
		"$TOOLS/mxsplit-asking-all" --max-size "$size" page >expected 2>&1 || [ $? = 1 ]
		{ mxsplit --max-size "$size" page 2>&1 || [ $? = 1 ]; } | same expected
	done
	cut -f 4 expected | is page:1 page:9002 page:18003 page:27004
}

@test "cues: the sieve leaves out no pattern that matches" {
	"$TOOLS/sieve" >counts
	count 9 <counts
	awk '$1 < 5' counts | count 0
}
