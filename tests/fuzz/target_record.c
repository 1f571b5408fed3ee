/* The record reader, and the mail that is no tracker's. The input is record lines. */
#include "events.h"
#include "record/operands.h"

static struct slice read_all(struct arena *arena, struct slice text, bool forgive_last)
{
	struct buf lines = { .arena = arena };
	struct input in;
	struct record_reader reader = { .in = &in, .forgive_last = forgive_last };

	input_from_text(&in, "-", text);
	records_content(&in);
	for (struct record rec; record_next(&reader, &rec);) {
		size_t start = lines.n;

		for (size_t i = 0; i < COLUMN_COUNT; i++) {
			buf_add(&lines, rec.column[i]);
			buf_add_byte(&lines, i == COLUMN_END ? '\n' : '\t');
		}
		promise(slice_eq(slice_first_line(slice_from(buf_slice(&lines), start)), rec.line),
			"a record's columns make up its line", rec.line);
		promise(!record_is_torn(rec.line), "a record that was read is whole", rec.line);
	}
	record_reader_free(&reader);
	input_close(&in);
	return buf_slice(&lines);
}

void fuzz(struct slice input, struct arena *arena)
{
	struct slice records = read_all(arena, input, false);

	check_records(records);
	promise(slice_eq(read_all(arena, input, true), records),
		"forgiving a torn last line loses no record", records);
	fuzz_events(records, arena, "mail");
}
