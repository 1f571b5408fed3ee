#!/usr/bin/env bats
# Launchpad's mail as pages leave it, cut short and stuffed.
load common
load data/layouts

export MAIL=$TESTS/cases/launchpad/each-kind-of-item-is-a-change/mbox
KEY='bugs.launchpad.example.org#41'

@test "launchpad: a whole page is not cut, and keeps its key and title when flattened" {
	as page flat | mxfields key,action,title,cut | uniq | is "$KEY | updated | Door is stuck | 0"
	as page | mxfields change | same <(as mail | mxfields change)
}

@test "launchpad: a pasted item stays text when the mail is flattened" {
	sed 's/^That was wrong./That was wrong, as the door is still stuck./' \
		"$TESTS/cases/launchpad/text-that-imitates-items-or-a-footer-is-text/mbox" >mbox
	MAIL=mbox as flat | mxfields change | uniq | is commented
}

@test "launchpad: a page that is cut anywhere gives no other key or action" {
	as page flat | cut_anywhere | mxfields -w source=launchpad "$ALL_FIELDS" >rows
	cut -f 1 rows | sort -u | is "$KEY"
	cut -f 3 rows | sort -u | is commented updated
}

@test "launchpad: any part of a mail may be repeated" {
	local place
	for place in 'Done.' '** No longer' 'Bug description'; do
		keeps_key "$KEY" "$place" '\n** Tags added: a' '\n** Changed in: a\n' '\n  Status: a => b' '\n  a' '\n-- \n' ' -- ' ' ' '\n' \
			'\nStatus in a:\n' '\nTitle:\n' ' http'
	done
}
