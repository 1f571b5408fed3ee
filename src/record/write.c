#include "record/write.h"
#include "base/tsv.h"

static void add_stamp(struct buf *out, const struct message *message)
{
	struct date date = message->date.precision ? message->date : message->sorts_at;
	uint64_t digits = 0;

	if (date.precision) {
		struct civil c = date_parts(date.time);
		const int parts[] = { c.year, c.month, c.day, c.hour, c.minute, c.second };

#pragma GCC unroll 8
		for (size_t i = 0; i < COUNT(parts); i++)
			digits = digits * 100 + (uint64_t)parts[i];
	}
	buf_add_number(out, digits, STAMP_TIME_DIGITS);
	buf_add_number(out, message->position, STAMP_POSITION_DIGITS);
}

static void add_flags(struct buf *out, struct record_flags flags)
{
	size_t start = out->n;

	if (flags.html)
		buf_add(out, S("html "));
	if (flags.truncated)
		buf_add(out, S("truncated "));
	if (flags.whole)
		buf_add(out, S("whole "));
	if (flags.again) {
		buf_add(out, S("again="));
		buf_add_number(out, flags.again, 1);
	} else if (out->n > start) {
		out->n--;
	}
}

void record_add(struct buf *out, const struct message *message)
{
	const struct slice texts[] = { message->id,      message->list,    message->name,
				       message->address, message->subject, message->headers,
				       message->body };

	buf_add(out, S(RECORD_TAG "\t"));
	add_stamp(out, message);
	buf_add_byte(out, '\t');
	date_add(out, message->date);
	buf_add_byte(out, '\t');
	tsv_add(out, slice_of(message->origin.file));
	buf_add_byte(out, ':');
	buf_add_number(out, message->origin.line, 1);
	buf_add_byte(out, '\t');
	buf_add(out, record_layout_name(message->layout));
	buf_add_byte(out, '\t');
	add_flags(out, message->flags);
#pragma GCC unroll 8
	for (size_t i = 0; i < COUNT(texts); i++) {
		buf_add_byte(out, '\t');
		if (texts[i].n)
			tsv_add(out, texts[i]);
	}
	buf_add(out, S("\t.\n"));
}
