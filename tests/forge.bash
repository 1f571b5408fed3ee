# shellcheck shell=bash
# For the tests of Gitea and GitLab.

# cut_everywhere: each record as a page, whole and then cut at every byte of its body.
cut_everywhere() {
	awk -F '\t' -v OFS='\t' '{
		body = $13
		print
		$5 = "page"
		for (i = 1; i < length(body); i++) {
			$13 = substr(body, 1, i)
			if ($13 !~ /\\$/) print
		}
	}'
}

# keeps_to_the_whole FIELD: in the file `records`, a cut one has no value, the whole, or its start.
# A start needs its ellipsis, unless a second argument is given.
keeps_to_the_whole() {
	paste <(cut -f 5 records) <(mxfields "source,$1" records) | awk -F '\t' -v loose="${2-}" '
		$1 == "mail" { whole = $3; next }
		$2 == "mail" { next }
		{ read++; start = $3; marked = sub(/…$/, "", start) || loose }
		start != "" && $3 != whole && !(marked && index(whole, start) == 1) { print "invented: " $3; bad = 1 }
		END { exit bad || !read }'
}

# stuffed_with TEXT...: each record in each layout, with many copies of each TEXT below its lead.
stuffed_with() {
	TEXTS=$(printf '%s\n' "$@") awk -F '\t' -v OFS='\t' '{
		match($13, /^(\\n)*[^\\]*/)
		lead = substr($13, 1, RLENGTH)
		rest = substr($13, RLENGTH + 1)
		for (t = split(ENVIRON["TEXTS"], texts, "\n"); t > 0; t--) {
			for (text = texts[t]; length(text) < 60000;) text = text text
			$13 = lead "\\n\\n" text rest
			for (l = split("mail page flat", layouts, " "); l > 0; l--) {
				$5 = layouts[l]
				print
			}
		}
	}'
}
