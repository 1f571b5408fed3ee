/* tracker/common.h: what several trackers have in common. */
#ifndef MX_TRACKER_COMMON_H
#define MX_TRACKER_COMMON_H
#include "event/event.h"
#include "event/link.h"

/* For trackers whose sites make up their statuses: closed for the words that usually mean that,
 * and else open. */
enum state common_state_of(struct slice status);

/* "Ada Quill <ada@example.org>", where the address may be hidden, or a name alone. */
struct person common_person(struct arena *arena, struct slice text);

/* Adds the change by which a member came to a list, or went. */
void common_add_member(struct event *ev, struct slice field, struct value member, bool removed);

/* The offset of the first such arrow that stands alone, as in "OLD => NEW"; else the length. */
size_t common_find_arrow(struct slice text, struct slice arrow);

/* Takes the lines up to the next blank one, and that. */
struct slice common_take_paragraph(struct slice *text);

/* Whether a link's path goes on behind its number, as in "/12/index.html", "/12-spring" or
 * "/12.pdf". Unless the tracker has such pages, it then leads to no issue. */
bool common_link_goes_on(const struct link *link);

/* Whether "Fwd:" or its like stands among the prefixes and tags that lead a subject. */
bool common_is_forward(struct slice subject);

/* Whether a line is quoted from another mail. */
bool common_is_quoted(struct slice line);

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
