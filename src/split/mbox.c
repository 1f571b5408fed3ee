/* An mbox of any variant, and pipermail's text. It runs to the end of the input. */
#include "base/scan.h"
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

/* A search of the window for the next separator. */
struct search {
	size_t offset; /* where it stands */
	bool quoted;   /* it has passed a ">From " */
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
		reach = slice_head(slice_from(input_window(in), offset), SEPARATOR_SIZE * 2);
		line = slice_first_line(reach);
	} while (line.n == reach.n && reach.n < SEPARATOR_SIZE * 2 && input_more(in));
	return slice_head(slice_from(input_window(in), offset), line.n);
}

/* The length of the separator at an offset, if a header follows it; else 0.
 * Mail that was stored twice has a second one, quoted. */
static size_t separator_length(struct input *in, size_t offset)
{
	struct slice line = line_at(in, offset);
	size_t length = line.n + 1;

	if (!mbox_is_separator(line))
		return 0;
	line = line_at(in, offset + length);
	if (slice_at(line, 0) == '>' && mbox_is_separator(slice_from(line, 1))) {
		length += line.n + 1;
		line = line_at(in, offset + length);
	}
	return header_name_length(line) ? length : 0;
}

/* A line's start; or the end of a word, where a file lacked its last newline; or a BOM. */
static bool may_precede_separator(char c)
{
	return c == '\n' || is_alnum(c) || c == '.' || c == ')' || c == '-' || !is_ascii(c);
}

/* Searches on to the next separator, and gives its length. It gives 0 at the end of the input,
 * and when the search has passed `limit`. */
static size_t find_separator(struct input *in, struct search *search, size_t limit)
{
	while (search->offset <= limit) {
		struct slice window = input_window(in), fresh = slice_from(window, search->offset);
		size_t found = slice_find(fresh, FROM), length;
		char before;

		if (found == fresh.n) {
			search->offset += fresh.n < FROM.n ? 0 : fresh.n - (FROM.n - 1);
			if (search->offset > limit || input_more(in))
				continue;
			search->offset = input_window(in).n;
			break;
		}
		search->offset += found;
		before = search->offset ? window.p[search->offset - 1] : '\n';
		search->quoted |= before == '>';
		if (may_precede_separator(before) &&
		    (length = separator_length(in, search->offset)) != 0)
			return length;
		search->offset++;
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

/* Without the blank line that the mbox puts below a message, or the next file's BOM. */
static struct slice without_end(struct slice raw)
{
	slice_chop(&raw, S(UTF8_BOM));
	raw.n -= slice_ends(raw, S("\n\n"));
	return raw;
}

/* Writes the message below the separator that starts the window, and skips it.
 * Gives the length of the next separator, or 0 at the end. */
static size_t read_message(struct splitter *splitter, struct input *in, size_t separator)
{
	struct message message = { .origin = { in->name, in->lines + 1 } };
	struct search search = { .offset = separator };
	size_t next = find_separator(in, &search, separator + splitter->max_size + END_SIZE);
	struct slice window = input_window(in);
	struct slice raw = without_end(slice_from(slice_head(window, search.offset), separator));

	message.date = separator_date(slice_first_line(window));
	message.flags.truncated = !next && in->failed;
	if (search.quoted && raw.n > splitter->max_size) {
		splitter_report_size(splitter, &message);
		raw.n = splitter->max_size;
	}
	letter_write(splitter, search.quoted ? unquote(&splitter->decoder, raw) : raw, &message);
	while (!next && search.offset < input_window(in).n) {
		skip(in, search.offset - 1);
		search.offset = 1;
		next = find_separator(in, &search, SEPARATOR_SIZE);
	}
	skip(in, search.offset);
	return next;
}

/* A patch that a page's message quotes starts no mbox. */
bool mbox_read(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0);
	struct input *in = dump->lines.in;
	struct slice raw;
	size_t separator;

	if (!slice_starts(line->whole, FROM) ||
	    (dump->draft.page && slice_ends(line->text, PATCH_DATE)))
		return false;
	raw = lines_raw(&dump->lines);
	slice_eat(&raw, S(UTF8_BOM));
	separator = separator_length(in, input_window(in).n - raw.n);
	if (!separator)
		return false;
	for (dump_release(dump); separator;)
		separator = read_message(dump->splitter, in, separator);
	return true;
}
