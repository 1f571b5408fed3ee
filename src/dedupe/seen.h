/* dedupe/seen.h: the events that were passed on, and the search for a copy among them. */
#ifndef MX_DEDUPE_SEEN_H
#define MX_DEDUPE_SEEN_H
#include "dedupe/copies.h"
#include "dedupe/tree.h"

/* The ways in which entries are sorted. Each goes on by time. */
enum seen_order {
	BY_EXACT,          /* to find an equal wording */
	BY_DAY_AND_HEAD,   /* to find what a cut wording is the start of; by actor too */
	BY_ACTOR_AND_HEAD, /* the same, where the day is not known */
	BY_HEAD,           /* the same, where the cut hides the actor too */
	BY_GIST,           /* to find what an archive has altered */
	SEEN_ORDERS
};

/* A zeroed one is ready for use. */
struct seen {
	struct copies entries;
	uint16_t records;
	bool has_altered;               /* until a copy is, no gist is searched for */
	bool has_poor;                  /* an entry lacks something that a later copy may tell */
	struct tree trees[SEEN_ORDERS]; /* each is brought up to date when it is searched */
	uint32_t sorted[SEEN_ORDERS];   /* how many entries are in it */
};

/* Adds the event and gives its number, from 1; or 0 if it only repeats an entry. */
uint32_t seen_add(struct seen *seen, struct event *ev);

/* Adds an event that an earlier run passed on. seen_add is sure to know it from then on. */
void seen_add_stored(struct seen *seen, struct event *ev);

/* Whether a later entry is a better copy of this one. */
bool seen_has_better_copy(struct seen *seen, uint32_t number);

void seen_free(struct seen *seen);

#endif
