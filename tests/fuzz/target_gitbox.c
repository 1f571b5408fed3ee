/* The ASF's relays of GitHub. The input is record lines. */
#include "events.h"

void fuzz(struct slice input, struct arena *arena)
{
	static const struct tracker *const trackers[] = { &gitbox_tracker, NULL };

	fuzz_events(input, arena, trackers);
}
