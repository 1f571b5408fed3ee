#include "record/operands.h"
#include "base/output.h"
#include "base/utf8.h"
#include "record/marks.h"

/* A container shows itself within this many lines, and this many bytes of them. */
enum { LINES_LOOKED_AT = 16, BYTES_LOOKED_AT = 64 << 10 };

enum content records_content(struct input *in)
{
	size_t offset = 0, length;
	struct slice line;

	do {
		length = input_line_length(in, offset, INPUT_ANY_LENGTH);
		line = slice_head(slice_from(input_window(in), offset), length);
		slice_eat(&line, S(UTF8_BOM));
		offset += length;
	} while (length && slice_blank(line));
	if (!length)
		return CONTENT_NONE;
	if (record_starts(line))
		return CONTENT_RECORDS;
	/* Rows with several columns are plain at once, so that they can stream. */
	if (slice_find_byte(line, '\t') == line.n || slice_starts(line, S("From")))
		for (int i = 1; i < LINES_LOOKED_AT && length && offset < BYTES_LOOKED_AT; i++)
			offset += length = input_line_length(in, offset, INPUT_ANY_LENGTH);
	line = slice_head(slice_ltrim(slice_head(input_window(in), offset)), BYTES_LOOKED_AT);
	return mark_opens_dump(line) ? CONTENT_DUMP : CONTENT_TABLE;
}

void records_open(struct records *records, struct cli *cli)
{
	cli_expect_files(cli);
	*records = (struct records){ .files = cli->operands, .count = cli->operand_count };
}

static void close_file(struct records *records)
{
	record_reader_free(&records->reader);
	input_close(&records->in);
	records->open = false;
}

/* Makes sure that a file with something in it is open. False if there is none left. */
static bool have_file(struct records *records)
{
	for (; !records->open && records->count; records->count--) {
		records->open = input_open(&records->in, *records->files++);
		if (!records->open)
			continue;
		records->reader = (struct record_reader){ .in = &records->in };
		records->content = records_content(&records->in);
		if (records->content == CONTENT_NONE)
			close_file(records);
		if (records->content != CONTENT_DUMP)
			continue;
		output_flush();
		msg_die_at((struct place){ records->in.name, 0 }, RAW_DUMP_MESSAGE);
	}
	return records->open;
}

bool records_are_table(struct records *records)
{
	return have_file(records) && records->content == CONTENT_TABLE;
}

bool records_next(struct records *records, struct record *rec)
{
	for (; have_file(records); close_file(records))
		if (record_next(&records->reader, rec))
			return true;
	return false;
}

bool records_next_line(struct records *records, struct slice *line)
{
	for (; have_file(records); close_file(records))
		if (input_line(&records->in, line))
			return true;
	return false;
}
