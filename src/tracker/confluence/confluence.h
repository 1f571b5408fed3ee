/* tracker/confluence/confluence.h: what Confluence's two readers share. */
#ifndef MX_TRACKER_CONFLUENCE_CONFLUENCE_H
#define MX_TRACKER_CONFLUENCE_CONFLUENCE_H
#include "base/text.h"
#include "event/tracker.h"

#define CONFLUENCE_PROJECT "wiki"

extern const struct reader confluence_screen_reader;

static inline struct slice confluence_key(struct arena *arena, struct slice title)
{
	return text_join(arena, S(CONFLUENCE_PROJECT ":"), text_fold(arena, title));
}

#endif
