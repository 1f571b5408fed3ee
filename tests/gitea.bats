#!/usr/bin/env bats
# Gitea's mail, cut at every byte and stuffed with its own marks.
load common
load data/layouts

CASES=$TESTS/cases/gitea

@test "gitea: a page that is cut anywhere invents no key, actor or link" {
	mxsplit "$CASES"/{the-message-id-tells-the-action,a-review-has-*,a-push-changes-commit}/mbox | cut_anywhere >records
	keeps_to_the_whole key
	keeps_to_the_whole actor
	keeps_to_the_whole url loose
}

@test "gitea: a review or a push may repeat any of its marks" {
	mxsplit "$CASES"/{a-review-has-*,a-push-changes-commit}/mbox | sed -n '1p;5p' |
		below_lead | as mail page flat |
		stuffed '\n' ' ' 'In ' 'In a:\ndiff --git a\n\n' '* 1a2b3c4d5e ' '\n---\n' 'View it on ' '( http://a/' |
		keys_are git.example.org/bakery/oven#5
}
