/* public-inbox. A message page is the mail as text in one pre element. A thread's page has an
 * entry for each message:
 *
 *	* SUBJECT
 *	From: Ada Quill @ 2020-03-03  9:55 UTC (permalink / raw)
 *
 *	BODY
 *	^ permalink raw reply */
#include "html/html.h"
#include "split/web/saved.h"

/* Without the links that stand for MIME parts, each of which has a blank line on either side. */
static struct slice read_body(struct shown *shown, struct slice html)
{
	struct slice rest = html_message(shown->arena, html, true, NULL);
	struct buf out = { .arena = shown->arena };
	bool below_link = false;

	buf_reserve(&out, rest.n + 1);
	while (rest.n) {
		struct slice line = slice_take_line(&rest);
		bool link = slice_ends(line, S(" --]")) &&
			    pattern_match_any(
				    PATTERNS("[-- Attachment #", "[-- Type: ", "[-- Warning: "),
				    line, NULL);

		if (link && (slice_ends(buf_slice(&out), S("\n\n")) || out.n == 1))
			out.n--;
		if (!link && (line.n || !below_link)) {
			buf_add(&out, line);
			buf_add_byte(&out, '\n');
		}
		below_link = link;
	}
	return buf_slice(&out);
}

size_t inbox_read_message(struct saved *page, struct slice text, size_t mark)
{
	struct shown shown = shown_begin(page, text);
	struct slice rest = slice_from(text, mark), mail, head;

	/* A further message with the same id stands below a warning. */
	if (slice_starts(rest, S("<pre>")))
		marker_take(&rest, "</pre>", NULL);
	marker_take(&rest, ">", NULL);
	mail = marker_take(&rest, "</pre>", &shown.closed);
	for (head = html_message(shown.arena, marker_take(&mail, "\n\n", NULL), true, NULL);
	     head.n;) {
		struct slice line = slice_take_line(&head);

		slice_chop(&line, S("[thread overview]"));
		slice_chop(&line, S(" (raw)"));
		buf_add(&shown.header, line);
		buf_add_byte(&shown.header, '\n');
	}
	shown.message.body = read_body(&shown, mail);
	shown_write(&shown);
	return text.n - rest.n;
}

/* "../../ID/", to which wget may have added a name. */
static struct slice id_in(struct shown *shown, struct slice link)
{
	slice_chop(&link, S("index.html"));
	slice_chop(&link, S("/"));
	if (slice_has(link, S("/")))
		link = slice_behind_last(link, S("/"));
	return shown_unquote(shown, shown_line(shown, link));
}

size_t inbox_read_entry(struct saved *page, struct slice text, size_t mark)
{
	struct slice above = slice_head(text, mark), rest = slice_from(text, mark), body;
	struct slice entry = slice_behind_last(above, S(">*</a> "));
	struct slice byline = slice_behind_last(above, S("\nFrom: "));
	struct slice date = slice_behind_last(byline, S(" @ "));
	struct shown shown = shown_begin(page, entry);

	page->thread = true;
	shown_add(&shown, S("Subject"),
		  shown_line(&shown, marker_pick(entry, PATTERNS("<b>", "</b>"))));
	shown_add(&shown, S("From"),
		  shown_line(&shown, slice_head(byline, slice_rfind(byline, S(" @ ")))));
	shown_add(&shown, S("Date"), slice_take(&date, '('));
	shown_add_id(&shown, S("Message-ID"), id_in(&shown, slice_behind_last(date, S("\""))));
	marker_take(&rest, "\n\n", NULL);
	body = marker_take(&rest, ">^</a> ", &shown.closed);
	if (shown.closed)
		body.n = slice_rfind(body, S("\n<a"));
	shown.message.body = read_body(&shown, body);
	shown_write(&shown);
	return text.n - rest.n;
}
