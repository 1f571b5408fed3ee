#!/usr/bin/env bats
# Launchpad's mail, stuffed and cut short.
load common

FIELDS=key,actor,action,state,change,title,text,url,refs,cut,assignee

# as LAYOUT: the record of a mail with changes, as a page of that layout leaves it.
as() {
	mxsplit "$TESTS/cases/launchpad/each-kind-of-item-is-a-change/mbox" |
		awk -F '\t' -v OFS='\t' -v layout="$1" '{
			if (layout != "mail") $7 = $12 = ""
			if (layout == "flat") gsub(/(\\n| )+/, " ", $13)
			$5 = layout
			print
		}'
}

@test "launchpad: a whole page is not cut, and keeps its key and title when flattened" {
	{ as page && as flat; } | mxfields key,action,title,cut | uniq | is 'bugs.launchpad.example.org#41 | updated | Door is stuck | 0'
	as page | mxfields change | same <(as mail | mxfields change)
}

@test "launchpad: a page that is cut anywhere gives no other key or action" {
	{ as page && as flat; } | awk -F '\t' -v OFS='\t' '{
		body = $13
		for (i = 1; i < length(body); i++) {
			$13 = substr(body, 1, i)
			if ($13 !~ /\\$/) print
		}
	}' >records
	mxfields "$FIELDS" records >/dev/null
	mxfields -w source=launchpad key records | sort -u | is 'bugs.launchpad.example.org#41'
	mxfields -w source=launchpad action records | sort -u | is commented updated
}

@test "launchpad: any part of a mail may be repeated" {
	local text place
	{ as mail && as page && as flat; } >templates
	for text in '\n** Tags added: a' '\n** Changed in: a\n' '\n  Status: a => b' '\n  a' '\n-- \n' ' -- ' ' ' '\n' \
		'\nStatus in a:\n' '\nTitle:\n' ' http'; do
		for place in 'Done.' '** No longer' 'Bug description'; do
			echo "'$text' before '$place'"
			TEXT=$text awk -v place="$place" '{
				at = index($0, place)
				printf "%s", substr($0, 1, at - 1)
				for (i = 0; i < 300000; i += length(ENVIRON["TEXT"])) printf "%s", ENVIRON["TEXT"]
				print substr($0, at)
			}' templates | timeout 60 mxfields "$FIELDS" | cut -f 1 | uniq | is 'bugs.launchpad.example.org#41'
		done
	done
}
