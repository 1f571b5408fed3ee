/* Confluence's mail and its page information. The input is record lines. */
#include "events.h"

void fuzz(struct slice input, struct arena *arena)
{
	static const struct tracker *const trackers[] = { &confluence_tracker, &wiki_tracker,
							  NULL };

	fuzz_events(input, arena, trackers);
}
