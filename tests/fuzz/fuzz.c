#include "fuzz.h"
#include "base/fd.h"
#include "base/hash.h"
#include "base/output.h"
#include "record/read.h"
#include "split/split.h"
#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Standard error as it was before -close_fd_mask silenced the programs' own messages. */
static int report_fd;
static struct slice context;

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the type. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	(void)argc;
	(void)argv;
	report_fd = dup(STDERR_FILENO);
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = { 0 };

	fuzz_context(S(""));
	fuzz((struct slice){ (const char *)data, size }, &arena);
	arena_free(&arena);
	output_buf()->n = 0;
	msg_finish();
	return 0;
}

void fuzz_context(struct slice text)
{
	context = text;
}

static void report(struct slice label, struct slice text)
{
	struct buf line = { 0 };

	buf_add(&line, label);
	for (size_t i = 0; i < text.n; i++) {
		unsigned char c = (unsigned char)text.p[i];

		if (c == '\t' || (c >= ' ' && c <= '~')) {
			buf_add_byte(&line, text.p[i]);
		} else {
			buf_add(&line, S("\\x"));
			buf_add_byte(&line, "0123456789abcdef"[c >> 4]);
			buf_add_byte(&line, "0123456789abcdef"[c & 15]);
		}
	}
	buf_add_byte(&line, '\n');
	fd_write(report_fd, buf_slice(&line));
	buf_free(&line);
}

void promise(bool kept, const char *what, struct slice text)
{
	if (kept)
		return;
	report(S("BROKEN PROMISE: "), slice_of(what));
	report(S("  by: "), text);
	if (context.n)
		report(S("  in: "), context);
	abort();
}

struct slice fuzz_copy(struct arena *arena, struct slice text)
{
	return text.n ? (struct slice){ memcpy(arena_alloc(arena, text.n), text.p, text.n), text.n }
		      : S("");
}

size_t fuzz_pick(struct slice text, size_t limit)
{
	return (size_t)(hash_text(0, text) % limit);
}

/* The length of the character beyond ASCII that starts the text; 0 if it is invalid or a control.
 * It does not use base/utf8, which is under test. */
static size_t wide_length(struct slice text)
{
	static const uint32_t least[] = { [2] = 0xa0, [3] = 0x800, [4] = 0x10000 };
	uint32_t code = (unsigned char)text.p[0];
	size_t n = code >= 0xf0 ? 4 : code >= 0xe0 ? 3 : 2;

	if (code < 0xc0 || code >= 0xf8 || text.n < n)
		return 0;
	code &= 0x7fu >> n;
	for (size_t i = 1; i < n; i++) {
		if ((text.p[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (text.p[i] & 0x3f);
	}
	return code >= least[n] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? n : 0;
}

void check_text(struct slice text, const char *allowed)
{
	for (size_t i = 0, n; i < text.n; i += n) {
		unsigned char c = (unsigned char)text.p[i];

		if (c >= 0x80)
			n = wide_length(slice_from(text, i));
		else
			n = (c >= ' ' && c <= '~') || (c && strchr(allowed, c));
		if (!n)
			promise(false, "text is valid UTF-8 without control characters", text);
	}
}

void check_rows(struct slice rows, size_t columns)
{
	check_text(rows, "\t\n");
	promise(!rows.n || slice_last(rows) == '\n', "the last row has its line end", rows);
	while (rows.n) {
		struct slice row = slice_take_line(&rows);
		size_t tabs = 0;

		for (size_t i = 0; i < row.n; i++)
			tabs += row.p[i] == '\t';
		promise(tabs + 1 == columns, "every row has the same number of columns", row);
	}
}

static void check_readable(struct slice records)
{
	struct input in;
	struct record_reader reader = { .in = &in };
	struct record rec;

	input_from_text(&in, "-", records);
	while (records.n) {
		struct slice line = slice_take_line(&records);

		promise(record_next(&reader, &rec) && slice_eq(rec.line, line),
			"a record is read as it was written", line);
	}
	record_reader_free(&reader);
	input_close(&in);
}

void check_records(struct slice records)
{
	struct arena arena = { 0 };

	if (!records.n)
		return;
	check_rows(records, COLUMN_COUNT);
	msg_finish();
	check_readable(records);
	promise(slice_eq(fuzz_split(&arena, records, SPLITTER_MAX_SIZE, SIZE_MAX), records),
		"records are unchanged when split again", records);
	promise(msg_finish() == 0, "records are read without a complaint", records);
	arena_free(&arena);
}

void check_date(struct date date)
{
	struct buf text = { 0 };
	struct date again;

	date_add(&text, date);
	again = date_parse(buf_slice(&text));
	promise(again.precision == date.precision &&
			(!date.precision || (again.time == date.time && again.utc == date.utc)),
		"a date survives writing and reading", buf_slice(&text));
	buf_free(&text);
}

struct portions {
	struct slice rest;
	size_t step;
};

static size_t fill_portion(struct input *in, char *to, size_t room)
{
	struct portions *portions = in->source;
	struct slice portion = slice_head(slice_head(portions->rest, portions->step), room);

	if (portion.n)
		memcpy(to, portion.p, portion.n);
	portions->rest = slice_from(portions->rest, portion.n);
	return portion.n;
}

struct slice fuzz_split(struct arena *arena, struct slice dump, size_t max_size, size_t step)
{
	struct portions portions = { dump, step };
	struct input in = { .name = "-", .fd = -1, .fill = fill_portion, .source = &portions };
	struct buf records = { .arena = arena };
	struct splitter splitter = { .out = &records, .max_size = max_size };

	split_input(&splitter, &in);
	splitter_free(&splitter);
	input_close(&in);
	return buf_slice(&records);
}
