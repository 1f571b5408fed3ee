/* Raw messages without an mbox's separators: one alone, as in an .eml file or a Maildir; several
 * that were joined; or several that each stand below the same line, as in the logs of LISTSERV.
 * The last runs to the end of the input, unless an mbox follows. */
#include "mail/mail.h"
#include "split/containers.h"
#include "split/raw.h"
#include "split/search.h"

enum { LISTSERV_RULE = 73, RULE_SIZE = 200, FIRST_LOOK = 64 << 10 };

/* What the lines from one to the next blank one are. */
struct survey {
	size_t server_fields, writer_fields;
	bool from, date, subject, id;
	bool ragged; /* as on a page: the text has no blank line above it, or the fields have */
};

struct series {
	struct splitter *splitter;
	struct input *in;
	struct buf rule; /* the line above each message, if there is one */
	bool bounded;    /* by that line, which has come again, or by a Maildir */
	bool joined;     /* a message was found in the text of the one before it */
	bool unclosed;   /* one was a multipart that is never closed */
};

/* Where a message ends in the window, and where the next one starts; 0 for none. */
struct parting {
	size_t end, next;
};

static struct survey survey_header(struct dump *dump, size_t first)
{
	struct survey survey = { 0 };

	for (size_t i = first; !survey.ragged; i++) {
		const struct line *line = dump_line(dump, i);

		if (!line->text.n || (i > first && line->blanks)) {
			survey.ragged = survey.writer_fields == 1 && header_is_writers(line->text);
			break;
		}
		survey.server_fields += header_is_servers(line->whole);
		survey.writer_fields += header_is_writers(line->whole);
		survey.from |= slice_istarts(line->whole, S("From:"));
		survey.date |= slice_istarts(line->whole, S("Date:"));
		survey.subject |= slice_istarts(line->whole, S("Subject:"));
		survey.id |= slice_istarts(line->whole, S("Message-ID:"));
		survey.ragged = !is_blank(line->whole.p[0]) && !header_name_length(line->whole);
	}
	return survey;
}

/* Below a title, only the fields of a server tell mail from a page. */
static bool opens_mail(struct dump *dump)
{
	struct slice line = dump_line(dump, 0)->whole;
	struct survey survey;

	if ((dump->known && !dump->at_start) || !header_name_length(line) || rawview_opens(line))
		return false;
	if (!dump->at_start && !header_is_known(line))
		return false;
	survey = survey_header(dump, 0);
	if (survey.server_fields)
		return dump->at_start || !survey.ragged;
	return dump->at_start && !survey.ragged && (survey.writer_fields >= 2 || survey.subject);
}

static bool is_equals_sign(char c)
{
	return c == '=';
}

static bool is_listserv_rule(struct slice line)
{
	return line.n == LISTSERV_RULE && slice_run(line, is_equals_sign) == line.n;
}

/* LISTSERV's rule above a header; or, above all else, any line that is no title, such as
 * "#! rnews 1204" or "Message 1:", directly above a header that no page would show. */
static bool opens_series(struct dump *dump)
{
	struct slice rule = dump_line(dump, 0)->text;
	bool listserv = is_listserv_rule(rule);
	struct survey survey;

	if (listserv ? !dump_between_messages(dump)
		     : dump->known || dump->below_site || rule.n > RULE_SIZE ||
			       (is_alnum(rule.p[0]) && slice_last(rule) != ':') || rule.p[0] == '[')
		return false;
	if (dump_line(dump, 1)->blanks || !header_name_length(dump_line(dump, 1)->whole))
		return false;
	survey = survey_header(dump, 1);
	return !survey.ragged &&
	       (listserv ? survey.date || survey.from
			 : survey.server_fields || (survey.from && survey.date && survey.id));
}

static struct parting find_rule(const struct series *series, struct slice text)
{
	for (struct slice rest = text; rest.n;) {
		size_t end = text.n - rest.n;
		struct header header;

		if (!is_same_rule(slice_take_line(&rest), buf_slice(&series->rule)))
			continue;
		header_read(rest, &header, NULL, NULL);
		if (header.value[HEADER_FROM].n &&
		    (header.value[HEADER_DATE].n || header.value[HEADER_MESSAGE_ID].n))
			return (struct parting){ end, text.n - rest.n };
		rest = header.body;
	}
	return (struct parting){ 0 };
}

