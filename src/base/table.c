#include "base/table.h"
#include "base/json.h"
#include "base/msg.h"
#include "base/output.h"
#include "base/tsv.h"
#include "base/utf8.h"
#include "base/width.h"
#include <unistd.h>

const struct cli_option table_options[] = {
	{ "header", 'H', NULL, "begin with a line of column names" },
	{ "tsv", 0, NULL, "write TSV, also on a terminal" },
	{ "json", 0, NULL, "write JSON Lines" },
	{ "csv", 0, NULL, "write CSV that is safe to open in a spreadsheet" },
	{ "markdown", 0, NULL, "write a Markdown table" },
	{ "pretty", 0, NULL, "align the columns under a header" },
	{ 0 },
};

static const struct format {
	const char *option;
	struct slice row_start, separator, row_end;
} formats[] = {
	[TABLE_TSV] = { .option = "tsv" },
	[TABLE_JSON] = { "json", SLICE("{"), SLICE(","), SLICE("}\n") },
	[TABLE_CSV] = { "csv", SLICE(""), SLICE(","), SLICE("\r\n") },
	[TABLE_MARKDOWN] = { "markdown", SLICE("| "), SLICE(" | "), SLICE(" |\n") },
	[TABLE_PRETTY] = { .option = "pretty" },
};

void table_open(struct table *table, const struct cli *cli)
{
	const char *chosen = NULL;

	table->format = table->for_reading && isatty(STDOUT_FILENO) ? TABLE_PRETTY : TABLE_TSV;
	for (size_t i = 0; i < COUNT(formats); i++) {
		if (!cli_has(cli, formats[i].option))
			continue;
		if (chosen)
			msg_die("--%s and --%s exclude each other", chosen, formats[i].option);
		chosen = formats[i].option;
		table->format = (enum table_format)i;
	}
	table->header_due = table->format == TABLE_CSV || table->format == TABLE_MARKDOWN ||
			    (table->format == TABLE_TSV && cli_has(cli, "header"));
}

static void add_json(struct buf *out, const struct choice *column, struct slice value)
{
	json_add_string(out, column->name);
	buf_add_byte(out, ':');
	if (column->kind == VALUE_NUMBER)
		buf_add(out, value.n ? value : S("null"));
	else
		json_add_string(out, value);
}

/* A spreadsheet runs a cell that starts with one of these, even behind white space. */
static bool is_formula(struct slice text)
{
	char first = slice_at(slice_ltrim(text), 0);

	return first == '=' || first == '+' || first == '-' || first == '@';
}

static void add_csv(struct buf *out, struct slice text, bool only_column)
{
	/* A row of one empty cell would be a blank line, which readers skip. */
	bool quoted = only_column && !text.n;

	for (size_t i = 0; i < text.n; i++)
		quoted |= text.p[i] == ',' || text.p[i] == '"' || text.p[i] == '\n' ||
			  text.p[i] == '\r';
	if (quoted)
		buf_add_byte(out, '"');
	if (is_formula(text))
		buf_add_byte(out, '\'');
	for (size_t i; (i = slice_find_byte(text, '"')) < text.n; text = slice_from(text, i + 1)) {
		utf8_add_repaired(out, slice_head(text, i));
		buf_add(out, S("\"\""));
	}
	utf8_add_repaired(out, text);
	if (quoted)
		buf_add_byte(out, '"');
}

/* A cell is one line, in which nothing is markup, a link's target, an entity or mathematics. */
static void add_markdown(struct buf *out, struct slice text)
{
	while (text.n) {
		size_t n = 0;

		while (n < text.n && !(text.p[n] && strchr("\\`*_[]<>|~&$", text.p[n])))
			n++;
		width_add(out, slice_head(text, n), SIZE_MAX);
		if (n < text.n) {
			buf_add_byte(out, '\\');
			buf_add_byte(out, text.p[n]);
		}
		text = slice_from(text, n + 1);
	}
}

static void add_formatted(struct table *table, struct slice value)
{
	const struct format *format = &formats[table->format];
	struct buf *out = output_buf();

	buf_add(out, table->next ? format->separator : format->row_start);
	if (table->format == TABLE_JSON)
		add_json(out, &table->columns[table->next], value);
	else if (table->format == TABLE_CSV)
		add_csv(out, value, table->count == 1);
	else if (table->format == TABLE_MARKDOWN)
		add_markdown(out, value);
	else
		pretty_add(&table->pretty, value);
	if (table->next + 1 == table->count)
		buf_add(out, format->row_end);
}

static void add_cell(struct table *table, struct slice value)
{
	struct buf *out = output_buf();

	if (table->format == TABLE_TSV) {
		tsv_add(out, value);
		buf_add_byte(out, table->next + 1 < table->count ? '\t' : '\n');
	} else {
		add_formatted(table, value);
	}
	if (++table->next < table->count)
		return;
	table->next = 0;
	output_commit();
}

static void add_header(struct table *table)
{
	table->header_due = false;
	if (table->format == TABLE_CSV)
		buf_add(output_buf(), S(UTF8_BOM));
	for (size_t i = 0; i < table->count; i++)
		add_cell(table, table->columns[i].name);
	for (size_t i = 0; table->format == TABLE_MARKDOWN && i < table->count; i++)
		add_cell(table, table->columns[i].kind == VALUE_NUMBER ? S("--:") : S("---"));
}

void table_cell(struct table *table, struct slice value)
{
	if (table->header_due)
		add_header(table);
	add_cell(table, value);
}

void table_close(struct table *table)
{
	if (table->header_due)
		add_header(table);
	pretty_finish(&table->pretty, table->columns, table->count, table->bars, table->spare);
}
