/* dedupe/identity.h: what makes two records copies of one event, in a bounded size. */
#ifndef MX_DEDUPE_IDENTITY_H
#define MX_DEDUPE_IDENTITY_H
#include "base/period.h"
#include "event/event.h"

enum { WORDING_JUDGED = 256, IDENTITY_HEAD = sizeof(uint64_t) + WORDING_JUDGED };

struct identity {
	uint64_t kind;    /* a hash of key, action and what else must be equal */
	uint64_t exact;   /* of that, the actor, the comment's number and the whole wording */
	int64_t time;     /* INT64_MIN if there is no date */
	const char *head; /* the comment's number and the wording's start, or as much as is known */
	uint32_t actor, id; /* hashes; 0 if unknown */
	uint32_t length;    /* of the wording */
	uint16_t head_length;
	uint8_t last_word; /* the length of a cut wording's end that may be an address's local part
			    */
	unsigned precision : 2;
	bool cut : 1;  /* the record is */
	bool open : 1; /* the wording is, too */
	bool mail : 1;
};

/* The head lives in the event's arena. */
struct identity identity_of(struct event *ev);

struct slice identity_head(const struct identity *it);

/* The identity that a cut record would have if its last word were known to begin an address.
 * Its head is written to `room`. False if there is no such word. */
bool identity_with_address(const struct identity *it, struct identity *with,
			   char room[IDENTITY_HEAD]);

/* The times at which a copy that tells at least as much can be dated. */
struct period identity_window(const struct identity *it);

/* For two whose kinds and wordings agree: whether `better` is the same event as `copy` and tells
 * at least as much. */
bool identity_covers(const struct identity *better, const struct identity *copy);

#endif
