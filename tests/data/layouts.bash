# shellcheck shell=bash
# The mail in the file $MAIL as records of each layout: whole, cut short and stuffed.

ALL_FIELDS=key,actor,action,state,change,title,text,url,refs,cut,assignee

# as LAYOUT...: a page has no headers, and a flat one no line ends.
as() {
	local layout
	for layout; do
		mxsplit "$MAIL" | awk -F '\t' -v OFS='\t' -v layout="$layout" '{
			if (layout != "mail") $7 = $12 = ""
			if (layout == "flat") gsub(/(\\n| )+/, " ", $13)
			$5 = layout
			print
		}'
	done
}

# cut_anywhere: the records on standard input, cut at each byte of the body.
cut_anywhere() {
	awk -F '\t' -v OFS='\t' '{
		body = $13
		for (i = 1; i < length(body); i++) {
			$13 = substr(body, 1, i)
			if ($13 !~ /\\$/) print
		}
	}'
}

# keeps_key KEY PLACE TEXT...: with very many copies of each TEXT before the words PLACE.
keeps_key() {
	local text
	as mail page flat >templates
	for text in "${@:3}"; do
		echo "'$text' before '$2'"
		TEXT=$text awk -v place="$2" '{
			at = index($0, place)
			printf "%s", substr($0, 1, at - 1)
			for (i = 0; i < 300000; i += length(ENVIRON["TEXT"])) printf "%s", ENVIRON["TEXT"]
			print substr($0, at)
		}' templates | timeout 60 mxfields "$ALL_FIELDS" | cut -f 1 | uniq | is "$1"
	done
}
