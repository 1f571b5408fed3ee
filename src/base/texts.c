#include "base/texts.h"
#include "base/buf.h"
#include "base/hash.h"

void texts_add(struct texts *texts, struct slice text)
{
	texts->items = arena_grow(texts->arena, texts->items, &texts->room, texts->count + 1,
				  sizeof(text));
	texts->items[texts->count++] = text;
}

void texts_drop_repeats(struct texts *texts)
{
	size_t size = 2 * texts->count + 1, kept = 0;
	/* A hash table of the kept ones' places, counted from 1. */
	uint32_t *slots =
		memset(arena_alloc(texts->arena, size * sizeof(*slots)), 0, size * sizeof(*slots));

	for (size_t i = 0; i < texts->count; i++) {
		struct slice text = texts->items[i];
		size_t slot = (size_t)(hash_text(0, text) % size);

		while (slots[slot] && !slice_eq(texts->items[slots[slot] - 1], text))
			slot = (slot + 1) % size;
		if (!slots[slot]) {
			texts->items[kept++] = text;
			slots[slot] = (uint32_t)kept;
		}
	}
	texts->count = kept;
}

struct slice texts_join(const struct texts *texts, struct slice separator)
{
	struct buf joined = { .arena = texts->arena };

	for (size_t i = 0; i < texts->count; i++)
		buf_add_item(&joined, separator, texts->items[i]);
	return buf_slice(&joined);
}
