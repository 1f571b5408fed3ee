#!/usr/bin/env bats
# Launchpad's mail as pages leave it, cut short and stuffed.
load common
load data/layouts

MAIL=$TESTS/cases/launchpad/each-kind-of-item-is-a-change/mbox
KEY='bugs.launchpad.example.org#41'

@test "launchpad: a whole page is not cut, and keeps its key and title when flattened" {
	mxsplit "$MAIL" | as page flat | mxfields key,action,title,cut | uniq | is "$KEY | updated | Door is stuck | 0"
	mxsplit "$MAIL" | as page | mxfields change | same <(mxsplit "$MAIL" | mxfields change)
}

@test "launchpad: a pasted item stays text when the mail is flattened" {
	sed 's/^That was wrong./That was wrong, as the door is still stuck./' \
		"$TESTS/cases/launchpad/text-that-imitates-items-or-a-footer-is-text/mbox" >mbox
	mxsplit mbox | as flat | mxfields change | uniq | is commented
}

@test "launchpad: a page that is cut anywhere gives no other key or action" {
	mxsplit "$MAIL" | as page flat | cut_anywhere | mxfields -w source=launchpad "$ALL_FIELDS" >rows
	cut -f 1 rows | sort -u | is "$KEY"
	cut -f 3 rows | sort -u | is commented updated
}

@test "launchpad: any part of a mail may be repeated" {
	local place
	for place in 'Done.' '\*\* No longer' 'Bug description'; do
		mxsplit "$MAIL" | sed "s/$place/HERE&/" | as mail page flat |
			stuffed '\n** Tags added: a' '\n** Changed in: a\n' '\n  Status: a => b' '\n  a' '\n-- \n' ' -- ' ' ' '\n' \
				'\nStatus in a:\n' '\nTitle:\n' ' http' '\n** a' '\nword word word word word word word word word word word word word word' | keys_are "$KEY"
	done
}
