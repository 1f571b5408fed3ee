/* Bugzilla's mail. The input is record lines. */
#include "events.h"

void fuzz(struct slice input, struct arena *arena)
{
	static const struct tracker *const trackers[] = { &bugzilla_tracker, NULL };

	fuzz_events(input, arena, trackers);
}
