/* issue/backlog.h: how many issues were known to be open when each group's period ended.
 * An issue falls in the groups of the values that it had then. */
#ifndef MX_ISSUE_BACKLOG_H
#define MX_ISSUE_BACKLOG_H
#include "issue/grouping.h"
#include "issue/replay.h"

/* Set the first two, and zero the rest. */
struct backlog {
	struct grouping *grouping;
	const struct limits *limits;

	struct intern kinds; /* the names of groups, with their periods empty */
	struct shift *shifts;
	size_t count, room;
	struct arena scratch;
};

/* Has the history keep what is needed. Gives NULL, or else a field of the grouping that only
 * events have, and then nothing can be counted. */
const struct choice *backlog_want(struct backlog *backlog, struct history *history);

void backlog_add(struct backlog *backlog, const struct issue *issue, const struct outcome *outcome);

/* After the last issue. It adds the groups that have open issues, though no event names them.
 * Too many of those are exit 2. */
void backlog_close(struct backlog *backlog);

/* It is -1 for the undated, which have no end. */
int64_t backlog_of(struct backlog *backlog, uint32_t group);

void backlog_free(struct backlog *backlog);

#endif
