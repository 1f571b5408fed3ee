/* mxgroup: replay each issue and print a row for it. */
#include "base/mem.h"
#include "base/table.h"
#include "event/aliases.h"
#include "event/events.h"
#include "issue/order.h"
#include "issue/plain.h"
#include "issue/summary.h"
#include "query/condition.h"

#define DEFAULT_FIELDS "key,state,status,assignee,first,last,events,people,title"

static const struct cli_program program = {
	.name = "mxgroup",
	.operands = "[FIELD,... [FILE]...]",
	.summary =
		"Replay each issue and print a row for it. The default fields are\n" DEFAULT_FIELDS
		".\n"
		"Plain rows on standard input are grouped by their first column.",
	.example = "mxsplit < dump | mxdedupe | mxgroup -w state=open -w 'last<91d' key,last,title",
	.options = { condition_options, table_options, alias_options },
	.lists = { { "Fields", summary_word } },
};

static bool is_chosen(const struct summary *summary, struct conditions *conditions)
{
	for (size_t i = 0; i < conditions->count; i++)
		if (!condition_holds(&conditions->items[i],
				     summary_value(summary, &conditions->items[i].field)))
			return false;
	return true;
}

static void group_events(struct events *events, struct conditions *conditions, struct table *table)
{
	struct history history = { 0 };
	struct arena scratch = { 0 };
	struct summary summary = { .issue = { .history = &history }, .arena = &scratch };

	for (size_t i = 0; i < table->count; i++)
		summary_want(&history, &table->columns[i], &scratch);
	for (size_t i = 0; i < conditions->count; i++)
		summary_want(&history, &conditions->items[i].field, &scratch);
	for (struct event *ev; (ev = events_next(events)) != NULL;)
		history_add(&history, ev);
	for (; order_next_issue(&summary.issue); arena_reset(&scratch)) {
		summary.outcome = replay(&summary.issue);
		if (is_chosen(&summary, conditions))
			for (size_t i = 0; i < table->count; i++)
				table_cell(table, summary_value(&summary, &table->columns[i]));
	}
	table_close(table);
	arena_free(&scratch);
	history_free(&history);
}

int main(int argc, char **argv)
{
	struct conditions conditions = { 0 };
	struct table table = { .for_reading = true };
	struct events events;
	struct choice *fields;
	struct cli cli;
	bool for_records;

	cli_start(&cli, &program, argc, argv);
	for_records = cli.operand_count || cli_has(&cli, "where");
	table.columns = fields = words_choose(summary_word, "field",
					      cli_operand(&cli, DEFAULT_FIELDS), &table.count);
	conditions_add_where(&conditions, summary_word, &cli);
	table_open(&table, &cli);
	aliases_load(&cli);

	events_open(&events, &cli);
	if (!records_are_table(&events.records))
		group_events(&events, &conditions, &table);
	else if (!for_records)
		plain_group(&events.records, &cli);
	else
		msg_die("%s: fields and conditions need records from mxsplit, and these are plain rows",
			events.records.in.name);

	conditions_free(&conditions);
	aliases_free();
	free(fields);
	return cli_finish(&cli);
}
