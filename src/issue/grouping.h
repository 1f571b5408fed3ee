/* issue/grouping.h: the groups that mxstat counts by: periods, fields of events, or both. */
#ifndef MX_ISSUE_GROUPING_H
#define MX_ISSUE_GROUPING_H
#include "base/intern.h"
#include "base/period.h"
#include "event/event.h"

/* Set the first two, and zero the rest. Groups are numbered from 1. */
struct grouping {
	const struct choice *by;
	size_t count;
	struct intern names; /* of the groups */
	struct intern sets;  /* of their numbers */
};

struct group_set {
	const uint32_t *groups;
	size_t count;
};

struct word grouping_word(size_t index);

/* Whether a column is a field of events, and as which of field_word. */
bool grouping_field(const struct grouping *grouping, size_t column, struct choice *field);

/* The number of the set of groups that an event falls in. Grouped by a changed value, a
 * reference or a member, it can fall in several, or in none, which is set 0. */
uint32_t grouping_add(struct grouping *grouping, struct event *ev);

struct group_set grouping_set(const struct grouping *grouping, uint32_t number);

/* Adds the groups that have a row even without events: "all", or the quiet periods of the
 * limits' spans, where that is all that is grouped by. */
void grouping_add_quiet(struct grouping *grouping, const struct limits *limits);

/* When the first of the periods that hold a time is over; INT64_MAX if none is grouped by. */
int64_t grouping_end(const struct grouping *grouping, int64_t time);

/* A kind is a group's name with the periods left empty. One adds the group of a kind at a time.
 * The other gives a group's kind and end, unless it is undated. */
void grouping_add_at(struct grouping *grouping, struct slice kind, int64_t time,
		     struct arena *scratch);
bool grouping_part(const struct grouping *grouping, uint32_t group, struct buf *kind, int64_t *end);

/* Each adds the next of a group's values to its name, or takes it off. */
void grouping_add_value(struct buf *name, struct slice value);
struct slice grouping_take_value(struct slice *name);

void grouping_free(struct grouping *grouping);

#endif
