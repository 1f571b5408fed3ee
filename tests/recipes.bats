#!/usr/bin/env bats
# Runs the recipes of mxrecipes(7), taken from the page. Each must print what the page shows.
load common
load manual

recipe() {
	displays mxrecipes.7 "$1" >"$1.transcript"
	replay "$1.transcript"
}

needs() {
	command -v "$1" >/dev/null || skip "$1 is not installed"
}

# stand_in NAME: standard input becomes that program.
stand_in() {
	{ echo '#!/bin/sh' && cat; } >"stand-ins/$1"
	chmod +x "stand-ins/$1"
}

# month 'Jan|Feb': the example's messages of those months.
month() {
	awk -v months="^($1)\$" '/^From / { wanted = $4 ~ months } wanted' "$DATA/example.mbox"
}

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	export HOME=$PWD PATH=$PWD/stand-ins:$PATH
	mkdir stand-ins site
	lay_out_examples
	# Serves the file in site/ that the end of the URL names. Only -f makes a missing one a failure.
	stand_in curl <<-'END'
		for url; do :; done
		file=${url##*[/=]}
		cat "$HOME/site/${file:-index.html}" 2>/dev/null && exit
		case $1 in -*f*) echo 'curl: (22) 404' >&2 && exit 22 ;; esac
	END
}

teardown() {
	[ -n "${CLUSTER-}" ] || return 0
	as_owner "$POSTGRES/pg_ctl" -D "$CLUSTER/data" -m immediate stop || true
	rm -rf "$CLUSTER"
}

@test "recipes: each one in the page is run here" {
	sed -n 's/^\.\\" recipe: //p' "$ROOT/man/mxrecipes.7" | sort >named
	grep -oE '^[[:space:]]+(recipe|displays mxrecipes.7) [a-z]+' "$BATS_TEST_FILENAME" |
		awk '{ print $NF }' | sort -u | same named
	awk '/^\.Sh/ { inside = $2 == "DESCRIPTION" }
		inside && /^\.Bd/ && last !~ /recipe: / { print "line " NR " has no name" }
		{ last = $0 }' "$ROOT/man/mxrecipes.7" | same /dev/null
}

@test "recipes: an anonymous event log" {
	recipe anonymous
}

@test "recipes: the file of records" {
	rm kelp.mx
	recipe records
	count "$(grep -c '^From ' example.mbox)" <kelp.mx
}

@test "recipes: a month of an Apache list" {
	month Mar >site/2024-03
	recipe apache
	same site/2024-03 <2024-03.mbox
}

@test "recipes: a pipermail archive" {
	month 'Jan|Feb|Mar' | gzip >site/2024q1.txt.gz
	month 'Apr|May|Jun' >site/2024-April.txt
	printf '<td><A href="%s">[ Text ]</a></td>\n' 2024-April.txt 2024q1/thread.html 2024q1.txt.gz \
		>site/index.html
	recipe pipermail
	printf '%s\n' archive/* | is archive/2024-April.txt archive/2024q1.txt.gz
}

@test "recipes: a mirrored tree" {
	load data/pages
	mkdir site/2020-March
	by_pipermail >site/2020-March/000001.html
	sent_mail | tee site/2020-March.txt | gzip >site/2020-March.txt.gz
	echo '<html><A href="2020-March/thread.html">[ Thread ]</a></html>' >site/index.html
	stand_in wget <<-'END'
		for url; do :; done
		mkdir -p "${url#*//}" && cp -R "$HOME/site/." "${url#*//}"
	END
	recipe mirror
}

@test "recipes: a public-inbox repository" {
	needs git
	git config --global user.name Tester
	git config --global user.email t@example.org
	git config --global "url.$PWD/site.insteadOf" https://inbox.example.org/kelp/0
	git init -q site
	month Mar | awk '/^From / { close(file); file = "mail" ++n; next } { print >file }'
	printf '%s\n' '' 'From a@example.org Tue Mar  3 10:00:00 2020' 'Subject: Pasted' >>mail1
	for mail in mail?; do
		cp "$mail" site/m
		git -C site add m
		git -C site commit -q -m "$mail"
	done
	git -C site mv m d
	git -C site commit -q -m 'A mail is withdrawn'
	recipe inbox
}

