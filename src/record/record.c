#include "record/record.h"

static const struct slice layout_names[] = {
	[LAYOUT_MAIL] = SLICE("mail"),
	[LAYOUT_PAGE] = SLICE("page"),
	[LAYOUT_FLAT] = SLICE("flat"),
	[LAYOUT_WIKI] = SLICE("wiki"),
};

struct slice record_layout_name(enum layout layout)
{
	return layout_names[layout];
}

enum layout record_layout(const struct record *rec)
{
	for (size_t i = 0; i < COUNT(layout_names); i++)
		if (slice_eq(rec->column[COLUMN_LAYOUT], layout_names[i]))
			return (enum layout)i;
	return LAYOUT_PAGE;
}

struct record_flags record_flags(const struct record *rec)
{
	struct record_flags flags = { 0 };

	for (struct slice rest = rec->column[COLUMN_FLAGS]; rest.n;) {
		struct slice flag = slice_take(&rest, ' ');

		flags.html |= slice_eq(flag, S("html"));
		flags.truncated |= slice_eq(flag, S("truncated"));
		flags.whole |= slice_eq(flag, S("whole"));
		if (slice_eat(&flag, S("again=")))
			slice_take_number(&flag, &flags.again);
		else if (slice_eat(&flag, S("only=")))
			flags.only = flag;
	}
	return flags;
}

void record_add_only(struct buf *out, const struct record *rec, struct slice offsets)
{
	struct slice flags = rec->column[COLUMN_FLAGS];

	buf_add(out, slice_before(rec->line, flags));
	for (struct slice rest = flags; rest.n;) {
		struct slice flag = slice_take(&rest, ' ');

		if (flag.n && !slice_starts(flag, S("only="))) {
			buf_add(out, flag);
			buf_add_byte(out, ' ');
		}
	}
	buf_add(out, S("only="));
	buf_add(out, offsets);
	buf_add(out, slice_after(rec->line, flags));
}

static uint64_t number_of(struct slice digits)
{
	uint64_t number = 0;

	slice_take_number(&digits, &number);
	return number;
}

uint64_t record_stamp_time(const struct record *rec)
{
	return number_of(slice_head(rec->column[COLUMN_STAMP], STAMP_TIME_DIGITS));
}

uint64_t record_stamp_position(const struct record *rec)
{
	return number_of(slice_from(rec->column[COLUMN_STAMP], STAMP_TIME_DIGITS));
}
