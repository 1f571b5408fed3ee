/* mxstat: count events by period, person or any other field. */
#include "base/mem.h"
#include "base/table.h"
#include "event/aliases.h"
#include "event/events.h"
#include "issue/measure.h"
#include "query/condition.h"
#include "query/hints.h"
#include "query/names.h"

#define DEFAULT_MEASURES "events,issues,opened,closed,comments,people,newcomers"

static const struct cli_option options[] = {
	{ "sort", 0, "MEASURE", "put the rows in that order, the largest first" },
	{ 0 },
};

static const struct cli_program program = {
	.name = "mxstat",
	.operands = "[BY,... [MEASURE,... [FILE]...]]",
	.summary =
		"Print a row for each group, by default each month. The default measures are\n" DEFAULT_MEASURES
		".\n"
		"Date limits choose what is counted; all input is still replayed.",
	.example = "mxsplit < dump | mxdedupe | mxstat --since 2018 quarter opened,closed",
	.options = { limits_options, options, condition_options, table_options, alias_options },
	.lists = { { "Groups", grouping_word }, { "Measures", measure_word } },
};

/* The columns are what is grouped by, and then the measures. The caller frees them. */
static struct choice *choose_columns(struct cli *cli, struct grouping *grouping,
				     struct table *table)
{
	struct choice *columns =
		names_choose(grouping_word, "group", cli_operand(cli, "month"), &grouping->count);
	struct choice *measures;
	size_t count;

	grouping->by = columns;
	measures =
		names_choose(measure_word, "measure", cli_operand(cli, DEFAULT_MEASURES), &count);
	table->count = grouping->count + count;
	table->columns = grouping->by = columns =
		mem_resize(columns, table->count, sizeof(*columns));
	memcpy(columns + grouping->count, measures, count * sizeof(*columns));
	if (measures->kind == VALUE_NUMBER)
		table->bars = &columns[grouping->count];
	free(measures);
	return columns;
}

/* What the command line asks for. */
struct question {
	struct grouping grouping;
	struct conditions conditions;
	struct choice sort; /* without a name if there is none */
	struct table table;
};

/* The words of a condition: the measures, and then the groups. */
static struct word row_word(size_t index)
{
	size_t measures = 0;

	while (measure_word(measures).name)
		measures++;
	return index < measures ? measure_word(index) : grouping_word(index - measures);
}

static bool is_measure(const struct choice *word)
{
	return measure_word(word->index).name != NULL;
}

/* The column of a group that a condition names. */
static size_t column_of(const struct question *q, const struct choice *word)
{
	for (size_t i = 0; i < q->grouping.count; i++)
		if (slice_ieq(q->grouping.by[i].name, word->name))
			return i;
	msg_die("-w chooses rows, and they are not grouped by '%.*s'; choose events with mxpick",
		SLICE_ARG(word->name));
}

/* Also refuses a condition that no row could be asked. */
static bool asks_for_open(const struct question *q)
{
	bool asks = q->sort.name.n && measure_is_open(&q->sort);

	for (size_t i = q->grouping.count; i < q->table.count; i++)
		asks |= measure_is_open(&q->table.columns[i]);
	for (size_t i = 0; i < q->conditions.count; i++) {
		const struct choice *word = &q->conditions.items[i].field;

		if (is_measure(word))
			asks |= measure_is_open(word);
		else
			column_of(q, word);
	}
	return asks;
}

static bool is_chosen(struct question *q, const struct tally *tallies, uint32_t group,
		      struct buf *value)
{
	for (size_t i = 0; i < q->conditions.count; i++) {
		struct condition *c = &q->conditions.items[i];
		struct slice name = intern_text(&q->grouping.names, group);

		value->n = 0;
		if (is_measure(&c->field)) {
			measure_add(value, tallies, group, &c->field);
		} else {
			for (size_t before = column_of(q, &c->field); before; before--)
				grouping_take_value(&name);
			buf_add(value, grouping_take_value(&name));
		}
		if (!condition_holds(c, buf_slice(value)))
			return false;
	}
	return true;
}

static void print_groups(struct question *q, struct tally *tallies)
{
	uint32_t *order = measure_sorted(tallies, &q->grouping, q->sort.name.n ? &q->sort : NULL);
	struct buf value = { 0 };

	for (uint32_t i = 0; i < q->grouping.names.count; i++) {
		if (!is_chosen(q, tallies, order[i], &value))
			continue;
		for (struct slice name = intern_text(&q->grouping.names, order[i]); name.n;)
			table_cell(&q->table, grouping_take_value(&name));
		for (size_t column = q->grouping.count; column < q->table.count; column++) {
			value.n = 0;
			measure_add(&value, tallies, order[i], &q->table.columns[column]);
			table_cell(&q->table, buf_slice(&value));
		}
	}
	table_close(&q->table);
	buf_free(&value);
	free(order);
	free(tallies);
}

static void count_events(struct question *q, struct limits *limits, struct cli *cli)
{
	struct backlog backlog = { .grouping = &q->grouping, .limits = limits };
	struct history history = { .wants = WANT_KEYLESS };
	bool with_open = asks_for_open(q);
	const struct choice *of_events = with_open ? backlog_want(&backlog, &history) : NULL;
	struct events events;

	if (of_events)
		msg_note(
			"'open' stays empty, since an issue has no '%.*s'; group it by periods, key, project, source or labels",
			SLICE_ARG(of_events->name));
	events_open(&events, cli);
	for (struct event *ev; (ev = events_next(&events)) != NULL; hints_see(ev)) {
		struct step *step = history_add(&history, ev);

		if (limits_pass(limits, step_date(step)))
			step->note = grouping_add(&q->grouping, ev);
	}
	if (history.count)
		grouping_add_quiet(&q->grouping, limits);
	print_groups(
		q, measure_all(&history, &q->grouping, with_open && !of_events ? &backlog : NULL));
	backlog_free(&backlog);
	history_free(&history);
}

int main(int argc, char **argv)
{
	struct question q = { .table = { .for_reading = true } };
	struct choice *columns;
	struct limits limits;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	if (cli_has(&cli, "sort"))
		q.sort = names_choose_one(measure_word, "measure", cli_value(&cli, "sort"));
	columns = choose_columns(&cli, &q.grouping, &q.table);
	conditions_add_where(&q.conditions, row_word, &cli);
	limits = limits_read(&cli);
	table_open(&q.table, &cli);
	aliases_load(&cli);

	count_events(&q, &limits, &cli);
	limits_report(&limits);
	hints_finish();

	grouping_free(&q.grouping);
	conditions_free(&q.conditions);
	aliases_free();
	free(columns);
	return cli_finish(&cli);
}
