/* split/repeats.h: messages of one page that nothing tells apart but their place. */
#ifndef MX_SPLIT_REPEATS_H
#define MX_SPLIT_REPEATS_H
#include "base/intern.h"

/* A zeroed one is ready for use. */
struct repeats {
	struct intern seen;
	uint64_t *times; /* by the number of a hash */
	size_t room;
};

/* Counts a message by its hash, and gives its `again` flag: 0 the first time, then 2, 3, ... */
uint64_t repeats_again(struct repeats *repeats, uint64_t hash);

/* Leaves it empty and ready for use. */
void repeats_free(struct repeats *repeats);

#endif
