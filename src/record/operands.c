#include "record/operands.h"
#include "base/fd.h"
#include "base/output.h"
#include "base/utf8.h"
#include "record/marks.h"
#include <sys/stat.h>
#include <unistd.h>

/* A container shows itself within this many lines, and this many bytes of them. */
enum { LINES_LOOKED_AT = 16, BYTES_LOOKED_AT = 64 << 10 };

/* Gives the line at *offset of the window, with its end, and moves the offset behind it. */
static struct slice peek_line(struct input *in, size_t *offset)
{
	size_t length = input_line_length(in, *offset, INPUT_ANY_LENGTH);
	struct slice line = slice_head(slice_from(input_window(in), *offset), length);

	*offset += length;
	return line;
}

/* Rows with several columns are plain at once, so that they can stream. But a record that has
 * lost its start has columns too. */
static bool is_plain_row(struct slice line)
{
	return slice_find_byte(line, '\t') < line.n && !slice_starts(line, S("From")) &&
	       !slice_ends(slice_rtrim(line), S("\t."));
}

static bool is_dump(const struct input *in, size_t length)
{
	return mark_opens_dump(
		slice_head(slice_ltrim(slice_head(input_window(in), length)), BYTES_LOOKED_AT));
}

enum content records_content(struct input *in)
{
	size_t offset = 0, start;
	struct slice line;
	bool row;

	do {
		start = offset;
		line = peek_line(in, &offset);
		slice_eat(&line, S(UTF8_BOM));
	} while (offset > start && slice_blank(line));
	if (offset == start)
		return CONTENT_NONE;
	if (record_starts(line))
		return CONTENT_RECORDS;
	row = is_plain_row(line);
	if (row && is_dump(in, offset))
		return CONTENT_DUMP;
	if (row && lseek(in->fd, 0, SEEK_CUR) < 0)
		return CONTENT_TABLE;
	for (int i = 1; i < LINES_LOOKED_AT && line.n && (i == 1 || offset < BYTES_LOOKED_AT);
	     i++) {
		line = peek_line(in, &offset);
		if (record_starts(line))
			return CONTENT_RECORDS;
	}
	return !row && is_dump(in, offset) ? CONTENT_DUMP : CONTENT_TABLE;
}

/* An output that is still empty is harmless, as in "mxpick *.mx >all.mx", and is passed over. */
static void check_output(const char *name)
{
	struct stat output;

	if (!fd_is_file(STDOUT_FILENO, name))
		return;
	if (fstat(STDOUT_FILENO, &output) != 0 || output.st_size > 0)
		msg_die("%s: this is also the output; write to another file", name);
	msg_note("%s: this is also the output, and empty, so it is not read", name);
}

void records_open(struct records *records, struct cli *cli)
{
	cli_expect_files(cli);
	*records = (struct records){ .files = cli->operands, .count = cli->operand_count };
	for (size_t i = 0; i < records->count; i++)
		check_output(records->files[i]);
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
		const char *name = *records->files++;

		records->open = !fd_is_file(STDOUT_FILENO, name) && input_open(&records->in, name);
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
	for (; have_file(records); close_file(records)) {
		if (!input_line(&records->in, line))
			continue;
		if (record_starts(*line) && slice_ends(*line, S("\t.")))
			msg_loss(
				input_place(&records->in),
				"a record was taken for a plain row; remove the rows above the records");
		return true;
	}
	return false;
}
