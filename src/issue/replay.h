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
	uint64_t comments, cut, undated, reopens;
	struct step
		move; /* stands for the event of another key that took the issue, if it has a key */
};

/* Also marks the steps with what they did to the issue. */
struct outcome replay(const struct issue *issue);

/* The steps that bear on the issue's state: its own until it is moved, and then the outcome's
 * move. Start with NULL, which also comes after the last. */
const struct step *replay_next(const struct issue *issue, const struct outcome *outcome,
			       const struct step *step);

/* NO_TIME unless both are as precise as `least`, and in order. Where one has only a day, whole
 * days are counted. */
int64_t replay_seconds(struct date from, struct date to, enum precision least);

/* Adds seconds as hours or days with one decimal, or nothing for NO_TIME. */
void replay_add_time(struct buf *out, double seconds, int unit_seconds);

#endif
