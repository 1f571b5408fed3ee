/* report/timeline.h: an issue as text for people to read. */
#ifndef MX_REPORT_TIMELINE_H
#define MX_REPORT_TIMELINE_H
#include "issue/history.h"

struct timeline {
	size_t width;
	bool colour;
	bool full;  /* texts are whole, and keep their lines */
	bool wraps; /* their long lines of prose are broken, as the width is known */
	bool begun;
};

/* Looks at standard output and the environment, and has the history keep what is shown. */
struct timeline timeline_open(struct history *history, bool full);

/* Adds the event to the history, with what is shown of it. */
void timeline_add(const struct timeline *timeline, struct history *history, struct event *ev);

void timeline_print(struct timeline *timeline, const struct issue *issue);

#endif
