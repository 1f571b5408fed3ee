#include "dedupe/copies.h"
#include "base/mem.h"

/* The copies go to the file once they and their indexes fill MOST_HELD. From then on the cache
 * serves the top of a large tree. */
enum { MOST_HELD = 80 << 20, CACHED = 1 << 15 };

struct cached_copy {
	uint32_t number;
	struct copy copy;
};

uint32_t copies_add(struct copies *copies, const struct copy *copy)
{
	struct slice bytes = { (const char *)copy,
			       offsetof(struct copy, head) + copy->head_length };
	uint64_t indexes = (uint64_t)copies->count * (sizeof(*copies->ends) + COPIES_INDEX_SIZE);

	copies->spool.held = indexes < MOST_HELD ? (size_t)(MOST_HELD - indexes) : 0;
	copies->ends = mem_grow(copies->ends, &copies->room, (size_t)copies->count + 1,
				sizeof(*copies->ends));
	copies->ends[copies->count] = spool_line(&copies->spool, bytes).offset + bytes.n;
	return ++copies->count;
}

const struct copy *copies_get(struct copies *copies, uint32_t number)
{
	struct cached_copy *cached;

	if (!copies->cache)
		copies->cache = mem_zeroed(CACHED, sizeof(*copies->cache));
	cached = &copies->cache[copies->spool.has_file ? number % CACHED : 0];
	if (cached->number != number) {
		/* A line end stands between two. */
		uint64_t start = number > 1 ? copies->ends[number - 2] + 1 : 0;

		cached->number = number;
		spool_copy(&copies->spool,
			   (struct spooled){ start, (size_t)(copies->ends[number - 1] - start) },
			   &cached->copy);
	}
	return &cached->copy;
}

void copies_free(struct copies *copies)
{
	free(copies->ends);
	free(copies->cache);
	spool_free(&copies->spool);
}
