#!/usr/bin/env bats
# The README and the manual say what the programs do. The recipes are in recipes.bats.
load common
load manual

PROGRAMS=(mxsplit mxfields mxdedupe mxgroup mxspans mxpick mxstat mxshow mxexport mxpeople mxsite)

check_examples() {
	lay_out_examples
	displays "$1" >transcript
	replay transcript
}

# The options and names that a page marks up, one to a line.
marked_names() {
	awk '/^\./ {
		macro = ""
		for (i = 1; i <= NF; i++) {
			word = i == 1 ? substr($i, 2) : $i
			if (word ~ /^[A-Z][a-z]$/) macro = word
			else if (macro == "Fl") print "-" word
			else if (macro == "Cm") print word
		}
	}' "$ROOT/man/$1" | sort -u
}

@test "docs: the README shows what its commands print" {
	mkdir tests
	ln -s "$DATA" tests/data
	ln -s "$(dirname "$(command -v mxsplit)")" bin
	awk '/^```/ { inside = $0 == "```console"; next } inside' "$ROOT/README.md" |
		sed 's/^\$ make -s && /$ /' >transcript
	replay transcript
}

@test "docs: the README links to every page" {
	grep -o '](man/[^)]*' "$ROOT/README.md" | cut -d / -f 2 | sort -u | same <(ls "$ROOT/man")
}

@test "docs: mxformats(7) has a row of evidence and an entry for each tracker" {
	mxfields --complete | awk -F '\t' '$1 == "source" { print $3 }' | sed 's/ or mail$//' | tr -s ', ' '\n' | sort >sources
	grep -qx jira sources
	tr '[:upper:]' '[:lower:]' <"$ROOT/man/mxformats.7" >page
	sed -n '/^\.ss trackers and/,/^\.el/s/^\.it \([a-z]*\) ta .*/\1/p' page | sort | same sources
	sed -n '/^\.sh trackers/,$s/^\.ss //p' page | sort | same sources
}

@test "docs: the examples of mxsplit(1)" {
	mkdir Maildir pages
	cp "$DATA/example-page.txt" pages
	gzip </dev/null >dev-2020-03.mbox.gz
	HOME=$PWD check_examples mxsplit.1
}

@test "docs: the examples of mxfields(1)" {
	check_examples mxfields.1
}

@test "docs: the examples of mxdedupe(1)" {
	check_examples mxdedupe.1
}

@test "docs: the examples of mxgroup(1)" {
	check_examples mxgroup.1
}

@test "docs: the examples of mxspans(1)" {
	check_examples mxspans.1
}

@test "docs: the examples of mxpick(1)" {
	check_examples mxpick.1
}

@test "docs: the examples of mxstat(1)" {
	check_examples mxstat.1
}

@test "docs: the examples of mxexport(1)" {
	check_examples mxexport.1
}

@test "docs: the examples of mxshow(1)" {
	check_examples mxshow.1
}

@test "docs: the examples of mxsite(1)" {
	check_examples mxsite.1
}

@test "docs: the examples of mxpeople(1)" {
	check_examples mxpeople.1
}

@test "docs: the examples of mxrecord(5)" {
	check_examples mxrecord.5
}

@test "docs: mxtools(7) shows the example's alias file" {
	lay_out_examples
	displays mxtools.7 | grep -A "$(wc -l <aliases.tsv | tr -d ' ')" '^\$ cat aliases' >transcript
	replay transcript
}

@test "docs: each page has every option and field of its program" {
	for program in "${PROGRAMS[@]}"; do
		"$program" --complete | cut -f 1 | sort -u >names
		grep -qx -e --help names
		# These two take the fields of mxfields, which its page alone describes.
		if [[ $program == mxpick || $program == mxstat ]]; then
			marked_names mxfields.1 | grep -v '^-'
		fi >borrowed
		marked_names "$program.1" | sort -u - borrowed | comm -23 names - | sed "s/^/$program.1 lacks /"
	done >lacking
	same /dev/null <lacking
}

@test "docs: no page has an option that its program lacks" {
	for program in "${PROGRAMS[@]}"; do
		marked_names "$program.1" | grep -E '^--?[A-Za-z]' |
			comm -23 - <("$program" --complete | cut -f 1 | sort -u) | sed "s/^/$program lacks /"
	done >lacking
	same /dev/null <lacking
}

@test "docs: each page that the manual refers to exists" {
	sed -n 's/.*Xr \(mx[a-z]*\) \([1-9]\).*/\1.\2/p' "$ROOT"/man/* | sort -u | same <(ls "$ROOT/man")
}

@test "docs: the files that mxdevel(7) names exist, and it names each folder of the source" {
	grep -oE 'Pa (src|tests|\.ci)/[^ ]*' "$ROOT/man/mxdevel.7" | cut -c 4- | grep -v '[A-Z]' | sort -u >named
	cd "$ROOT"
	xargs ls -d <"$BATS_TEST_TMPDIR/named" | grep -E '^src/[a-z]*$' | same <(printf '%s\n' src/*)
}
