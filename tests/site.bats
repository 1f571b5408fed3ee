#!/usr/bin/env bats
# mxsite: what the pages hold. How they look takes a browser, which these tests do without.
load common

# mail SUBJECT [DAY]: a Bugzilla mail from Ada Quill. Its body is standard input.
mail() {
	printf '%s\n' 'From list@example.org Tue Mar  3 10:00:00 2020' 'From: bugzilla-daemon@bugs.example.org' \
		"Subject: $1" "Date: ${2:-3} Mar 2020 10:00:00 +0000" 'X-Bugzilla-Type: changed' \
		'X-Bugzilla-Who: ada@example.org' 'Content-Type: text/plain; charset=utf-8' ''
	cat
	printf '\n-- \nYou are receiving this mail because:\nYou are on the CC list for the bug.\n\n'
}

# comment BUG NUMBER LINE...: the title is $TITLE.
comment() {
	printf '%s\n' "https://bugs.example.org/show_bug.cgi?id=$1" '' \
		"--- Comment #$2 from Ada Quill <ada@example.org> ---" "${@:3}" |
		mail "[Bug $1] ${TITLE:-Tide table is off}" "$2" | mxsplit
}

# texts PAGE: what stands within its texts, with the hashes left out of links.
texts() {
	sed -n '/^<div class="text">/,/^<\/div>/p' "$1" | grep -v '^</\{0,1\}div' | sed -E 's/-[0-9a-f]{12}\.html/.html/g'
}

