#!/usr/bin/env bats
# Redmine's mail as pages leave it, cut short and stuffed.
load common
load data/layouts

export MAIL=$TESTS/cases/redmine/quoted-values-settle-where-labels-and-values-end/mbox
KEY='redmine.example.org#12'

@test "redmine: a whole page is not cut, and keeps its key and title when flattened" {
	as page flat | mxfields key,action,title,cut | uniq | is "$KEY | updated | Way to go to bed | 0"
	as page | mxfields change | same <(as mail | mxfields change)
}

@test "redmine: a page that is cut anywhere gives no other key or action" {
	as page flat | cut_anywhere | mxfields -w source=redmine "$ALL_FIELDS" >rows
	cut -f 1 rows | sort -u | is '' "$KEY"
	cut -f 3 rows | sort -u | is commented updated
}

@test "redmine: any part of a mail may be repeated" {
	local place
	for place in 'Old colour' '* Oven kinds' 'It sticks'; do
		keeps_key "$KEY" "$place" ' to ' 'Category set to Doors\n' 'word\n' '* a: b\n' '\n* a' ' ---a' '-' '\n-- \n' ' http' \
			'\nhttps://redmine.example.org/issues/12 '
	done
}
