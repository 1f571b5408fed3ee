/* mxfields: print the chosen fields of each record. */
#include "base/mem.h"
#include "base/table.h"
#include "event/people.h"
#include "query/field.h"
#include "record/operands.h"

#define DEFAULT_FIELDS "key,date,actor,action,change"

static const struct cli_program program = {
	.name = "mxfields",
	.operands = "[FIELD,... [FILE]...]",
	.summary = "Print a row for each record. The default fields are\n" DEFAULT_FIELDS ".",
	.example = "mxsplit < dump | mxfields key,actor,change | sort",
	.options = { condition_options, table_options, people_options },
	.lists = { { "Fields", field_word } },
};

int main(int argc, char **argv)
{
	struct conditions conditions = { 0 };
	struct arena scratch = { 0 };
	struct table table = { 0 };
	struct records records;
	struct choice *fields;
	struct record rec;
	struct cli cli;
	unsigned rows;

	cli_start(&cli, &program, argc, argv);
	table.columns = fields =
		words_choose(field_word, "field", cli_operand(&cli, DEFAULT_FIELDS), &table.count);
	rows = field_rows(fields, table.count);
	conditions_add_where(&conditions, field_word, &cli);
	table_open(&table, &cli);
	people_load(&cli);

	for (records_open(&records, &cli); records_next(&records, &rec); arena_reset(&scratch)) {
		struct event ev;

		event_open(&ev, &rec, &scratch);
		for (struct row row = { .ev = &ev }; field_next_row(&row, rows);)
			if (!conditions.count || field_conditions_hold(&conditions, &row))
				for (size_t i = 0; i < table.count; i++)
					table_cell(&table, field_value(&fields[i], &row));
	}
	table_close(&table);

	arena_free(&scratch);
	conditions_free(&conditions);
	people_free();
	free(fields);
	return cli_finish(&cli);
}
