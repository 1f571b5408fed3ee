/* mxfields: print the chosen fields of each event. */
#include "base/mem.h"
#include "base/table.h"
#include "event/aliases.h"
#include "event/events.h"
#include "query/field.h"
#include "query/hints.h"
#include "query/names.h"

#define DEFAULT_FIELDS "key,date,actor,action,change"

static const struct cli_program program = {
	.name = "mxfields",
	.operands = "[FIELD,... [FILE]...]",
	.summary = "Print a row for each event. The default fields are\n" DEFAULT_FIELDS ".",
	.example = "mxsplit < dump | mxfields key,actor,change | sort",
	.options = { condition_options, table_options, alias_options },
	.lists = { { "Fields", field_word } },
};

static void print_rows(struct row *row, unsigned rows, struct conditions *conditions,
		       struct table *table)
{
	for (size_t i = 0; rows & ROW_PER_MEMBER && i < table->count; i++)
		field_spread(row, &table->columns[i]);
	while (field_next_row(row, rows))
		if (!conditions->count || field_conditions_hold(conditions, row))
			for (size_t i = 0; i < table->count; i++)
				table_cell(table, field_value(&table->columns[i], row));
}

int main(int argc, char **argv)
{
	struct conditions conditions = { 0 };
	struct table table = { 0 };
	struct events events;
	struct choice *fields;
	struct cli cli;
	unsigned rows;

	cli_start(&cli, &program, argc, argv);
	table.columns = fields =
		names_choose(field_word, "field", cli_operand(&cli, DEFAULT_FIELDS), &table.count);
	rows = field_rows(fields, table.count);
	conditions_add_where(&conditions, field_word, &cli);
	table_open(&table, &cli);
	aliases_load(&cli);

	events_open(&events, &cli);
	for (struct event *ev; (ev = events_next(&events)) != NULL; hints_see(ev))
		print_rows(&(struct row){ .ev = ev }, rows, &conditions, &table);
	table_close(&table);
	hints_finish();

	conditions_free(&conditions);
	aliases_free();
	free(fields);
	return cli_finish(&cli);
}
