#!/usr/bin/env bats
# Redmine's mail, stuffed and cut short.
load common

FIELDS=key,actor,action,state,change,title,text,url,refs,cut,assignee

# as LAYOUT: the record of a mail with changes, as a page of that layout leaves it.
as() {
	mxsplit "$TESTS/cases/redmine/quoted-values-settle-where-labels-and-values-end/mbox" |
		awk -F '\t' -v OFS='\t' -v layout="$1" '{
			if (layout != "mail") $7 = $12 = ""
			if (layout == "flat") gsub(/(\\n| )+/, " ", $13)
			$5 = layout
			print
		}'
}

@test "redmine: a whole page is not cut, and keeps its key and title when flattened" {
	{ as page && as flat; } | mxfields key,action,title,cut | uniq | is 'redmine.example.org#12 | updated | Way to go to bed | 0'
	as page | mxfields change | same <(as mail | mxfields change)
}

@test "redmine: a page that is cut anywhere gives no other key or action" {
	{ as page && as flat; } | awk -F '\t' -v OFS='\t' '{
		body = $13
		for (i = 1; i < length(body); i++) {
			$13 = substr(body, 1, i)
			if ($13 !~ /\\$/) print
		}
	}' >records
	mxfields "$FIELDS" records >/dev/null
	mxfields -w source=redmine key records | sort -u | is '' 'redmine.example.org#12'
	mxfields -w source=redmine action records | sort -u | is commented updated
}

@test "redmine: any part of a mail may be repeated" {
	local text place
	{ as mail && as page && as flat; } >templates
	for text in ' to ' 'Category set to Doors\n' 'word\n' '* a: b\n' '\n* a' ' ---a' '-' '\n-- \n' ' http' \
		'\nhttps://redmine.example.org/issues/12 '; do
		for place in 'Old colour' '* Oven kinds' 'It sticks'; do
			echo "'$text' before '$place'"
			TEXT=$text awk -v place="$place" '{
				at = index($0, place)
				printf "%s", substr($0, 1, at - 1)
				for (i = 0; i < 300000; i += length(ENVIRON["TEXT"])) printf "%s", ENVIRON["TEXT"]
				print substr($0, at)
			}' templates | timeout 60 mxfields "$FIELDS" | cut -f 1 | uniq | is 'redmine.example.org#12'
		done
	done
}