/* A multipart that is open at the end of what was read may be closed further on. Once that hope
 * has failed, it is not worth reading ahead for again. */
static struct parting find_joined(struct series *series, struct slice text, bool all)
{
	struct decoder *decoder = &series->splitter->decoder;
	struct message message = { 0 };
	struct host host = { &message, .joined = series->joined, .only_mail = true };
	struct header header;
	struct mime_end end;
	struct leftover next;
	size_t at;

	mail_read_header(decoder, text, &header, &message);
	end = mime_end(decoder, &header);
	next = leftover_find(&host, &end);
	at = next.sure && (all || !end.in_part || series->unclosed) &&
			     (end.behind_parts || !digest_is_named(&message))
		     ? text.n - next.text.n
		     : 0;
	series->unclosed |= at && end.in_part;
	arena_reset(&decoder->arena);
	return (struct parting){ at, at };
}

/* Looks at ever more of the input, so that little more than one message is held. */
static struct parting find_parting(struct series *series, bool by_rule)
{
	size_t most = series->splitter->max_size + FIRST_LOOK;

	for (size_t size = FIRST_LOOK;; size = size < most / 2 ? size * 2 : most) {
		struct slice text = slice_head(input_peek(series->in, size), size);
		bool all = text.n < size || size == most;
		struct parting parting;

		if (text.n == size)
			text.n = slice_line_start(text, text.n);
		parting = by_rule ? find_rule(series, text) : find_joined(series, text, all);
		if (parting.next || all)
			return parting;
	}
}

/* Passes the rest of a message that was too long, up to the next rule if there are such. */
static bool pass_rest(struct series *series)
{
	struct input *in = series->in;

	for (;;) {
		struct slice text = slice_head(input_peek(in, FIRST_LOOK), FIRST_LOOK);
		size_t next = series->bounded && series->rule.n ? find_rule(series, text).next : 0;

		splitter_skip(in, next ? next : text.n < FIRST_LOOK ? text.n : text.n / 2);
		if (next || text.n < FIRST_LOOK)
			return next;
	}
}

/* Without the separating bytes that stand in its last line alone. */
static struct slice without_separator(struct slice text)
{
	struct slice above = text;

	slice_chop(&above, S("\n"));
	if (!above.n || !is_separating(slice_last(above)))
		return text;
	while (above.n && is_separating(slice_last(above)))
		above.n--;
	return slice_last(above) == '\n' ? above : text;
}

/* Takes the message that starts the window. False if no other follows. */
static bool take_message(struct series *series)
{
	struct splitter *splitter = series->splitter;
	struct input *in = series->in;
	struct raw raw = { .origin = { in->name, in->lines + 1 } };
	struct parting parting =
		series->rule.n ? find_parting(series, true) : (struct parting){ 0 };

	series->bounded |= parting.next > 0;
	if (!series->bounded) {
		series->rule.n = 0;
		parting = find_parting(series, false);
		series->joined |= parting.next > 0;
	}
	raw.text = parting.next ? without_separator(slice_head(input_window(in), parting.end))
				: slice_head(input_peek(in, splitter->max_size + 1),
					     splitter->max_size + 1);
	raw.truncated = !parting.next && in->failed && raw.text.n == input_window(in).n;
	raw.bounded = splitter->in_maildir || (parting.next && series->rule.n);
	raw_write(splitter, &raw);
	if (!parting.next)
		return pass_rest(series);
	splitter_skip(in, parting.next);
	return header_name_length(input_window(in));
}

bool eml_read(struct dump *dump)
{
	struct series series = { dump->splitter, .bounded = dump->splitter->in_maildir };
	const char *name = "eml";

	if (opens_series(dump)) {
		buf_add(&series.rule, dump_line(dump, 0)->text);
		lines_drop(&dump->lines, 1);
		if (is_listserv_rule(buf_slice(&series.rule))) {
			series.bounded = true;
			name = "listserv";
		}
	} else if (!opens_mail(dump)) {
		return false;
	}
	series.in = dump_release(dump, name);
	while (take_message(&series))
		continue;
	buf_free(&series.rule);
	return true;
}