@test "recipes: the quarterly report" {
	recipe quarter
	export MX_ALIASES=aliases.tsv # as that recipe leaves it
	recipe newcomers
	recipe busiest
	recipe stale
	recipe unanswered
}

@test "recipes: a rescued history, and what it lacks" {
	recipe rescue
	count 36 <history.mx
	recipe missing
	recipe republish
	count 10 <issues.jsonl
	grep -l 'The harbour office uses chart datum' history.txt issues.jsonl dump/comments/* public/issues/* | count 4
}

@test "recipes: the tracker on a given day" {
	recipe day
}

@test "recipes: time in each status" {
	needs mlr
	recipe status
}

@test "recipes: a release's notes" {
	recipe release
}

@test "recipes: a chart of the backlog" {
	needs gnuplot
	recipe backlog
	grep -q 'open issues' backlog.svg
	grep -q '>2024-04<' backlog.svg
}

@test "recipes: my issues since last week" {
	recipe mine
}

@test "recipes: hand-offs between assignees" {
	recipe handoffs
}

@test "recipes: sprint carry-over" {
	recipe sprints
	recipe carried
}

@test "recipes: the pull requests of each issue" {
	recipe pulls
	recipe relayed
}

# The nightly script, in March 2024. What it mails is added to the file "sent".
set_up_nightly() {
	displays mxrecipes.7 nightly >job
	month Feb >site/2024-02
	month Mar >site/2024-03
	stand_in date <<<'echo 2024-03'
	stand_in mail <<-'END'
		[ ! -e "$HOME/mail-is-down" ] && cat >>"$HOME/sent"
	END
}

# The days of the events that were mailed.
days_sent() {
	awk '/^  2024-/ { print $1 }' sent | sort -u
}

@test "recipes: the nightly job mails what is new, once" {
	set_up_nightly
	month Mar | awk '/^From / { n++ } n < 2' >site/2024-03
	sh job 2>&1 | same /dev/null
	days_sent | is 2024-02-05 2024-02-12 2024-02-20 2024-03-04
	rm sent
	sh job 2>&1 | same /dev/null
	[ ! -e sent ]
	month Mar >site/2024-03
	sh job
	days_sent | is 2024-03-04 2024-03-05 2024-03-25
	grep -c '^  2024-' sent | is 4
	count 8 <kelp-seen.mx
}

@test "recipes: the nightly job loses nothing when delivery fails" {
	set_up_nightly
	touch mail-is-down
	run ! sh job
	same /dev/null <kelp-seen.mx
	rm mail-is-down
	sh job
	grep -c '^  2024-' sent | is 8
}

@test "recipes: the nightly job stops at a failed fetch or an error page" {
	set_up_nightly
	rm site/2024-03
	run -22 sh job
	echo '<!DOCTYPE html><html><body>Down for maintenance</body></html>' >site/2024-03
	run -1 sh job
	[[ $output == *HTML* ]]
	[ ! -e sent ]
	[ ! -s kelp-seen.mx ]
}

@test "recipes: the nightly job finds the month before, also an empty one" {
	set_up_nightly
	for months in 2023-12:2024-01 2024-07:2024-08 2024-09:2024-10; do
		rm -f site/* sent kelp-seen.mx
		month Feb >"site/${months%:*}"
		touch "site/${months#*:}"
		stand_in date <<<"echo ${months#*:}"
		sh job
		grep -c '^  2024-' sent | is 3
	done
}

# Exports the example, with three of its rows replaced by texts that readers of TSV get wrong.
# The file "texts" has those three, each with a newline behind it.
export_hard_texts() {
	local text
	head -n 32 kelp.mx >rest.mx
	for text in '"An open quote' "$(printf '%0300000d' 0)" $'=1\ta "tab", C:\\new\\0\nand Zoë'; do
		printf '%s\n' "$text" >>texts
		printf 'From: Tester <t@example.org>\nDate: 1 Jul 2024 10:00 +0000\nSubject: Hard\n\n%s\n' \
			"$text" | mxsplit
	done >kelp.mx
	cat rest.mx >>kelp.mx
	recipe export
}

@test "recipes: SQLite gets every row and text" {
	needs sqlite3
	sqlite3 :memory: "select '{}'->>'a'" >/dev/null 2>&1 || skip 'SQLite is older than 3.38'
	export_hard_texts
	recipe sqlite
	sqlite3 kelp.db "select text from events where actor = 'Tester'" | same texts
}

@test "recipes: Miller gets every row and text" {
	needs mlr
	export_hard_texts
	recipe miller
	# shellcheck disable=SC2016 # the dollars are Miller's
	mlr --ijsonl put -q '$actor == "Tester" { print $text }' events.jsonl | same texts
}

# PostgreSQL refuses to run as root.
as_owner() {
	if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

@test "recipes: PostgreSQL gets every row and text" {
	needs psql
	for POSTGRES in /usr/lib/postgresql/{1[5-9],[2-9][0-9]}/bin; do
		[ ! -x "$POSTGRES/initdb" ] || break
	done
	[ -x "$POSTGRES/initdb" ] || skip 'no PostgreSQL server, 15 or later, is installed'
	CLUSTER=$(as_owner mktemp -d /tmp/mxtools.XXXXXX) || skip 'cannot act as another user than root'
	unset "${!PG@}"
	export PGHOST=$CLUSTER PGUSER=tester PGDATABASE=postgres PGCLIENTENCODING=UTF8
	as_owner "$POSTGRES/initdb" -N -A trust -E UTF8 -U tester "$CLUSTER/data"
	as_owner "$POSTGRES/pg_ctl" -D "$CLUSTER/data" -l "$CLUSTER/log" \
		-o "-F -c listen_addresses= -k $CLUSTER" start 3>&-
	export_hard_texts
	recipe postgresql
	psql -Atc "select text from events where actor = 'Tester'" | same texts
}

# then_also RECIPE OLD NEW: runs its command again, with that part of it replaced.
then_also() {
	local command
	command=$(sed '$d; s/^\$ //' "$1.transcript")
	bash -c "${command/"$2"/"$3"}"
}

@test "recipes: pandas gets every row and text" {
	python3 -c 'import pandas' 2>/dev/null || skip 'pandas is not installed'
	export_hard_texts
	recipe pandas
	PYTHONUTF8=1 then_also pandas 'len(events)' '*events.text[:3], sep="\n"' | same texts
}

@test "recipes: R gets every row and text" {
	Rscript -e 'library(jsonlite)' 2>/dev/null || skip 'R or its jsonlite is not installed'
	export_hard_texts
	recipe r
	then_also r 'format(nrow(events))' 'head(events[["text"]], 3), useBytes = TRUE' | same texts
}

# Three lists that overlap.
lay_out_lists() {
	mkdir lists
	month 'Jan|Feb|Mar' >lists/dev.mbox
	month 'Mar|Apr' | gzip >lists/issues.mbox.gz
	month 'Apr|May|Jun' >lists/notifications.mbox
}

@test "recipes: many lists at once" {
	lay_out_lists
	recipe many
}

# Each host is a folder, and "ssh" runs its command there. It passes on only PATH, and like sshd sets
# SHELL, without which parallel runs nothing on a host.
set_up_hosts() {
	parallel --version 2>/dev/null | grep GNU >/dev/null || skip 'GNU parallel is not installed'
	needs rsync
	unset "${!PARALLEL@}" "${!RSYNC@}"
	lay_out_lists
	mkdir -p hosts/{one,two}.example.org
	export HOSTS=$PWD/hosts
	stand_in ssh <<-'END'
		cd "$HOSTS/$1" && shift || exit 255
		[ "$1" != -- ] || shift
		exec env -i HOME="$PWD" PATH="$PATH" SHELL=/bin/sh sh -c "$*"
	END
}

@test "recipes: several machines give the rows of one run" {
	set_up_hosts
	mkdir lists/pages
	month Jan >lists/pages/1.txt
	month Feb >lists/pages/2.txt
	recipe hosts
	mxsplit lists | mxdedupe --best | mxgroup key,state,events | sort | same issues.tsv
	printf '%s\n' shards/*/* | count 16
	find hosts -name '*.mx' -o -name '*.mbox*' | same /dev/null
}

@test "recipes: a list that a host cannot read is told, and the others are not lost" {
	set_up_hosts
	echo '%PDF-1.4' >lists/minutes.pdf
	displays mxrecipes.7 hosts | awk '!over; /:::/ { over = 1 }' >first-step
	run ! replay first-step
	[[ $output == *'mxsplit: lists/minutes.pdf'* ]]
	run -1 bash -e first-step.sh
	cat shards/*/* | mxdedupe | count 35
}
