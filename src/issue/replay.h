/* issue/replay.h: what an issue's steps add up to. */
#ifndef MX_ISSUE_REPLAY_H
#define MX_ISSUE_REPLAY_H
#include "issue/history.h"

#define NO_TIME (-1)

struct outcome {
	enum state state;
	const struct tracker *tracker; /* the first that told of it */
	struct date first, last;
	const struct step *creation, *closing; /* NULL where there is none */
	int64_t response, duration;            /* in seconds, or NO_TIME */
	uint64_t comments, cut, undated;
};

/* Also marks the steps that open, reopen, close and merge the issue. */
struct outcome replay(const struct issue *issue);

/* Adds seconds as hours with one decimal, or nothing for NO_TIME. */
void replay_add_hours(struct buf *out, double seconds);

#endif
