#include "issue/grouping.h"
#include "base/mem.h"
#include "query/field.h"

/* It ends each value in a group's name. No text holds it, and it sorts before any. */
#define VALUE_END '\1'

enum { ALL = PERIOD_DAY + 1, FIRST_FIELD };

static const struct word own_words[FIRST_FIELD] = {
	[PERIOD_YEAR] = { "year", "2018", VALUE_PERIOD },
	[PERIOD_QUARTER] = { "quarter", "2018-Q1", VALUE_PERIOD },
	[PERIOD_MONTH] = { "month", "2018-03", VALUE_PERIOD },
	[PERIOD_WEEK] = { "week", "2018-W09, by ISO 8601", VALUE_PERIOD },
	[PERIOD_DAY] = { "day", "2018-03-21", VALUE_PERIOD },
	[ALL] = { "all", "one group of everything", VALUE_TEXT },
};

struct word grouping_word(size_t index)
{
	return index < FIRST_FIELD ? own_words[index] : field_word(index - FIRST_FIELD);
}

bool grouping_field(const struct grouping *g, size_t column, struct choice *field)
{
	*field = g->by[column];
	field->index -= FIRST_FIELD;
	return g->by[column].index >= FIRST_FIELD;
}

static void add_period(struct buf *name, size_t unit, struct date date)
{
	if (unit == ALL)
		buf_add(name, S("all"));
	else if (!date.precision)
		buf_add(name, S("undated"));
	else
		period_add_name(name, date.time, (enum period_unit)unit);
}

static uint32_t group_of(struct grouping *g, struct row *row, struct date date)
{
	struct buf name = { .arena = row->ev->arena };

	for (size_t i = 0; i < g->count; i++) {
		struct choice field;

		if (grouping_field(g, i, &field))
			buf_add(&name, field_value(&field, row));
		else
			add_period(&name, g->by[i].index, date);
		buf_add_byte(&name, VALUE_END);
	}
	return intern_add(&g->names, buf_slice(&name));
}

static int by_number(const void *a, const void *b)
{
	return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

uint32_t grouping_add(struct grouping *g, struct event *ev)
{
	struct date date = date_parse(ev->notice->rec->column[COLUMN_DATE]);
	uint32_t *groups = NULL;
	size_t count = 0, room = 0, kept = 0;
	struct row row = { .ev = ev };
	unsigned rows = ROW_PER_EVENT;

	for (size_t i = 0; i < g->count; i++) {
		struct choice field;

		rows |= field_rows(&field, grouping_field(g, i, &field));
		field_spread(&row, &field);
	}
	while (field_next_row(&row, rows)) {
		groups = arena_grow(ev->arena, groups, &room, count + 1, sizeof(*groups));
		groups[count++] = group_of(g, &row, date);
	}
	/* An event counts once in a group, however many of its rows fall there. */
	mem_sort(groups, count, sizeof(*groups), by_number);
	for (size_t i = 0; i < count; i++)
		if (!kept || groups[i] != groups[kept - 1])
			groups[kept++] = groups[i];
	return intern_add(&g->sets, (struct slice){ (const char *)groups, kept * sizeof(*groups) });
}

struct group_set grouping_set(const struct grouping *g, uint32_t number)
{
	struct slice bytes = intern_text(&g->sets, number);

	return (struct group_set){ number ? (const void *)bytes.p : NULL,
				   bytes.n / sizeof(uint32_t) };
}

static void add_quiet_day(struct grouping *g, struct buf *name, int64_t time)
{
	name->n = 0;
	add_period(name, g->by->index, (struct date){ time, DATE_DAY, false });
	buf_add_byte(name, VALUE_END);
	intern_add(&g->names, buf_slice(name));
}

void grouping_add_quiet(struct grouping *g, const struct limits *limits)
{
	struct buf name = { 0 };
	struct period span;

	if (g->count > 1 || g->by->index >= FIRST_FIELD)
		return;
	if (g->by->index == ALL)
		add_quiet_day(g, &name, 0);
	for (size_t cursor = 0; g->by->index != ALL && limits_next_span(limits, &cursor, &span);)
		for (; span.start < span.end;
		     span.start = date_floor(span.start, DATE_DAY) + DAY_SECONDS)
			add_quiet_day(g, &name, span.start);
	buf_free(&name);
}

int64_t grouping_end(const struct grouping *g, int64_t time)
{
	int64_t end = INT64_MAX;

	for (size_t i = 0; i < g->count; i++) {
		int64_t own = g->by[i].index < ALL
				      ? period_end(time, (enum period_unit)g->by[i].index)
				      : end;

		end = own < end ? own : end;
	}
	return end;
}

void grouping_add_at(struct grouping *g, struct slice kind, int64_t time, struct arena *scratch)
{
	struct buf name = { .arena = scratch };

	for (size_t i = 0; i < g->count; i++) {
		if (g->by[i].index < FIRST_FIELD)
			add_period(&name, g->by[i].index, (struct date){ time, DATE_DAY, false });
		grouping_add_value(&name, grouping_take_value(&kind));
	}
	intern_add(&g->names, buf_slice(&name));
}

bool grouping_part(const struct grouping *g, uint32_t group, struct buf *kind, int64_t *end)
{
	struct slice name = intern_text(&g->names, group);

	*end = INT64_MAX;
	for (size_t i = 0; i < g->count; i++) {
		struct slice value = grouping_take_value(&name);
		struct period period = { .end = INT64_MAX };

		if (g->by[i].index < ALL && !period_parse(value, &period))
			return false;
		*end = period.end < *end ? period.end : *end;
		grouping_add_value(kind, g->by[i].index < FIRST_FIELD ? S("") : value);
	}
	return true;
}

void grouping_add_value(struct buf *name, struct slice value)
{
	buf_add(name, value);
	buf_add_byte(name, VALUE_END);
}

struct slice grouping_take_value(struct slice *name)
{
	return slice_take(name, VALUE_END);
}

void grouping_free(struct grouping *g)
{
	intern_free(&g->names);
	intern_free(&g->sets);
}
