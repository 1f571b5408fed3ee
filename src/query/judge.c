/* Whether conditions hold, each tried once for the record, the event or the row that it is about.
 */
#include "query/field.h"
#include "query/members.h"

static bool holds(struct condition *c, const struct row *row)
{
	struct slice label = field_label(&c->field), value;
	struct texts members;

	if (c->field.members) {
		members = members_stated(row->ev, label);
		return condition_holds_among(c, &members);
	}
	value = field_work_out(&c->field, row);
	if (label.n && condition_may_mean_member(c, value)) {
		members = members_stated(row->ev, label);
		condition_hint_member(c, label, &members);
	}
	return condition_holds(c, value);
}

/* Whether the conditions on a change, or those on a reference, all hold in one row. */
static bool hold_in_any_row(struct conditions *conditions, struct event *ev, enum rows rows)
{
	struct row row = { .ev = ev };
	bool asked = false, held = false;

	for (size_t i = 0; i < conditions->count; i++)
		asked |= field_own_rows(&conditions->items[i].field) == rows;
	while (asked && !held && field_next_row(&row, rows)) {
		held = true;
		for (struct condition *c = conditions->items;
		     held && c < conditions->items + conditions->count; c++)
			held = field_own_rows(&c->field) != rows ||
			       condition_holds(c, field_work_out(&c->field, &row));
	}
	return held || !asked;
}

/* The conditions that come out the same for every event of the record are tried once. */
static bool hold_for_record(struct conditions *conditions, const struct row *row)
{
	struct notice *n = row->ev->notice;

	if (!n->judged) {
		n->fails = conditions->any;
		for (size_t i = 0; n->fails == conditions->any && i < conditions->count; i++)
			if (field_is_of_record(&conditions->items[i].field))
				n->fails = !holds(&conditions->items[i], row);
	}
	n->judged = true;
	return !n->fails;
}

/* The conditions that come out the same in every row of the event. */
static bool hold_for_event(struct conditions *conditions, const struct row *row)
{
	for (size_t i = 0; i < conditions->count; i++) {
		struct condition *c = &conditions->items[i];

		if (!field_own_rows(&c->field) && !field_is_of_record(&c->field) && !holds(c, row))
			return false;
	}
	return (row->change || hold_in_any_row(conditions, row->ev, ROW_PER_CHANGE)) &&
	       (row->ref || hold_in_any_row(conditions, row->ev, ROW_PER_REF));
}

static bool one_holds(struct conditions *conditions, const struct row *row)
{
	for (size_t i = 0; i < conditions->count; i++) {
		struct conditions one = { .items = &conditions->items[i], .count = 1 };

		if (!field_is_of_record(&one.items->field) && hold_for_event(&one, row))
			return true;
	}
	return hold_for_record(conditions, row);
}

bool field_conditions_hold(struct conditions *conditions, struct row *row)
{
	if (conditions->any && conditions->count)
		return one_holds(conditions, row);
	if (row->next <= 1)
		row->event_passes = !conditions->count || (hold_for_record(conditions, row) &&
							   hold_for_event(conditions, row));
	for (size_t i = 0; row->event_passes && i < conditions->count; i++) {
		struct condition *c = &conditions->items[i];

		if (field_varies(&c->field, row) ? !holds(c, row)
						 : !condition_holds_in_row(c, &row->spread))
			return false;
	}
	return row->event_passes;
}
