#!/usr/bin/env bats
# Trac's mail, cut at every byte and stuffed with its own marks.
load common
load data/layouts

CASES=$TESTS/cases/trac

# cuts CASE: the case's first record as a page, cut at each byte above the end of its link.
cuts() {
	mxsplit "$CASES/$1/mbox" | sed -n $'1s/>\\\\nOven <.*/>\t./p' | cut_anywhere | tail -n +2 | mxpick source=trac
}

# starts_of WHOLE...: each line is empty, one of these, or the start of one with an ellipsis.
starts_of() {
	local line whole
	sort -u | while IFS= read -r line; do
		for whole; do
			if [[ -z $line || $line == "$whole" || ($line == *… && $whole == "${line%…}"*) ]]; then continue 2; fi
		done
		echo "invented: $line"
		return 1
	done
}

@test "trac: a save that is cut anywhere is marked so, and invents nothing" {
	cuts a-save-has-changes-and-a-comment >records
	mxfields cut records | sort -u | is 1
	mxfields key records | sort -u | is 'Oven#7' 'trac.example.org/oven#7'
	mxfields action records | sort -u | is closed updated
	mxfields actor records | starts_of 'Omar Vale (baker)'
	mxfields new records | starts_of 'Omar Vale' closed fixed
	mxfields old records | starts_of '(none)' new
	mxfields text records | starts_of Oiled.
	mxfields priority records | starts_of major
	mxfields comment records | starts_of 4
}

@test "trac: a batch that is cut anywhere names no other ticket" {
	cuts a-batch-is-an-event-for-each-ticket >records
	mxfields key records | cut -d '#' -f 2 | sort -u | is 12 7
	mxfields actor records | starts_of omar
	mxfields new records | starts_of blocker
}

@test "trac: any part of a notification may repeat any of its marks" {
	local rule='\n---+---\n' row='Reporter:  ines |  Owner:  omar' body
	local footer='\n-- \nTicket URL: <https://trac.example.org/ticket/7>'
	for body in "#7: T$rule${row}HERE$rule" "#7: T$rule$row${rule}Note:\\nHERE$rule" "#7: T$rule$row$rule HERE" \
		"#7: T$rule$row${rule}Changes (by a):\\n * "{summary:\ ,cc:\ ,Attachment\ \"}'HERE (added)' \
		"#7: T -+- $row HERE -+- Changes (by a): * a: HERE" 'Batch modification to #7 by a: b to HERE'; do
		printf 'mx1\t%026d\t\tdump:1\tpage\t\t\t\t\t\t\t\t%s\t.\n' 1 "$body$footer"
	done | stuffed '\n' ' ' - + ' + ' '|' ': ' '"' ' => ' '\n * a: ' '\nComment' '/ticket/7' 'a-\n' '\n\na:' 'http://a/' ' a to' ', ' |
		timeout 60 mxfields "$ALL_FIELDS" | cut -f 1 | sed 's/.*#//' | uniq | is 7
}
