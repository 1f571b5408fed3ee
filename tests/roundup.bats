#!/usr/bin/env bats
# Roundup mail that is flattened, cut, or shaped to take long.
load common

HISTORY=$TESTS/cases/roundup/an-issue-from-its-submission-to-its-reopening/mbox

@test "roundup: flattened mail tells the same" {
	mxsplit "$HISTORY" >whole
	mxfields key,actor,change,text,cut whole >expected
	awk -F '\t' -v OFS='\t' '{ $5 = "flat"; $12 = ""; gsub(/(\\n| )+/, " ", $13); print }' whole |
		mxfields key,actor,change,text,cut | same expected
}

@test "roundup: mail that is cut anywhere gives no whole value that the whole mail does not" {
	mxsplit "$HISTORY" >whole
	mxfields field,new whole | grep -v $'\t$' | sort -u >values
	awk -F '\t' -v OFS='\t' '{
		$5 = "page"
		for (body = $13; length(body); body = substr(body, 1, length(body) - 1)) if (body !~ /\\$/) { $13 = body; print }
	}' whole | mxfields field,new | grep -v -e '…$' -e $'\t$' | sort -u | same values
}

@test "roundup: a comment or a note may repeat any of their marks" {
	for text in '_' '________\\n' '________ a <b> ' '----------\\n' 'nosy: +a, b -c\\n' 'a: ' ' -> ' ' -' 'a: \\n ' \
		'Added file: http://a\\n' "File 'a' "; do
		for layout in mail flat; do
			mxsplit "$HISTORY" | awk -F '\t' -v OFS='\t' -v text="$text" -v layout="$layout" 'NR == 2 {
				while (length(text) < 300000) text = text text
				$5 = layout
				at = index($13, "status:")
				$13 = substr($13, 1, at - 1) text substr($13, at)
				print
			}' | timeout 60 mxfields key,change,text,refs | cut -f 1 | is 'bugs.example.org/kelp#5'
		done
	done
}
