/* query/hints.h: messages for a question that can only have an empty answer. They leave the exit
 * status alone. */
#ifndef MX_QUERY_HINTS_H
#define MX_QUERY_HINTS_H
#include "base/words.h"
#include "event/tracker.h"

/* Says so at once if the field is one with a fixed set of values, and this is none of them. */
void hints_check_value(struct slice field, struct slice value);

/* Notes a name that was typed, if it is a label's or a header's. Its text must last. */
void hints_watch(const struct choice *choice);

/* Show it every event. It costs nothing once all those names have been met. */
void hints_see(struct event *ev);

/* Reports the names that no event had, unless there was no event, and frees all. */
void hints_finish(void);

void hints_offer_labels(struct nearest *nearest, const struct tracker *tracker);

#endif
