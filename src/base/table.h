/* base/table.h: the one writer of tables: TSV, JSON Lines, CSV, Markdown or aligned columns. */
#ifndef MX_BASE_TABLE_H
#define MX_BASE_TABLE_H
#include "base/cli.h"
#include "base/pretty.h"

enum table_format { TABLE_TSV, TABLE_JSON, TABLE_CSV, TABLE_MARKDOWN, TABLE_PRETTY };

/* Set the first five, and zero the rest. */
struct table {
	const struct choice *columns;
	size_t count;
	bool for_reading;          /* align it on a terminal, unasked */
	const struct choice *bars; /* the column to draw when it is aligned, or NULL */
	const char
		*spare; /* "a,b": the columns to leave out, in turn, where it is cramped; or NULL */

	enum table_format format;
	bool header_due;
	size_t next; /* the column of the next cell */
	struct pretty pretty;
};

extern const struct cli_option table_options[];

/* Chooses the format. Two formats at once are exit 2. Nothing is written yet. */
void table_open(struct table *table, const struct cli *cli);

/* Adds the next cell to standard output; a row ends with its last column. Any bytes are safe.
 * A cell of a column of numbers holds a number or nothing. */
void table_cell(struct table *table, struct slice value);

/* Writes what was held back: aligned columns, or the header of a table without rows. */
void table_close(struct table *table);

#endif
