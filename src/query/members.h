/* query/members.h: the members of the lists that one event tells of. A value that is no list is
 * one member, but a label that the tracker does not know is parted at commas where it is stated. */
#ifndef MX_QUERY_MEMBERS_H
#define MX_QUERY_MEMBERS_H
#include "event/event.h"

/* Those of event_stated, each once. */
struct texts members_stated(struct event *ev, struct slice name);

/* What a change has added, and what it has removed, joined by ", ". Nothing where a cut hides
 * what the other side held. */
struct slice members_added(const struct event *ev, const struct change *change);
struct slice members_removed(const struct event *ev, const struct change *change);

#endif
