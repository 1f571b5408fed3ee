# shellcheck shell=bash
# Filters that lay records out anew, cut them short and stuff them.

# shellcheck disable=SC2034 # for the files that load this one
ALL_FIELDS=key,actor,action,state,change,title,text,url,refs,cut,assignee

# as LAYOUT...: each record in each layout. A page has no headers, and a flat one no line ends.
as() {
	awk -F '\t' -v OFS='\t' -v all="$*" '{
		record = $0
		for (i = 1; i <= split(all, layouts, " "); i++) {
			$0 = record
			$5 = layouts[i]
			if ($5 != "mail") $7 = $12 = ""
			if ($5 == "flat") gsub(/(\\n| )+/, " ", $13)
			print
		}
	}'
}

# cut_anywhere: each record whole, and then cut at every byte of its body. Mail becomes a page.
cut_anywhere() {
	awk -F '\t' -v OFS='\t' '{
		print
		body = $13
		if ($5 == "mail") $5 = "page"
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

# stuffed TEXT...: each record once for each TEXT, with very many copies of that for each HERE.
stuffed() {
	TEXTS=$(printf '%s\n' "$@") awk '{
		if ((parts = split($0, part, /HERE/)) < 2) exit 1
		for (t = 1; t <= split(ENVIRON["TEXTS"], texts, "\n"); t++) {
			for (text = texts[t]; length(text) < 150000;) text = text text
			for (i = 1; i < parts; i++) printf "%s%s", part[i], text
			print part[parts]
		}
	}'
}

# below_lead: each record with a paragraph HERE below its first line of text.
below_lead() {
	awk -F '\t' -v OFS='\t' '{ sub(/^(\\n)*[^\\]*/, "&\\n\\nHERE", $13); print }'
}

# keys_are KEY...: all fields of the records are read in good time, and give these keys in turn.
keys_are() {
	timeout 60 mxfields "$ALL_FIELDS" | cut -f 1 | uniq | is "$@"
}
