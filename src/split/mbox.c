/* An mbox of any variant, and pipermail's text. It runs to the end of the input. */
#include "base/scan.h"
#include "base/text.h"
#include "base/utf8.h"
#include "mail/date.h"
#include "mail/header.h"
#include "split/containers.h"

#define FROM S("From ")
/* The date in the first line of every patch from git format-patch. */
#define PATCH_DATE S("Mon Sep 17 00:00:00 2001")

enum {
	SEPARATOR_SIZE = 1000, /* a longer line is none */
	END_SIZE = 4           /* the most that without_end takes off */
};

struct mbox {
	struct splitter *splitter;
	struct input *in;
	/* What a copy added to every line, as the first separator shows. */
	size_t indent;
	bool spaced; /* a blank line below it */
	/* The search of the window for the next separator. */
	size_t offset;
	bool quoted; /* it has passed a ">From " */
};

/* "ada@example.org", "-", "MAILER-DAEMON", "ada at example.org", "Ada <ada@example.org>" */
static bool is_envelope_sender(struct slice text)
{
	text = slice_trim(text);
	return !slice_has(text, S(" ")) || slice_last(text) == '>' || slice_has(text, S("@")) ||
	       pattern_match("%t at %w%$", text, NULL);
}

bool mbox_is_separator(struct slice line)
{
	size_t date;

	if (!slice_eat(&line, FROM) || line.n > SEPARATOR_SIZE)
		return false;
	date = mail_date_find(line);
	if (date == line.n)
		return slice_blank(line) || slice_eq(slice_trim(line), S("-"));
	return is_envelope_sender(slice_head(line, date));
}

/* The line at an offset of the window, without its LF; of a long one, only the start. */
static struct slice line_at(struct input *in, size_t offset)
{
	struct slice reach, line;

	do {
		reach = slice_head(slice_from(input_window(in), offset),
				   (size_t)SEPARATOR_SIZE * 2);
		line = slice_first_line(reach);
	} while (line.n == reach.n && reach.n < (size_t)SEPARATOR_SIZE * 2 && input_more(in));
	return slice_head(slice_from(input_window(in), offset), line.n);
}

/* The length of the separator at an offset, if a header follows it; else 0.
 * Mail that was stored twice has a second one, quoted. */
static size_t separator_length(const struct mbox *mbox, size_t offset)
{
	struct slice line = line_at(mbox->in, offset);
	size_t length = line.n + 1;
	/* A separator without a date says little. */
	bool sure = line.n > sizeof("From - ");

	if (!mbox_is_separator(line))
		return 0;
	line = line_at(mbox->in, offset + length);
	if (mbox->spaced && slice_blank(line)) {
		length += line.n + 1;
		line = line_at(mbox->in, offset + length);
	}
	if (slice_at(line, 0) == '>' && mbox_is_separator(slice_from(line, 1))) {
		length += line.n + 1;
		line = line_at(mbox->in, offset + length);
	}
	if (slice_blank(slice_head(line, mbox->indent)))
		line = slice_from(line, mbox->indent);
	return (sure ? header_name_length(line) > 0 : header_is_known(line)) ? length : 0;
}

/* A line's start; or the end of a word, where a file lacked its last newline; or a BOM. */
static bool may_precede_separator(const struct mbox *mbox, char c)
{
	return c == '\n' || is_alnum(c) || c == '.' || c == ')' || c == '-' || !is_ascii(c) ||
	       (mbox->indent && is_blank(c));
}

/* Searches on to the next separator, and gives its length. It gives 0 at the end of the input,
 * and when the search has passed `limit`. */
static size_t find_separator(struct mbox *mbox, size_t limit)
{
	while (mbox->offset <= limit) {
		struct slice window = input_window(mbox->in);
		struct slice fresh = slice_from(window, mbox->offset);
		size_t found = slice_find(fresh, FROM), length;
		char before;

		if (found == fresh.n) {
			mbox->offset += fresh.n < FROM.n ? 0 : fresh.n - (FROM.n - 1);
			if (mbox->offset > limit || input_more(mbox->in))
				continue;
			mbox->offset = input_window(mbox->in).n;
			break;
		}
		mbox->offset += found;
		before = window.p[mbox->offset - 1];
		mbox->quoted |= before == '>';
		if (may_precede_separator(mbox, before) &&
		    (length = separator_length(mbox, mbox->offset)) != 0)
			return length;
		mbox->offset++;
	}
	return 0;
}

