#!/usr/bin/env bats
# Redmine's mail as pages leave it, cut short and stuffed.
load common
load data/layouts

MAIL=$TESTS/cases/redmine/quoted-values-settle-where-labels-and-values-end/mbox
KEY='redmine.example.org#12'

@test "redmine: a whole page is not cut, and keeps its key and title when flattened" {
	mxsplit "$MAIL" | as page flat | mxfields key,action,title,cut | uniq | is "$KEY | updated | Way to go to bed | 0"
	mxsplit "$MAIL" | as page | mxfields change | same <(mxsplit "$MAIL" | mxfields change)
}

@test "redmine: a page that is cut anywhere gives no other key or action" {
	mxsplit "$MAIL" | as page flat | cut_anywhere | mxfields -w source=redmine "$ALL_FIELDS" >rows
	cut -f 1 rows | sort -u | is '' "$KEY"
	cut -f 3 rows | sort -u | is commented updated
}

@test "redmine: any part of a mail may be repeated" {
	local place
	for place in 'Old colour' '\* Oven kinds' 'It sticks'; do
		mxsplit "$MAIL" | sed "s/$place/HERE&/" | as mail page flat |
			stuffed ' to ' 'Category set to Doors\n' 'word\n' '* a: b\n' '\n* a' ' ---a' '-' '\n-- \n' ' http' \
				'\nhttps://redmine.example.org/issues/12 ' | keys_are "$KEY"
	done
}
