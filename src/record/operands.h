/* record/operands.h: the records, or the plain rows, of a program's file operands.
 * A file that cannot be read is reported and passed over. A raw dump is exit 2, and so is a
 * file that standard output adds to. */
#ifndef MX_RECORD_OPERANDS_H
#define MX_RECORD_OPERANDS_H
#include "base/cli.h"
#include "record/read.h"

#define RAW_DUMP_MESSAGE "this is a raw dump, not records; run it through mxsplit first"

enum content { CONTENT_NONE, CONTENT_RECORDS, CONTENT_DUMP, CONTENT_TABLE };

struct records {
	const char *const *files;
	size_t count;
	bool open;
	enum content content;
	struct input in;
	struct record_reader reader;
};

/* What an input holds, going by its first lines; stray ones may stand above records. It takes
 * nothing from it. */
enum content records_content(struct input *in);

/* Reads the operands that are left, or standard input. */
void records_open(struct records *records, struct cli *cli);

/* Whether the first file that is not empty holds a table. */
bool records_are_table(struct records *records);

/* The next record, or line. It lasts until the next call. At the end all is freed.
 * A line that is a record is given too, but reported. */
bool records_next(struct records *records, struct record *rec);
bool records_next_line(struct records *records, struct slice *line);

#endif
