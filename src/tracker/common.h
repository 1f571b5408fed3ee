/* tracker/common.h: what several trackers have in common. */
#ifndef MX_TRACKER_COMMON_H
#define MX_TRACKER_COMMON_H
#include "event/event.h"

/* For trackers whose sites make up their statuses: closed for the words that usually mean that,
 * and else open. */
enum state common_state_of(struct slice status);

/* A person's mail without its quoted lines, its signature and what the list added. */
struct value common_own_words(struct notice *n);

/* Whether an actor, as it is shown, is automation: by its name, or by the alias file. */
bool actor_is_bot(struct slice name);

#endif
