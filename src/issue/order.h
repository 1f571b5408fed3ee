/* issue/order.h: the order of events whose dates are equal or missing. */
#ifndef MX_ISSUE_ORDER_H
#define MX_ISSUE_ORDER_H
#include "issue/history.h"

/* Takes steps that are sorted by stamp. Among those of one time, comments of one kind swap places
 * to follow their numbers, and a change to a value comes before the change from it, while a
 * circle of changes keeps its order. The first creation comes before all that is not known to be
 * earlier. */
void order_settle(const struct issue *issue);

#endif
