/* dedupe/copy.h: what makes two records copies of one event, in a bounded size. */
#ifndef MX_DEDUPE_COPY_H
#define MX_DEDUPE_COPY_H
#include "base/period.h"
#include "dedupe/gist.h"
#include "event/event.h"

enum { WORDING_JUDGED = 256, LONGEST_HEAD = sizeof(uint64_t) + WORDING_JUDGED };

/* One copy of an event. The hashes are wide enough for no two to be equal by chance. */
struct copy {
	uint64_t kind;   /* a hash of key, action and what else must be equal */
	uint64_t exact;  /* of that, the actor, the comment's number, the wording, its being cut */
	uint64_t actor;  /* a hash; 0 if unknown */
	uint32_t id;     /* the same; it never decides alone */
	uint32_t gist;   /* see dedupe/gist.h; 0 if there is no id, or the wording is cut */
	int64_t time;    /* INT64_MIN if there is no date */
	uint32_t length; /* of the wording */
	uint16_t head_length;
	uint8_t last_word; /* the length of a cut wording's end, if that may begin an address */
	unsigned precision : 2;
	bool cut : 1; /* the record is */
	bool wording_cut : 1;
	bool mail : 1;
	bool utc : 1;
	bool lacks_login : 1; /* which other copies may have */
	bool gist_partial : 1;
	bool altered : 1; /* it is from a page, or from text that has lost its headers */
	struct damage damage;
	uint16_t actor_gist;
	uint16_t record; /* a count that wraps, by which the events of one record know each other */
	/* The comment's number and the wording's start, or as much as is known. It comes last, so
	 * that its unused part need not be stored. */
	char head[LONGEST_HEAD];
};

struct copy copy_of(struct event *ev);

struct slice copy_head(const struct copy *it);

/* What a cut copy would be if its last word were known to begin an address.
 * False if there is no such word. */
bool copy_with_address(const struct copy *it, struct copy *with);

/* The times at which a copy that tells at least as much can be dated. */
struct period copy_window(const struct copy *it);

/* For two whose kinds and wordings agree: whether `better` is the same event as `copy` and tells
 * at least as much. */
bool copy_repeats(const struct copy *copy, const struct copy *better);

/* The same two for copies that agree in id and gist. */
struct period copy_gist_window(const struct copy *it);
bool copy_repeats_gist(const struct copy *copy, const struct copy *better);

#endif
