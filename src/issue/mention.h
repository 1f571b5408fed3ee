/* issue/mention.h: the distinct ways in which messages state a person. */
#ifndef MX_ISSUE_MENTION_H
#define MX_ISSUE_MENTION_H
#include "base/intern.h"
#include "event/event.h"

/* TOLD is the name that the user's aliases give. */
enum spelling { TOLD, NAME, LOGIN, ADDRESS, SPELLINGS };

/* What one message states together, as numbers in mentions.texts. */
struct stated {
	uint32_t spellings[SPELLINGS];
	uint32_t site;    /* on which the login holds */
	uint32_t of_list; /* not 0 if the address is the list's */
};

struct moment {
	uint64_t time, position, order;
};

struct mention {
	struct stated stated;
	uint64_t count;
	struct moment first;
	uint32_t same_as; /* another mention of the same person, or 0 */
	uint32_t name;    /* in the one that stands for a person: the name to use */
};

/* A zeroed one is ready for use. */
struct mentions {
	struct intern texts, distinct;
	struct mention *items; /* from 1 to distinct.count */
	size_t room;
};

int moment_order(const struct moment *a, const struct moment *b);

/* Notes the event's actor, and the people in its values. Automation is left out. */
void mentions_add(struct mentions *all, struct event *ev);

void mentions_free(struct mentions *all);

#endif
