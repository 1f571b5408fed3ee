/* query/field.h: the fields of an event, and the rows that it gives. */
#ifndef MX_QUERY_FIELD_H
#define MX_QUERY_FIELD_H
#include "base/words.h"
#include "event/event.h"
#include "query/condition.h"

/* An event gives one row, or one for each change, reference or member, or each combination. */
enum rows { ROW_PER_EVENT, ROW_PER_CHANGE = 1, ROW_PER_REF = 2, ROW_PER_MEMBER = 4 };

struct row {
	struct event *ev;
	const struct change *change; /* NULL in a row that is not for one */
	const struct slice *ref;     /* likewise */
	struct spread spread;
	size_t next, pairs;    /* how many rows it has given, and how many changes and references */
	struct shared *shared; /* what was worked out for an earlier row */
	bool event_passes;
};

struct word field_word(size_t index);

/* The ROW_PER flags that these fields call for. */
unsigned field_rows(const struct choice *chosen, size_t count);

/* The label that a field stands for; empty if it is none. */
struct slice field_label(const struct choice *chosen);

/* With ROW_PER_MEMBER, give it each column before the first row. */
void field_spread(struct row *row, const struct choice *chosen);

/* Moves to the event's next row. Start with a row that has only `ev` set. */
bool field_next_row(struct row *row, unsigned rows);

struct slice field_value(const struct choice *chosen, struct row *row);

/* The same for a field that is no list's members, without a look at what earlier rows share. */
struct slice field_work_out(const struct choice *chosen, const struct row *row);

/* ROW_PER_CHANGE or ROW_PER_REF if the field is of one of those; else ROW_PER_EVENT. */
unsigned field_own_rows(const struct choice *chosen);

/* Whether the field is the same for all events of a record. */
bool field_is_of_record(const struct choice *chosen);

/* Whether it can differ between this row and the event's others. */
bool field_varies(const struct choice *chosen, const struct row *row);

/* Whether all conditions hold, or with `any` one. Those on a change, in a row that is not for one,
 * must hold for one and the same change of the event; so must those on a reference. Ask it of each
 * row in turn. */
bool field_conditions_hold(struct conditions *conditions, struct row *row);

#endif
