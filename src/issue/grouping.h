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

/* The number of the set of groups that an event falls in. Grouped by a changed value or a
 * reference, it can fall in several, or in none, which is set 0. */
uint32_t grouping_add(struct grouping *grouping, struct event *ev);

struct group_set grouping_set(const struct grouping *grouping, uint32_t number);

/* Adds the groups that have a row even without events: "all", or the quiet periods of the
 * limits' spans, where that is all that is grouped by. */
void grouping_add_quiet(struct grouping *grouping, const struct limits *limits);

/* Takes the next of a group's values off its name. */
struct slice grouping_take_value(struct slice *name);

void grouping_free(struct grouping *grouping);

#endif
