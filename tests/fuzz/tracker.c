/* The target of each tracker, which is built with its name. The input is record lines. */
#include "events.h"

#ifndef TRACKER
#define TRACKER "mail"
#endif

void fuzz(struct slice input, struct arena *arena)
{
	fuzz_events(input, arena, TRACKER);
}
