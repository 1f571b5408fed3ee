/* tracker/common.h: what several trackers have in common. */
#ifndef MX_TRACKER_COMMON_H
#define MX_TRACKER_COMMON_H
#include "event/event.h"

/* For trackers whose sites make up their statuses: closed for the words that usually mean that,
 * and else open. */
enum state common_state_of(struct slice status);

/* Whether a person's own words end here: at a signature, a list's note, or a mail quoted whole. */
bool common_ends_own_words(struct slice text);

/* A person's mail without its quoted lines, its signature and what the list added. */
struct value common_own_words(struct notice *n);

/* Whether the part of an address before its "@" is one that trackers, relays and lists send from.
 */
bool sender_is_relay(struct slice local);

/* Whether an actor, as it is shown, is automation: by its name, or by the alias file. */
bool actor_is_bot(struct slice name);

#endif
