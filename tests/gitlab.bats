#!/usr/bin/env bats
# GitLab's mail, cut at every byte and stuffed with its own marks.
load common
load data/layouts

CASES=$TESTS/cases/gitlab

@test "gitlab: a page that is cut anywhere invents no key or value" {
	mxsplit "$CASES"/{states-are-told-*,a-moved-issue-*,an-opening-has-*,older-*}/mbox |
		grep -v Oven-dev | cut_anywhere >records
	for field in key actor reporter; do keeps_to_the_whole "$field"; done
	keeps_to_the_whole url loose
}

@test "gitlab: a review, an opening or a change may repeat any of its marks" {
	mxsplit "$CASES"/{a-review-joins-*,an-opening-has-*,each-person-*}/mbox | sed -n '1p;3p;7p' |
		below_lead | as mail page flat |
		stuffed '\n' '-- ' '\n--\n' '\n--\n  \n' '[Internal note]' 'a commented: ' 'Labels added: a, and ' \
			'Assignee changed from a and b to c\n' 'a\n' 'http://a/' 'View it on ' |
		keys_are gitlab.example.org/bakery/hot-side/oven{'!',#}4
}
