/* dedupe/copies.h: a list of copies, numbered from 1. Once they are many, they wait in a temporary
 * file, and each takes 8 bytes of memory. A zeroed list is ready for use. */
#ifndef MX_DEDUPE_COPIES_H
#define MX_DEDUPE_COPIES_H
#include "base/spool.h"
#include "dedupe/copy.h"

/* The most bytes that the user of the list keeps for each copy. */
enum { COPIES_INDEX_SIZE = 60 };

struct copies {
	uint32_t count;
	uint64_t *ends; /* where each ends in the spool */
	size_t room;
	struct spool spool;
	struct cached_copy *cache;
};

/* Gives the copy's number. */
uint32_t copies_add(struct copies *copies, const struct copy *copy);

/* The result lasts until the next call. */
const struct copy *copies_get(struct copies *copies, uint32_t number);

void copies_free(struct copies *copies);

#endif
