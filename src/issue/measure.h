/* issue/measure.h: what mxstat counts in each group. */
#ifndef MX_ISSUE_MEASURE_H
#define MX_ISSUE_MEASURE_H
#include "issue/grouping.h"
#include "issue/history.h"

struct word measure_word(size_t index);

/* Replays every issue, and counts each step in the set of groups whose number is its note.
 * Gives the tallies of all groups, which the caller frees. */
struct tally *measure_all(struct history *history, const struct grouping *grouping);

/* Adds the value of one group's measure. */
void measure_add(struct buf *out, const struct tally *tallies, uint32_t group,
		 const struct choice *measure);

#endif
