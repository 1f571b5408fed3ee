/* base/arena.h: many small allocations that end together. A zeroed arena is ready for use. */
#ifndef MX_BASE_ARENA_H
#define MX_BASE_ARENA_H
#include "base/slice.h"

struct arena {
	struct arena_chunk *chunk; /* the newest; it links to the older ones */
	size_t used;
};

/* Uninitialised memory, aligned for pointers and 64-bit numbers, until the next reset. */
void *arena_alloc(struct arena *arena, size_t size);

/* A copy of the text, with a NUL behind it. */
struct slice arena_copy(struct arena *arena, struct slice text);

/* As mem_grow, for an array in the arena. */
void *arena_grow(struct arena *arena, void *items, size_t *room, size_t need, size_t size);

/* Ends all allocations. Some memory is kept, so a loop that resets does not call malloc. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

#endif
