/* mxgroup: replay each issue and print a row for it. */
#include "base/mem.h"
#include "base/table.h"
#include "event/aliases.h"
#include "event/events.h"
#include "issue/order.h"
#include "issue/plain.h"
#include "issue/summary.h"
#include "query/hints.h"
#include "query/names.h"

#define DEFAULT_FIELDS "key,state,status,assignee,first,last,events,people,title"
#define SPARE_FIELDS "people,first,events,assignee,last"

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

/* An issue has one row, or one for each member of the lists among the columns. */
static void print_issue(const struct summary *summary, struct conditions *conditions,
			struct table *table)
{
	const struct choice *columns = table->columns;
	struct slice *cells = arena_alloc(summary->arena, table->count * sizeof(*cells));
	struct spread spread = { 0 };

	for (size_t i = 0; i < conditions->count; i++)
		if (!summary_meets(summary, &conditions->items[i]))
			return;
	for (size_t i = 0; i < table->count; i++) {
		if (columns[i].members)
			spread_add(&spread, columns[i].name, summary_members(summary, &columns[i]));
		else
			cells[i] = summary_value(summary, &columns[i]);
	}
	while (spread_next(&spread)) {
		bool met = true;

		for (size_t i = 0; met && i < conditions->count; i++)
			met = condition_holds_in_row(&conditions->items[i], &spread);
		for (size_t i = 0; met && i < table->count; i++)
			table_cell(table, columns[i].members
						  ? *spread_member(&spread, columns[i].name)
						  : cells[i]);
	}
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
	for (struct event *ev; (ev = events_next(events)) != NULL; hints_see(ev))
		history_add(&history, ev);
	for (; order_next_issue(&summary.issue); arena_reset(&scratch)) {
		summary.outcome = replay(&summary.issue);
		print_issue(&summary, conditions, table);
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
	table.spare = cli.operand_count ? NULL : SPARE_FIELDS;
	for_records = cli.operand_count || cli_has(&cli, "where");
	table.columns = fields = names_choose(summary_word, "field",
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
	hints_finish();

	conditions_free(&conditions);
	aliases_free();
	free(fields);
	return cli_finish(&cli);
}
