/* tracker/banner.h: the line that heads Atlassian's HTML mail: "Ada Quill edited a page". */
#ifndef MX_TRACKER_BANNER_H
#define MX_TRACKER_BANNER_H
#include "event/event.h"

struct banner_verb {
	struct slice words; /* with a space on either side */
	enum action action;
};

/* Adds the event, with the actor, the action and the link under the banner. An unknown verb is an
 * update. NULL if the record has no banner. */
struct event *banner_read(struct notice *n, struct slice key, const struct banner_verb *verbs,
			  size_t count);

#endif
