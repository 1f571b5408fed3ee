/* mxstat: count events by period, person or any other field. */
#include "base/mem.h"
#include "base/table.h"
#include "event/aliases.h"
#include "event/events.h"
#include "issue/measure.h"

#define DEFAULT_MEASURES "events,issues,opened,closed,comments,people,newcomers"

static const struct cli_program program = {
	.name = "mxstat",
	.operands = "[BY,... [MEASURE,... [FILE]...]]",
	.summary =
		"Print a row for each group, by default each month. The default measures are\n" DEFAULT_MEASURES
		".\n"
		"Date limits choose what is counted; all input is still replayed.",
	.example = "mxsplit < dump | mxdedupe | mxstat --since 2018 quarter opened,closed",
	.options = { limits_options, table_options, alias_options },
	.lists = { { "Groups", grouping_word }, { "Measures", measure_word } },
};

/* The columns are what is grouped by, and then the measures. The caller frees them. */
static struct choice *choose_columns(struct cli *cli, struct grouping *grouping,
				     struct table *table)
{
	struct choice *columns =
		words_choose(grouping_word, "group", cli_operand(cli, "month"), &grouping->count);
	struct choice *measures;
	size_t count;

	grouping->by = columns;
	measures =
		words_choose(measure_word, "measure", cli_operand(cli, DEFAULT_MEASURES), &count);
	table->count = grouping->count + count;
	table->columns = grouping->by = columns =
		mem_resize(columns, table->count, sizeof(*columns));
	memcpy(columns + grouping->count, measures, count * sizeof(*columns));
	if (measures->kind == VALUE_NUMBER)
		table->bars = &columns[grouping->count];
	free(measures);
	return columns;
}

static void print_groups(struct history *history, const struct grouping *grouping,
			 struct table *table)
{
	struct tally *tallies = measure_all(history, grouping);
	uint32_t *order = intern_sorted(&grouping->names);
	struct buf value = { 0 };

	for (uint32_t i = 0; i < grouping->names.count; i++) {
		for (struct slice name = intern_text(&grouping->names, order[i]); name.n;)
			table_cell(table, grouping_take_value(&name));
		for (size_t column = grouping->count; column < table->count;
		     column++, value.n = 0) {
			measure_add(&value, tallies, order[i], &table->columns[column]);
			table_cell(table, buf_slice(&value));
		}
	}
	table_close(table);
	buf_free(&value);
	free(order);
	free(tallies);
}

int main(int argc, char **argv)
{
	struct history history = { .wants = WANT_KEYLESS };
	struct table table = { .for_reading = true };
	struct grouping grouping = { 0 };
	struct events events;
	struct choice *columns;
	struct limits limits;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	columns = choose_columns(&cli, &grouping, &table);
	limits = limits_read(&cli);
	table_open(&table, &cli);
	aliases_load(&cli);

	events_open(&events, &cli);
	for (struct event *ev; (ev = events_next(&events)) != NULL;) {
		struct step *step = history_add(&history, ev);

		if (limits_pass(&limits, step_date(step)))
			step->note = grouping_add(&grouping, ev);
	}
	if (history.count)
		grouping_add_quiet(&grouping, &limits);
	print_groups(&history, &grouping, &table);
	limits_report(&limits);

	grouping_free(&grouping);
	history_free(&history);
	aliases_free();
	free(columns);
	return cli_finish(&cli);
}
