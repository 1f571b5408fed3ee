/* events.h: the driver of the tracker targets. */
#ifndef MX_FUZZ_EVENTS_H
#define MX_FUZZ_EVENTS_H
#include "event/tracker.h"
#include "fuzz.h"

/* Takes the records of the input that the tracker of this name reads. Each goes
 * through all that the programs do with a record: as it is, in the other layouts, and cut short. */
void fuzz_events(struct slice input, struct arena *arena, const char *source);

#endif
