/* issue/order.h: a history's issues in turn, each with its events in their order. */
#ifndef MX_ISSUE_ORDER_H
#define MX_ISSUE_ORDER_H
#include "issue/history.h"

/* Moves to the next issue, in the natural order of the keys; steps without a key come first, as
 * one issue. Start with one that has only `history` set, after the last event is added.
 * Steps go by stamp, and then as ties_settle has it. The first creation comes before all that is
 * not known to be earlier. */
bool order_next_issue(struct issue *issue);

/* ties.c: takes steps of one time. Comments of one series trade places to follow their numbers,
 * and a change to a value comes before the change from it, while a circle of changes keeps its
 * order. */
void ties_settle(const struct issue *run);

#endif
