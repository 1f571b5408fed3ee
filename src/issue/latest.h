/* issue/latest.h: an issue's values once all its steps are replayed. Each must have been wanted
 * of the history, and lives in that or in the arena. */
#ifndef MX_ISSUE_LATEST_H
#define MX_ISSUE_LATEST_H
#include "issue/track.h"

/* What a label holds in the end: a value, or a list's members. `parted` is as for a track. */
struct values latest_values(const struct issue *issue, uint32_t label, bool parted,
			    struct arena *arena);

struct slice latest_title(const struct issue *issue);
struct slice latest_url(const struct issue *issue);
struct slice latest_description(const struct issue *issue, struct arena *arena);

/* The later of two copies of a text, unless it tells nothing new: a quote may be cut, and may have
 * lost its layout. */
struct slice latest_later_text(struct slice earlier, struct slice later);

/* The number of changes whose old value is not the one that the replay had reached. */
uint64_t latest_gaps(const struct issue *issue);

/* How many comments the tracker's numbering shows to be lost. False if it has no such numbering. */
bool latest_missing(const struct issue *issue, const struct tracker *tracker, struct arena *arena,
		    uint64_t *missing);

#endif
