/* mxspans: print a row for each stay of a value. */
#include "base/mem.h"
#include "base/table.h"
#include "event/aliases.h"
#include "event/events.h"
#include "issue/order.h"
#include "issue/spans.h"
#include "query/condition.h"
#include "query/hints.h"
#include "query/names.h"

#define DEFAULT_FIELDS "key,value,from,to,hours,actor"

static const struct cli_option options[] = {
	{ "of", 0, "NAME", "follow that in the place of the status" },
	{ "until", 0, "DATE", "end the history, and so the present stays, there" },
	{ 0 },
};

static const struct cli_program program = {
	.name = "mxspans",
	.operands = "[FIELD,... [FILE]...]",
	.summary = "Print a row for each stay of an issue in a status, or with any other value.\n"
		   "The default fields are " DEFAULT_FIELDS ".",
	.example = "mxsplit < dump | mxdedupe | mxspans --until today -w 'value=In Review'",
	.options = { options, condition_options, table_options, alias_options },
	.lists = { { "Fields", spans_word }, { "Names for --of", spans_of_word } },
};

static bool is_chosen(const struct spans *spans, struct conditions *conditions)
{
	for (size_t i = 0; i < conditions->count; i++)
		if (!condition_holds(&conditions->items[i],
				     spans_value(spans, &conditions->items[i].field)))
			return false;
	return true;
}

static void print_spans(struct events *events, struct spans *spans, struct conditions *conditions,
			struct table *table)
{
	struct history history = { 0 };
	bool has_issues = false, has_stays = false;

	spans_want(spans, &history);
	for (size_t i = 0; i < table->count; i++)
		spans_want_field(&history, &table->columns[i]);
	for (size_t i = 0; i < conditions->count; i++)
		spans_want_field(&history, &conditions->items[i].field);
	for (struct event *ev; (ev = events_next(events)) != NULL; hints_see(ev))
		history_add(&history, ev);
	for (struct issue issue = { .history = &history }; order_next_issue(&issue);
	     arena_reset(spans->arena)) {
		spans_open(spans, &issue);
		has_issues = true;
		has_stays |= spans->track.count > 0;
		while (spans_next(spans))
			if (is_chosen(spans, conditions))
				for (size_t i = 0; i < table->count; i++)
					table_cell(table, spans_value(spans, &table->columns[i]));
	}
	if (has_issues && !has_stays && slice_eq(spans->of.name, S("status")))
		msg_note("no record tells of a status; for open and closed, use --of state");
	table_close(table);
	history_free(&history);
}

int main(int argc, char **argv)
{
	struct conditions conditions = { 0 };
	struct table table = { .for_reading = true };
	struct arena scratch = { 0 };
	struct spans spans = { .arena = &scratch };
	struct events events;
	struct choice *fields;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	spans.of = names_choose_one(spans_of_word, "name",
				    cli_has(&cli, "of") ? cli_value(&cli, "of") : "status");
	if (cli_has(&cli, "until"))
		spans.until = (struct date){ limits_read(&cli).period.end - 1, DATE_SECOND, true };
	table.columns = fields =
		names_choose(spans_word, "field", cli_operand(&cli, DEFAULT_FIELDS), &table.count);
	conditions_add_where(&conditions, spans_word, &cli);
	table_open(&table, &cli);
	aliases_load(&cli);

	events_open(&events, &cli);
	print_spans(&events, &spans, &conditions, &table);
	hints_finish();

	arena_free(&scratch);
	conditions_free(&conditions);
	aliases_free();
	free(fields);
	return cli_finish(&cli);
}
