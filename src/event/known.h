/* event/known.h: the bookkeeping by which each part of an event is worked out only once. */
#ifndef MX_EVENT_KNOWN_H
#define MX_EVENT_KNOWN_H
#include "event/event.h"

enum known {
	KNOWN_HEADING = 1,
	KNOWN_CHANGES = 2,
	KNOWN_DETAILS = 4,
	KNOWN_REFS = 8,
	KNOWN_HEADERS = 16,
	KNOWN_REDUCED = 32,
	KNOWN_CONTENT = 64,
};

/* True the first time for each part. */
static inline bool first_asked(struct event *ev, enum known part)
{
	bool first = !(ev->known & (unsigned)part);

	ev->known |= (unsigned)part;
	return first;
}

#endif
