/* event/banner.h: the line that heads Atlassian's HTML mail: "Ada Quill edited a page". */
#ifndef MX_EVENT_BANNER_H
#define MX_EVENT_BANNER_H
#include "event/event.h"

struct banner_verb {
	struct slice words; /* with a space on either side */
	enum action action;
};

/* Starts the event's heading with the actor, the action and the link under the banner.
 * An unknown verb is an update. False if the record has no banner. */
bool banner_read(struct event *ev, const struct banner_verb *verbs, size_t count);

#endif
