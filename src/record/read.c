#include "record/read.h"
#include "base/scan.h"
#include "base/utf8.h"

enum { STAMP_DIGITS = STAMP_TIME_DIGITS + STAMP_POSITION_DIGITS };

/* "mx2\t" gives 2; anything that is no tag gives 0. */
static uint64_t version_of(struct slice line)
{
	uint64_t version = 0;

	if (!slice_eat(&line, S("mx")) || !slice_take_number(&line, &version))
		return 0;
	return slice_at(line, 0) == '\t' ? version : 0;
}

/* Whether the text agrees with a tag and a stamp, for as long as it goes on. */
static bool may_open(struct slice text)
{
	struct slice tag = S(RECORD_TAG "\t");
	struct slice stamp = slice_head(slice_from(text, tag.n), STAMP_DIGITS);

	return slice_starts(tag, slice_head(text, tag.n)) &&
	       scan_digits(stamp.p, stamp.n) == stamp.n &&
	       (text.n <= tag.n + STAMP_DIGITS || text.p[tag.n + STAMP_DIGITS] == '\t');
}

bool record_starts(struct slice line)
{
	uint64_t version = version_of(line);

	return version > 1 || (version == 1 && is_digit(slice_at(line, sizeof(RECORD_TAG))));
}

/* Splits the record that starts the text into its columns. The text may go on only with another
 * record. *others is as scan_tabs sets it. */
static bool parse(struct slice text, struct record *rec, unsigned *others)
{
	size_t tabs[COLUMN_END], start = 0;

	if (!may_open(text) || scan_tabs(text.p, text.n, tabs, COLUMN_END, others) < COLUMN_END)
		return false;
	for (size_t column = 0; column < COLUMN_END; start = tabs[column++] + 1)
		rec->column[column] = (struct slice){ text.p + start, tabs[column] - start };
	rec->column[COLUMN_END] = slice_head(slice_from(text, start), 1);
	rec->line = slice_head(text, start + 1);
	rec->escaped = *others & SCAN_BACKSLASH;
	return slice_at(text, start) == '.' &&
	       (start + 1 == text.n || may_open(slice_from(text, start + 1)));
}

void record_reopen(struct slice line, struct record *rec)
{
	unsigned others = 0;

	parse(line, rec, &others);
}

bool record_is_torn(struct slice line)
{
	struct record rec;
	unsigned others = 0;

	return line.n && may_open(line) && !parse(line, &rec, &others);
}

static void repair(struct record_reader *reader, struct record *rec)
{
	struct buf *out = &reader->repaired;

	out->n = 0;
	for (struct slice rest = rec->line; rest.n;) {
		utf8_add_repaired(out, slice_take(&rest, '\r'));
		if (rest.n)
			buf_add(out, S("\\n"));
	}
	record_reopen(buf_slice(out), rec);
}

/* What is left of a bad line from the whole record that ends it, if there is one. */
static struct slice record_behind(struct slice line)
{
	size_t tabs = 0, i = line.n;

	while (i && tabs < COLUMN_END)
		tabs += line.p[--i] == '\t';
	if (tabs < COLUMN_END || i < sizeof(RECORD_TAG))
		return S("");
	line = slice_from(line, i - (sizeof(RECORD_TAG) - 1));
	return may_open(line) && !record_is_torn(line) ? line : S("");
}

static void report(struct record_reader *reader, struct slice line)
{
	struct place place = input_place(reader->in);
	bool torn = version_of(line) == 1 || may_open(line) || reader->rest.n;

	reader->strangers += !torn;
	if (version_of(line) > 1)
		msg_loss(place, "a record of a later version (%.*s) was left out; upgrade mxtools",
			 (int)slice_find_byte(line, '\t'), line.p);
	else if (torn)
		msg_loss(place, "a torn record was left out; run mxsplit on its dump again");
	else
		msg_loss(place, "a line that is no record was left out; records come from mxsplit");
}

bool record_next(struct record_reader *reader, struct record *rec)
{
	struct slice line = reader->rest;

	for (; line.n || input_line(reader->in, &line); line = reader->rest) {
		unsigned others = 0;

		if (parse(line, rec, &others)) {
			reader->rest = slice_from(line, rec->line.n);
			if (others & SCAN_UNPRINTABLE &&
			    (!utf8_is_clean(rec->line) ||
			     slice_find_byte(rec->line, '\r') < rec->line.n))
				repair(reader, rec);
			return true;
		}
		reader->rest = record_behind(line);
		if (slice_blank(line))
			continue;
		if (reader->forgive_last && !reader->rest.n && record_is_torn(line)) {
			/* Looking ahead ends the life of `line`. */
			if (!input_peek(reader->in, 1).n) {
				reader->forgiven = line.n;
				return false;
			}
			line = S(RECORD_TAG);
		}
		report(reader, line);
	}
	return false;
}

void record_reader_free(struct record_reader *reader)
{
	buf_free(&reader->repaired);
}
