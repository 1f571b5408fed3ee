/* An mbox of any variant, and pipermail's text. It runs to the end of the input. */
#include "base/scan.h"
#include "base/text.h"
#include "base/utf8.h"
#include "mail/date.h"
#include "mail/header.h"
#include "split/containers.h"
#include "split/raw.h"

#define FROM S("From ")
/* The date in the first line of every patch from git format-patch. */
#define PATCH_DATE S("Mon Sep 17 00:00:00 2001")

enum {
	SEPARATOR_SIZE = 1000, /* a longer line is none */
	HEADER_LINES = 1000,   /* so many are looked at below a separator that is in doubt */
	END_SIZE = 4           /* the most that without_end takes off */
};

struct mbox {
	struct splitter *splitter;
	struct input *in;
	/* What a copy added to every line, as the first separator shows. */
	size_t indent;
	bool spaced;  /* a blank line below it */
	bool patches; /* the first separator is that of a patch, so later ones count */
	bool tight;   /* an entry had no blank line below it, so that tells nothing */
	/* The search of the window for the next separator. */
	size_t offset;
	bool quoted;    /* it has passed a ">From " */
	size_t senders; /* and so many lines that start with "From:" */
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

bool mbox_is_patch_line(struct slice line)
{
	return slice_starts(line, FROM) && slice_ends(slice_rtrim(line), PATCH_DATE);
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

/* A line of the header at an offset, without what a copy added. Moves the offset past it. */
static struct slice take_header_line(const struct mbox *mbox, size_t *offset)
{
	size_t start = *offset;
	struct slice line = line_at(mbox->in, start);
	size_t length = line.n;

	*offset += length + 1;
	if (mbox->spaced && slice_blank(line = line_at(mbox->in, *offset)))
		*offset += line.n + 1;
	line = slice_head(slice_from(input_window(mbox->in), start), length);
	return slice_blank(slice_head(line, mbox->indent)) ? slice_from(line, mbox->indent) : line;
}

struct survey {
	bool from, date, id, patch;
};

/* What the header at an offset has. The rest of a line that is too long to look at counts as a
 * fold. */
static struct survey survey_header(const struct mbox *mbox, size_t offset)
{
	struct survey survey = { 0 };
	bool long_line = false;

	for (int i = 0; i < HEADER_LINES; i++) {
		struct slice line = take_header_line(mbox, &offset);

		if (!long_line &&
		    (slice_blank(line) || !(is_blank(line.p[0]) || header_name_length(line))))
			break;
		survey.from |= slice_istarts(line, S("From:"));
		survey.date |= slice_istarts(line, S("Date:"));
		survey.id |= slice_istarts(line, S("Message-ID:"));
		survey.patch |= slice_istarts(line, S("Subject:")) && slice_has(line, S("PATCH"));
		long_line = line.n > SEPARATOR_SIZE;
	}
	return survey;
}

/* What a line that starts with "From " is by its own look. */
enum shape {
	SHAPE_NONE,
	SHAPE_LOOSE, /* with any sender, and perhaps no date */
	SHAPE_EMPTY, /* with neither */
	SHAPE_PATCH,
	SHAPE_USUAL
};

static enum shape shape_of(struct slice line)
{
	if (mbox_is_patch_line(line))
		return SHAPE_PATCH;
	if (mbox_is_separator(line))
		return line.n > sizeof("From - ") ? SHAPE_USUAL : SHAPE_EMPTY;
	/* "From the archive:" announces what was pasted below it. */
	return slice_starts(line, FROM) && line.n <= SEPARATOR_SIZE &&
			       slice_last(slice_rtrim(line)) != ':' && !header_name_length(line)
		       ? SHAPE_LOOSE
		       : SHAPE_NONE;
}

/* The length of the separator at an offset, if the header below it confirms it; else 0. One that is
 * `glued` to the text before it needs a usual shape. Mail that was stored twice has a second one,
 * quoted. */
static size_t separator_length(const struct mbox *mbox, size_t offset, bool glued)
{
	enum shape shape = shape_of(line_at(mbox->in, offset));
	size_t header = offset, below;
	struct survey survey;
	struct slice line;

	if (!shape || (glued && (shape == SHAPE_LOOSE || (shape == SHAPE_PATCH && !mbox->patches))))
		return 0;
	take_header_line(mbox, &header);
	below = header;
	line = take_header_line(mbox, &below);
	if (slice_at(line, 0) == '>' && mbox_is_separator(slice_from(line, 1))) {
		header = below;
		line = take_header_line(mbox, &below);
	}
	if (shape == SHAPE_EMPTY ? !header_is_known(line)
				 : !header_name_length(line) || line.p[0] == '-')
		return 0;
	if (shape == SHAPE_USUAL || shape == SHAPE_EMPTY || (shape == SHAPE_PATCH && mbox->patches))
		return header - offset;
	survey = survey_header(mbox, header);
	if (shape == SHAPE_PATCH ? survey.patch && !survey.id
				 : !survey.from || !(survey.date || survey.id))
		return 0;
	return header - offset;
}

/* The end of a word or a BOM, where a file lacked its last newline; but not the mark of a diff. */
static bool may_be_glued(struct slice before)
{
	char c = slice_last(before);

	if (c == '-')
		return !slice_ends(before, S("\n-"));
	return is_alnum(c) || c == '.' || c == ')' || !is_ascii(c);
}

/* The length of the separator at the search's offset; else 0. */
static size_t check_separator(struct mbox *mbox)
{
	struct slice before = slice_head(input_window(mbox->in), mbox->offset);
	char c = slice_last(before);
	struct slice word = slice_from(input_window(mbox->in), mbox->offset);

	mbox->senders += c == '\n' && slice_starts(word, S("From:"));
	if (!slice_starts(word, FROM))
		return 0;
	mbox->quoted |= c == '>';
	if (c == '\n' || slice_ends(before, S("\n" UTF8_BOM)) ||
	    (mbox->indent && slice_at(before, before.n - mbox->indent - 1) == '\n' && is_blank(c)))
		return separator_length(mbox, mbox->offset, false);
	return may_be_glued(before) || (mbox->indent && is_blank(c))
		       ? separator_length(mbox, mbox->offset, true)
		       : 0;
}

/* Searches on to the next separator, and gives its length. It gives 0 at the end of the input,
 * and when the search has passed `limit`. */
static size_t find_separator(struct mbox *mbox, size_t limit)
{
	while (mbox->offset <= limit) {
		struct slice window = input_window(mbox->in);
		struct slice fresh = slice_from(window, mbox->offset);
		size_t found = scan_pair(fresh.p, fresh.n - (fresh.n > 0), 'F', 'm', 3), length;

		if (found + FROM.n > fresh.n) {
			mbox->offset += fresh.n < FROM.n ? 0 : fresh.n - (FROM.n - 1);
			if (mbox->offset > limit || input_more(mbox->in))
				continue;
			mbox->offset = input_window(mbox->in).n;
			break;
		}
		mbox->offset += found;
		if ((length = check_separator(mbox)) != 0)
			return length;
		mbox->offset++;
	}
	return 0;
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
	return mbox->quoted ? unquote(decoder, raw) : raw;
}

/* Writes the message that lies between the separator at the window's start and the search. */
static void write_message(struct mbox *mbox, size_t separator, bool last)
{
	struct input *in = mbox->in;
	struct slice window = input_window(in);
	struct slice text = slice_from(slice_head(window, mbox->offset), separator);
	struct raw raw = { .origin = { in->name, in->lines + 1 }, .lines_above = 1 };

	raw.separator = slice_first_line(window);
	raw.truncated = last && in->failed;
	if (without_end(text).n > mbox->splitter->max_size) {
		splitter_report_size(mbox->splitter, raw.origin);
		raw.truncated = true;
		text.n = mbox->splitter->max_size;
	}
	text = restore(mbox, text);
	raw.text = without_end(text);
	/* A file that was joined in between hardly ends with the blank line of an mbox. */
	raw.bounded = !last && (raw.text.n < text.n || mbox->tight);
	raw.one_sender = mbox->senders == 1;
	mbox->tight |= raw.text.n == text.n;
	raw_write(mbox->splitter, &raw);
}

/* Takes the message below the separator that starts the window, however long it is.
 * Gives the length of the next separator, or 0 at the end. */
static size_t take_message(struct mbox *mbox, size_t separator)
{
	size_t next;

	mbox->offset = separator;
	mbox->quoted = false;
	mbox->senders = 0;
	next = find_separator(mbox, separator + mbox->splitter->max_size + END_SIZE);
	write_message(mbox, separator, !next);
	while (!next && mbox->offset < input_window(mbox->in).n) {
		splitter_skip(mbox->in, mbox->offset - 1);
		mbox->offset = 1;
		next = find_separator(mbox, SEPARATOR_SIZE);
	}
	splitter_skip(mbox->in, mbox->offset);
	return next;
}

/* A patch that a page's message quotes starts no mbox. */
bool mbox_read(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0);
	struct mbox mbox = { dump->splitter, .in = dump->lines.in };
	struct slice raw;
	size_t separator;

	if (!slice_starts(line->text, S("From")))
		return false;
	mbox.patches = mbox_is_patch_line(line->text);
	if (dump->draft.page && mbox.patches)
		return false;
	mbox.spaced = !dump->draft.page && dump_line(dump, 1)->blanks == 1;
	raw = lines_raw(&dump->lines);
	mbox.indent = dump->draft.page ? 0 : slice_run(raw, is_blank);
	separator = separator_length(&mbox, input_window(mbox.in).n - raw.n + mbox.indent, false);
	if (!separator)
		return false;
	input_skip(dump_release(dump, "mbox"), mbox.indent);
	while (separator)
		separator = take_message(&mbox, separator);
	return true;
}
