/* Records, which pass through unchanged. They end at the first line that is none, whole or torn. */
#include "base/output.h"
#include "record/read.h"
#include "split/containers.h"

/* The reader is given one line at a time, so that it takes nothing of a dump that follows. */
static void pass_line(struct splitter *splitter, struct record_reader *reader, struct slice line)
{
	struct record rec;

	reader->in->start = reader->in->buffer.n = 0;
	buf_add(&reader->in->buffer, line);
	while (record_next(reader, &rec)) {
		splitter->count++;
		splitter->records++;
		if (splitter->reporting)
			continue;
		buf_add(splitter->out, rec.line);
		buf_add_byte(splitter->out, '\n');
		output_commit();
	}
}

static bool is_record(struct slice line)
{
	slice_chop(&line, S("\n"));
	return record_starts(line) || record_is_torn(line);
}

static void pass_records(struct splitter *splitter, struct input *in)
{
	size_t limit = lines_record_limit(splitter->max_size), length;
	struct input one;
	struct record_reader reader = { .in = &one };

	input_from_text(&one, in->name, S(""));
	while ((length = input_line_length(in, 0, limit)) != 0) {
		struct slice line = slice_head(input_window(in), length);

		if (!is_record(line))
			break;
		one.lines = in->lines++;
		if (slice_rtrim(line).n > limit)
			msg_loss(input_place(in),
				 "a very long record was left out; raise --max-size");
		else
			pass_line(splitter, &reader, line);
		input_skip(in, length);
	}
	record_reader_free(&reader);
	input_close(&one);
}

bool records_read(struct dump *dump)
{
	if (dump_line(dump, 0)->whole.p[0] != RECORD_TAG[0] ||
	    !record_starts(lines_raw(&dump->lines)))
		return false;
	/* Records have no title. */
	dump->stray.text |= dump->stray.count > 0;
	pass_records(dump->splitter, dump_release(dump, "records"));
	return true;
}