static void skip(struct input *in, size_t n)
{
	in->lines += scan_count(input_window(in).p, n, '\n');
	input_skip(in, n);
}

/* With one ">" less in each line that starts with ">From ", ">>From " and so on. */
static struct slice unquote(struct decoder *decoder, struct slice raw)
{
	struct buf out = decoder_buf(decoder, raw.n);
	size_t copied = 0;

	for (size_t i = 0; (i += slice_find(slice_from(raw, i), S(">From "))) < raw.n; i++) {
		size_t start = i;

		while (start && raw.p[start - 1] == '>')
			start--;
		if (!start || raw.p[start - 1] == '\n') {
			buf_add(&out, slice_from(slice_head(raw, i), copied));
			copied = i + 1;
		}
	}
	buf_add(&out, slice_from(raw, copied));
	return buf_slice(&out);
}

/* An archive that does not know the time writes 1970. */
static struct date separator_date(struct slice line)
{
	struct date date = mail_date(slice_from(line, mail_date_find(line)));

	return date_parts(date.time).year <= 1970 ? (struct date){ 0 } : date;
}

/* Without every second line, which is blank. */
static struct slice unspace(struct decoder *decoder, struct slice raw)
{
	struct buf out = decoder_buf(decoder, raw.n);

	while (raw.n) {
		struct slice line = slice_head(raw, slice_find_byte(raw, '\n') + 1);

		buf_add(&out, line);
		raw = slice_from(raw, line.n);
		if (slice_blank(slice_first_line(raw)))
			slice_take_line(&raw);
	}
	return buf_slice(&out);
}

/* Without the blank line that the mbox puts below a message, or the next file's BOM. */
static struct slice without_end(struct slice raw)
{
	slice_chop(&raw, S(UTF8_BOM));
	raw.n -= slice_ends(raw, S("\n\n"));
	return raw;
}

/* The message as it was before it went into the mbox. */
static struct slice restore(const struct mbox *mbox, struct slice raw)
{
	struct decoder *decoder = &mbox->splitter->decoder;

	if (mbox->indent)
		raw = text_dedent(&decoder->arena, raw, mbox->indent);
	if (mbox->spaced)
		raw = unspace(decoder, raw);
	return without_end(mbox->quoted ? unquote(decoder, raw) : raw);
}

/* Writes the message that lies between the separator at the window's start and the search. */
static void write_message(const struct mbox *mbox, size_t separator, bool last)
{
	struct input *in = mbox->in;
	struct slice window = input_window(in);
	struct slice raw = slice_from(slice_head(window, mbox->offset), separator);
	struct message message = { .origin = { in->name, in->lines + 1 } };

	message.date = separator_date(slice_first_line(window));
	message.flags.truncated = last && in->failed;
	if (without_end(raw).n > mbox->splitter->max_size) {
		splitter_report_size(mbox->splitter, &message);
		raw.n = mbox->splitter->max_size;
	}
	raw_write(mbox->splitter, restore(mbox, raw), &message);
}

/* Takes the message below the separator that starts the window, however long it is.
 * Gives the length of the next separator, or 0 at the end. */
static size_t take_message(struct mbox *mbox, size_t separator)
{
	size_t next;

	mbox->offset = separator;
	mbox->quoted = false;
	next = find_separator(mbox, separator + mbox->splitter->max_size + END_SIZE);
	write_message(mbox, separator, !next);
	while (!next && mbox->offset < input_window(mbox->in).n) {
		skip(mbox->in, mbox->offset - 1);
		mbox->offset = 1;
		next = find_separator(mbox, SEPARATOR_SIZE);
	}
	skip(mbox->in, mbox->offset);
	return next;
}

/* A patch that a page's message quotes starts no mbox. */
bool mbox_read(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0);
	struct mbox mbox = { dump->splitter, .in = dump->lines.in };
	struct slice raw;
	size_t separator;

	if (!slice_starts(line->text, S("From")) ||
	    (dump->draft.page && slice_ends(line->text, PATCH_DATE)))
		return false;
	mbox.spaced = !dump->draft.page && dump_line(dump, 1)->blanks == 1;
	raw = lines_raw(&dump->lines);
	mbox.indent = dump->draft.page ? 0 : slice_run(raw, is_blank);
	separator = separator_length(&mbox, input_window(mbox.in).n - raw.n + mbox.indent);
	if (!separator)
		return false;
	input_skip(dump_release(dump), mbox.indent);
	while (separator)
		separator = take_message(&mbox, separator);
	return true;
}
