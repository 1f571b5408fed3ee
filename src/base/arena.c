#include "base/arena.h"
#include "base/mem.h"

/* Fuzzing builds set this to 1, so that a sanitizer sees the end of every allocation. */
#ifndef MX_ARENA_CHUNK
#define MX_ARENA_CHUNK ((size_t)256 << 10)
#endif

/* A reset keeps a chunk up to this size; a larger one served a single huge message. */
#define KEEP_LIMIT (MX_ARENA_CHUNK * 8)

struct arena_chunk {
	struct arena_chunk *older;
	size_t size;
	_Alignas(uint64_t) char bytes[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
	size_t start = (arena->used + 7) & ~(size_t)7;

	if (!arena->chunk || start + size > arena->chunk->size) {
		size_t room = size > MX_ARENA_CHUNK ? size : MX_ARENA_CHUNK;
		struct arena_chunk *chunk = mem_resize(NULL, sizeof(*chunk) + room, 1);

		chunk->older = arena->chunk;
		chunk->size = room;
		arena->chunk = chunk;
		start = 0;
	}
	arena->used = start + size;
	return arena->chunk->bytes + start;
}

struct slice arena_copy(struct arena *arena, struct slice text)
{
	char *copy = arena_alloc(arena, text.n + 1);

	if (text.n)
		memcpy(copy, text.p, text.n);
	copy[text.n] = '\0';
	return (struct slice){ copy, text.n };
}

void *arena_grow(struct arena *arena, void *items, size_t *room, size_t need, size_t size)
{
	size_t before = *room;
	void *grown;

	if (items && need <= before)
		return items;
	*room = need > before * 2 ? need + 4 : before * 2;
	grown = arena_alloc(arena, *room * size);
	return items ? memcpy(grown, items, before * size) : grown;
}

void arena_reset(struct arena *arena)
{
	struct arena_chunk *kept = NULL;

	for (struct arena_chunk *chunk = arena->chunk, *older; chunk; chunk = older) {
		older = chunk->older;
		if (chunk->size <= KEEP_LIMIT && (!kept || chunk->size > kept->size)) {
			free(kept);
			kept = chunk;
			kept->older = NULL;
		} else {
			free(chunk);
		}
	}
	*arena = (struct arena){ .chunk = kept };
}

void arena_free(struct arena *arena)
{
	arena_reset(arena);
	free(arena->chunk);
	arena->chunk = NULL;
}
