#!/usr/bin/env bats
# GitLab's mail, cut at every byte and stuffed with its own marks.
load common
load forge

CASES=$TESTS/cases/gitlab

@test "gitlab: a page that is cut anywhere invents no key or value" {
	mxsplit "$CASES"/{states-are-told-*,a-moved-issue-*,an-opening-has-*,older-*}/mbox |
		grep -v Oven-dev | cut_everywhere >records
	for field in key actor reporter; do keeps_to_the_whole "$field"; done
	keeps_to_the_whole url loose
}

@test "gitlab: a review, an opening or a change may repeat any of its marks" {
	mxsplit "$CASES"/{a-review-joins-*,an-opening-has-*,each-person-*}/mbox | sed -n '1p;3p;7p' |
		stuffed_with '\n' '-- ' '\n--\n' '\n--\n  \n' '[Internal note]' 'a commented: ' 'Labels added: a, and ' \
			'Assignee changed from a and b to c\n' 'a\n' 'http://a/' 'View it on ' >records
	timeout 60 mxfields key,action,change,text,refs,assignee records | cut -f 1 | uniq |
		is gitlab.example.org/bakery/hot-side/oven{'!',#}4
}