# shown LINE...: a comment of bug 41 as its page has it. Bugs 7 and 345 have pages too.
shown() {
	{ comment 41 1 "$@" && TITLE=Other comment 7 1 Text. && TITLE=Other comment 345 1 Text.; } | mxsite site
	texts site/issues/*-41-*
}

wiki_page() {
	printf '%s\n' "Title: $1" 'Author: Ada Quill Mar 03, 2020' 'Last Changed by: Ada Quill Mar 03, 2020' \
		'Recent Changes' 'Time Editor' 'Mar 03, 2020 10:00 Ada Quill' | mxsplit
}

@test "site: text from mail is never markup, and only http and https are links" {
	TITLE='</title><script>x</script> "$" &amp;' shown '<img src=x onerror=y> & "so"' 'javascript:y() data:text/html,x' \
		'See (https://example.org/a_(b)?c=1&d="e), or HTTP://example.org/z.' |
		is '<p>&lt;img src=x onerror=y&gt; &amp; &quot;so&quot;' 'javascript:y() data:text/html,x' \
			'See (<a href="https://example.org/a_(b)?c=1&amp;d=" rel="nofollow">https://example.org/a_(b)?c=1&amp;d=</a>&quot;e), or <a href="HTTP://example.org/z" rel="nofollow">HTTP://example.org/z</a>.</p>'
	grep -rh '<script' --include='*.html' site | is '<script src="site.js"></script>'
	grep -qF '>&lt;/title&gt;&lt;script&gt;x&lt;/script&gt; &quot;$&quot; &amp;amp;</a>' site/index.html
}

@test "site: every page has a policy, and every local link leads to a file and an anchor" {
	mxsplit "$DATA/example.mbox" | mxsite site
	for page in site/index.html site/issues/*; do
		grep -q "Content-Security-Policy\" content=\"default-src 'none'" "$page"
		grep -oE ' (href|src)="[^"]*' "$page" | cut -d '"' -f 2 | grep -v '^https\{0,1\}://' >links
		while IFS='#' read -r file anchor; do
			if [ "$file" ]; then [ -f "${page%/*}/$file" ]; else grep -q "id=\"$anchor\"" "$page"; fi
		done <links
	done
	grep -c '^<tr' site/index.html | same <(mxsplit "$DATA/example.mbox" | mxgroup key | wc -l | tr -d ' ')
}

@test "site: the style sheet, script and icon are those of the source" {
	mxsite site </dev/null
	for file in site.css site.js site.svg; do cmp "$ROOT/src/report/$file" "site/$file"; done
	grep -q 'There are no issues' site/index.html
}

@test "site: logs, fences and quotations are set apart, and keep every character" {
	shown '> Is it late?' 'It fails:' '    at Tide.run(Tide.java:12)' '' '    at Main.go(Main.java:3)' '' 'So I ran' \
		'{code:sh}' 'make' '' 'make test' '{code}' 'in vain.' |
		is '<blockquote>&gt; Is it late?</blockquote>' '<p>It fails:</p>' '<pre>    at Tide.run(Tide.java:12)' '' \
			'    at Main.go(Main.java:3)</pre>' '<p>So I ran</p>' '<pre><span class="fence">{code:sh}</span>' make '' \
			'make test' '<span class="fence">{code}</span></pre>' '<p>in vain.</p>'
}

@test "site: issues link to each other, and not by any number" {
	shown 'Like bug 7 and #345,' 'not step #41, comment #345, 345 or bug 8.' 'https://bugs.example.org/show_bug.cgi?id=7#c1' |
		is '<p>Like bug <a href="bugs.example.org-7.html" title="Other">7</a> and <a href="bugs.example.org-345.html" title="Other">#345</a>,' \
			'not step #41, comment #345, 345 or bug 8.' \
			'<a href="bugs.example.org-7.html#comment-1" title="Other">https://bugs.example.org/show_bug.cgi?id=7#c1</a></p>'
	grep -q 'id="comment-1"' site/issues/*-7-*
	grep -q '<dt>Mentioned in</dt><dd><a [^>]*>#41</a> Tide table is off' site/issues/*-7-*
}

@test "site: addresses are masked, also in disguise" {
	shown 'Ask bo@reed.example, <bo at reed.museum>, bo(at)reed.org or bo AT reed DOT org,' 'cc: bo at reed.de' \
		'请问bo@bücher.example好吗 bo@reed.exa…' 'https://example.org/?who=bo%40reed.org&x mailto:bo@reed.org' |
		is '<p>Ask bo@…, &lt;bo at …&gt;, bo(at)… or bo AT …,' 'cc: bo at …' '请问bo@…好吗 bo@…' \
			'https://example.org/?who=bo%40…&amp;x mailto:bo@…</p>'
}

@test "site: addresses are masked behind an escape or markup, and with any brackets" {
	shown 'ada\@example.org *ada*@example.org {{ada}}@example.org' 'ada <at> example <dot> org, ada{at}example.org.' |
		is '<p>ada\@… *ada*@… {{ada}}@…' 'ada &lt;at&gt; …, ada{at}….</p>'
}

@test "site: addresses are masked with a space on one side, or with hyphens" {
	shown 'ada @example.org, ada@ example.org or ada-at-example.org' |
		is '<p>ada @…, ada@ … or ada-at-…</p>'
	text='Thanks @bo.reed, see one-at-a-time.html and use @org.kelp.Test.'
	shown "$text" | is "<p>$text</p>"
}

@test "site: what only resembles an address stays" {
	text='Tide@1a2b in kelp@1.2.3, by @bo.reed: look at example.org. Fails at setup.py or at org.kelp.io(Tide.java).'
	shown "$text" | is "<p>$text</p>"
}

@test "site: no address is anywhere in the folder, unless it is asked for" {
	{
		TITLE='Mail to bo@secret.org fails' comment 41 1 'From cy@secret.org.'
		printf '%s\n' 'https://bugs.example.org/show_bug.cgi?id=41' '' 'di@secret.org changed:' '' \
			'           What    |Removed                     |Added' \
			'----------------------------------------------------------------------------' \
			'           Assignee|ed@secret.org               |flo@secret.org' | mail '[Bug 41] Mail to bo@secret.org fails' 2 | mxsplit
		wiki_page 'Ask gus@secret.org'
	} >in
	mxsite site in
	run -1 grep -r -i secret site
	grep -q '<del>ed@…</del> &rarr; <ins>flo@…</ins>' site/issues/*-41-*
	grep -q '<b>Ada Quill</b> commented' site/issues/*-41-*
	mxsite --addresses site in
	grep -rhoE '[a-z]+@secret.org' site | sort -u | cut -d @ -f 1 | paste -s -d ' ' - | is 'bo cy di ed flo gus'
}

@test "site: keys that are much alike get files of their own, whatever else is there" {
	for title in 'Tide table' 'tide table' 'Tide/table' '../Tide table' 潮 汐 a@one.org a@two.org; do wiki_page "$title"; done >in
	mxsite all in
	find all/issues -type f | tr '[:upper:]' '[:lower:]' | sort -u | count 8
	tail -n 1 in | mxsite one
	page=$(ls one/issues)
	[ -f "all/issues/$page" ]
}

@test "site: what is missing or cut is said" {
	{ comment 41 2 Text. && comment 41 5 Text.; } | mxsite site
	grep -q 'Missing from the archive:</b> the mail that opened this issue; 3 comments\.' site/issues/*
	mxsplit "$DATA/example-page.txt" | mxsite site
	grep -q 'Cut short: the archive has only the start' site/issues/*
}

@test "site: a moved issue says where it went, and the new one where it came from" {
	# shellcheck source=tests/data/notices.bash
	. "$DATA/notices.bash"
	{
		jira 2021-03-01 Ines HOB-9 Created
		record 2021-03-02 'Ines (Jira)' '[jira] [Moved] (OVEN-3) Oven runs cold' \
			"$(jira_text Ines OVEN-3 Updated 'Key: OVEN-3  (was: HOB-9)' | sed 's/updated/moved HOB-9 to/')"
		mxsplit "$TESTS/cases/gitlab/a-moved-issue-names-its-new-key/mbox"
	} | mxsite site
	grep -q 'Moved to <a href="OVEN-3.html">' site/issues/HOB-9.html
	grep -q 'Moved from</dt><dd><a href="HOB-9.html">' site/issues/OVEN-3.html
	grep -q 'Moved to gitlab.example.org/bakery/attic#4<' site/issues/gitlab*
}

@test "site: a comment that was deleted is not published" {
	mxsplit "$TESTS/cases/jira/a-deleted-comment-is-the-old-value/mbox" >in
	mxfields old in | grep 'Try '
	mxsite site in
	grep -q 'deleted a comment' site/issues/*
	run -1 grep -r 'Try ' site
}

@test "site: the chart has the numbers of mxstat" {
	for events in 300 9000; do
		"${MX_TOOLS:-$ROOT/.build/default/tools}/generate" --events $events --small mbox | mxsplit | mxpick key!= >in
		mxsite site in
		sed -nE 's/.*<title>(.*): (.*) opened, (.*) closed, (.*) open<.*/\1 \2 \3 \4/p' site/index.html | tr -d , >drawn
		[ "$(wc -l <drawn)" -gt 1 ]
		mxstat "$(sed -n 's/.*<h2>Issues by \([a-z]*\).*/\1/p' site/index.html)" opened,closed,open in | tr '\t' ' ' | same drawn
	done
}

