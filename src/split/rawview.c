/* The raw view of mod_mbox, copied from a browser: header and body on one line, and what stood
 * in angle brackets perhaps gone.
 *
 *	Return-Path: Date: Tue, 3 Mar 2020 10:00:00 +0000 From: "Ada" Subject: Tides ... BODY */
#include "mail/mail.h"
#include "split/containers.h"

/* No field's value is longer, and a flattened header has at least so many fields. */
enum { VALUE_SIZE = 2000, LEAST_FIELDS = 4, SEPARATOR_WORDS = 9 };

static bool starts_field(struct slice text)
{
	return is_upper(slice_at(text, 0)) && header_is_known(text);
}

static struct slice next_word(struct slice text)
{
	slice_take_word(&text);
	return slice_ltrim(text);
}

/* The line from its first field on. A separator may stand before that. */
static struct slice from_first_field(struct slice line)
{
	for (int i = slice_starts(line, S("From ")) ? SEPARATOR_WORDS : 0; i && !starts_field(line);
	     i--)
		line = next_word(line);
	return starts_field(line) ? line : S("");
}

/* Takes a field. It ends at the next one, where its form does, or where a notification opens.
 * If nothing marks its end, only its name is taken, so that no text is lost. */
static struct slice take_field(struct slice *rest, bool seek_body)
{
	struct slice start = *rest, word = next_word(start);
	struct match match;

	*rest = word;
	if (sign_match(SIGN_CLOSED_FIELD, start, &match) &&
	    slice_last(slice_before(start, match.rest)) != ';') {
		*rest = slice_ltrim(match.rest);
		return slice_before(start, match.rest);
	}
	for (; word.n && start.n - word.n < VALUE_SIZE; word = next_word(word)) {
		if (starts_field(word) ||
		    (seek_body && word.n < rest->n && mark_sure_opening(word))) {
			*rest = word;
			break;
		}
	}
	return slice_head(start, start.n - rest->n);
}

bool rawview_opens(struct slice line)
{
	struct slice rest = from_first_field(line);
	bool from = false, date = false;
	size_t count = 0;

	for (; starts_field(rest) && !(from && date && count >= LEAST_FIELDS); count++) {
		struct slice field = take_field(&rest, false);

		from |= slice_istarts(field, S("From:"));
		date |= slice_istarts(field, S("Date:"));
	}
	return from && date && count >= LEAST_FIELDS;
}

/* A notification may open with a name, which would also match from any word before it. So the
 * body is sought only in the last field. */
static struct slice take_header(struct decoder *decoder, struct slice *rest)
{
	struct buf out = { .arena = &decoder->arena };

	while (starts_field(*rest)) {
		struct slice start = *rest, field = take_field(rest, false);

		if (!starts_field(*rest) || slice_has(field, S("://"))) {
			*rest = start;
			field = take_field(rest, true);
		}
		buf_add_item(&out, S("\n"), field);
	}
	return buf_slice(&out);
}

bool rawview_read(struct dump *dump)
{
	struct decoder *decoder = &dump->splitter->decoder;
	struct slice line = dump_line(dump, 0)->text, rest;
	struct message *message;
	struct header header;

	if (!rawview_opens(line))
		return false;
	message = dump_begin(dump, PAGE_SINGLE);
	rest = from_first_field(line);
	mail_read_header(decoder, take_header(decoder, &rest), &header, message);
	if (rest.n)
		lines_part(&dump->lines, line.n - rest.n);
	lines_drop(&dump->lines, 1);
	if (rest.n)
		dump_take_text(dump);
	return true;
}
