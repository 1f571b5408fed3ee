/* issue/measure.h: what mxstat counts in each group. */
#ifndef MX_ISSUE_MEASURE_H
#define MX_ISSUE_MEASURE_H
#include "issue/backlog.h"

struct word measure_word(size_t index);

/* Whether the measure needs a backlog. */
bool measure_is_open(const struct choice *measure);

/* Replays every issue, and counts each step in the set of groups whose number is its note.
 * Gives the tallies of all groups, which the caller frees. The backlog may be NULL. */
struct tally *measure_all(struct history *history, const struct grouping *grouping,
			  struct backlog *backlog);

/* Adds the value of one group's measure. */
void measure_add(struct buf *out, const struct tally *tallies, uint32_t group,
		 const struct choice *measure);

/* The groups, largest or latest first, and else in the order of their names. The measure may be
 * NULL. The caller frees them. */
uint32_t *measure_sorted(const struct tally *tallies, const struct grouping *grouping,
			 const struct choice *measure);

#endif