@test "site: the title and aliases are used, and the order of records changes no byte" {
	mxsplit "$DATA/example.mbox" >in
	mxsite --title 'Kelp <& co>' --aliases "$DATA/aliases.tsv" one in
	sort -r in | mxsite --title 'Kelp <& co>' --aliases "$DATA/aliases.tsv" two
	diff -r one two
	grep -q '<h1>Kelp &lt;&amp; co&gt;</h1>' one/index.html
	grep -q '<b>Ben Dulse</b>' one/issues/example-kelp-11-*
}

@test "site: a later run drops stale pages, and a stranger's folder or none is refused" {
	comment 41 1 Text. | mxsite site
	echo kelp.example.org >site/CNAME
	comment 7 1 Text. | mxsite site
	find site -type f -name '*-41-*' | count 0
	is kelp.example.org <site/CNAME
	run -2 mxsite site no-such-file
	run -2 mxsite site </dev/null
	[ "$output" = 'mxsite: no issue was read, so site is left as it was' ]
	grep -q 'Tide table' site/index.html
	mkdir mine
	echo precious >mine/index.html
	run -2 mxsite mine /dev/null
	is precious <mine/index.html
	run -2 mxsite
	[ "$output" = "mxsite: name the folder to write into, as in 'mxsite public'" ]
}

@test "site: time does not run away on text that is all marks" {
	for mark in 'a@' 'a at a dot ' 'http://a(' '#1 ' 'KELP-1 ' $'{{{\n' $'a:\n\n  b\n'; do
		comment 41 1 "$(yes "$mark" | head -n 40000 | if [[ $mark == *$'\n' ]]; then cat; else tr -d '\n'; fi || true)"
	done >in
	timeout 60 mxsite site in
	grep -c '<article' site/issues/* | is 7
}
