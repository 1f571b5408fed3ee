/* issue/latest.h: an issue's values once all its steps are replayed. Each must have been wanted
 * of the history, and lives in that or in the arena. */
#ifndef MX_ISSUE_LATEST_H
#define MX_ISSUE_LATEST_H
#include "issue/history.h"

/* The latest known value of a label. A list is joined by ", ". */
struct slice latest_value(const struct issue *issue, uint32_t label, struct arena *arena);

struct slice latest_title(const struct issue *issue);
struct slice latest_url(const struct issue *issue);

/* The later of two values, unless it is cut and the earlier one starts as it does. */
struct slice latest_of(struct slice earlier, struct slice later);

/* The number of changes whose old value is not the one that the replay had reached. */
uint64_t latest_gaps(const struct issue *issue);

#endif
