# shellcheck shell=bash
# Whole containers of every kind, known to mxsplit or not. Each as_KIND function takes a tag and a
# day of March 2020, and prints messages whose subjects hold that tag and a letter: "t7a", "t7b".

# mail_header SUBJECT DAY [FIELD]...
mail_header() {
	printf '%s\n' 'From: Ada Quill <ada@example.org>' "Date: $2 Mar 2020 10:00:00 +0000" "Subject: $1" \
		"Message-ID: <$1@example.org>" "${@:3}" ''
}

mail() {
	mail_header "$@"
	echo 'High at noon.'
}

# below_each LINE TAG DAY: two mails, each below that line.
below_each() {
	local letter
	for letter in a b; do
		printf '%s\n' "$1"
		mail "$2$letter" "$3"
		echo
	done
}

# flat_entry KEY
flat_entry() {
	echo "[ https://issues.example.org/jira/browse/$1?page=all ] Ada Quill updated $1: - Status: Done" \
		'(was: Open) -- This message was sent by Atlassian Jira (v8.3.4#803005)'
}

as_eml() { mail "$1a" "$2"; }
as_mbox() { below_each 'From ada@example.org Tue Mar  3 10:00:00 2020' "$@"; }
as_pipermail() { below_each 'From ada en example.org  Tue Mar  3 10:00:00 2020' "$@"; }
as_listserv() { below_each "$(printf '%073d' 0 | tr 0 =)" "$@"; }
as_rnews() { below_each '#! rnews 160' "$@"; }
as_numbered() { below_each 'Next message' "$@"; }
as_mmdf() { below_each $'\1\1\1\1' "$@"; }
as_records() { as_mbox "$@" | mxsplit; }

as_multipart() {
	mail_header "$1a" "$2" 'Content-Type: multipart/alternative; boundary=b'
	printf '%s\n' --b '' 'High at noon.' --b 'Content-Type: text/html' '' '<p>High at noon.' --b--
}

as_base64() {
	mail_header "$1a" "$2" 'Content-Transfer-Encoding: base64'
	echo SGlnaCBhdCBub29uLgo=
}

as_emlx() {
	printf '%-10d\n' "$(mail "$1a" "$2" | wc -c)"
	mail "$1a" "$2"
	printf '%s\n' '<?xml version="1.0" encoding="UTF-8"?>' '<plist version="1.0">' '<dict/>' '</plist>'
}

as_mime_digest() {
	mail_header 'Kelp Digest, Vol 3' 28 'Content-Type: multipart/digest; boundary=d'
	below_each $'--d\n' "$@"
	echo --d--
}

as_plain_digest() {
	local rule=------------------------------
	mail_header 'Kelp Digest, Vol 3' 28
	printf '%s\n' "Today's Topics:" '' "$rule$rule----------" '' 'Message: 1'
	mail "$1a" "$2"
	printf '%s\n' '' $rule '' 'Message: 2'
	mail "$1b" "$2"
	printf '%s\n' '' $rule '' 'End of Kelp Digest, Vol 3' '*************************'
}

as_dated_list() {
	local letter
	for letter in a b; do
		printf '%s\n' "[jira] [Updated] (KELP-7) $1$letter" "2020-03-$2 Thread Ada Quill (Jira)"
		flat_entry KELP-7
	done
}

as_undated_list() {
	as_dated_list "$@" | grep -v '^2020'
}

as_thread_page() {
	printf '%s\n' "Posted to dev@example.org by Ada Quill <ad...@example.org> on 2020/03/$2 10:00:00 UTC" \
		"$1a" 'High at noon.' "Re: $1b" 'Posted by Bo Reed <bo...@example.org>.' 'Low at six.'
}

as_message_page() {
	printf '%s\n' "[Kelp-dev] $1a" 'Ada Quill ada at example.org' "Tue Mar $2 10:00:00 UTC 2020" \
		'Messages sorted by: [ date ] [ thread ]' '' 'High at noon.' '' \
		'More information about the Kelp-dev mailing list'
}

as_wiki_page() {
	printf '%s\n' "Title: $1a" "Author: Ada Quill Mar $2, 2020" 'Recent Changes'
}

as_json() {
	printf '{"subject": "%s", "body": "High at noon."}\n' "$1a"
}

as_html() {
	printf '%s\n' '<!DOCTYPE html>' "<html><title>$1a</title>" '<pre>High at noon.</pre></html>'
}
