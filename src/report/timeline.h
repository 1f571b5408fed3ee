/* report/timeline.h: an issue as text for people to read. */
#ifndef MX_REPORT_TIMELINE_H
#define MX_REPORT_TIMELINE_H
#include "issue/history.h"

struct timeline {
	size_t width;
	bool colour;
	bool begun;
};

/* Looks at standard output and the environment, and has the history keep what is shown. */
struct timeline timeline_open(struct history *history);

/* Adds the event to the history, with its change and the start of its text. */
void timeline_add(struct history *history, struct event *ev);

void timeline_print(struct timeline *timeline, const struct issue *issue);

#endif
