#!/usr/bin/env bats
# Roundup mail that is flattened, cut, or shaped to take long.
load common
load data/layouts

HISTORY=$TESTS/cases/roundup/an-issue-from-its-submission-to-its-reopening/mbox

@test "roundup: flattened mail tells the same" {
	mxsplit "$HISTORY" >whole
	mxfields key,actor,change,text,cut whole >expected
	as flat <whole | mxfields key,actor,change,text,cut | same expected
}

@test "roundup: mail that is cut anywhere gives no whole value that the whole mail does not" {
	mxsplit "$HISTORY" >whole
	mxfields field,new whole | grep -v $'\t$' | sort -u >values
	cut_anywhere <whole | mxfields field,new | grep -v -e '…$' -e $'\t$' | sort -u | same values
}

@test "roundup: a comment or a note may repeat any of their marks" {
	mxsplit "$HISTORY" | sed -n '2s/status: [a-z]* ->/HERE&/p' | as mail flat |
		stuffed '_' '________\n' '________ a <b> ' '----------\n' 'nosy: +a, b -c\n' 'a: ' ' -> ' ' -' 'a: \n ' \
			'Added file: http://a\n' "File 'a' " | keys_are 'bugs.example.org/kelp#5'
}
