#include "base/hash.h"
#include "base/mem.h"
#include "split/dump.h"

enum { LANES = 4 };

/* Long text is first folded into a few words, in lanes that do not wait for each other. */
static uint64_t hash_part(struct slice text)
{
	uint64_t lanes[LANES] = { 0 }, word;
	size_t at = 0;

	if (text.n < 2 * sizeof(lanes))
		return hash_fixed(text);
	for (; at + sizeof(lanes) <= text.n; at += sizeof(lanes)) {
#pragma GCC unroll 4
		for (size_t i = 0; i < LANES; i++) {
			memcpy(&word, text.p + at + i * sizeof(word), sizeof(word));
			word = (lanes[i] ^ word) * 0x9fb21c651e98df25u;
			lanes[i] = (word ^ word >> 32) * 0xd6e8feb86659fd93u;
		}
	}
	return hash_fixed((struct slice){ (const char *)lanes, sizeof(lanes) }) * 3 +
	       hash_fixed(slice_from(text, at)) + text.n;
}

uint64_t repeats_hash(const struct slice *parts, size_t count)
{
	uint64_t hash = 0;

	for (size_t i = 0; i < count; i++)
		hash = hash * 3 + hash_part(parts[i]);
	return hash;
}

uint64_t repeats_again(struct repeats *repeats, uint64_t hash)
{
	uint32_t known = repeats->seen.count;
	uint32_t number =
		intern_add(&repeats->seen, (struct slice){ (const char *)&hash, sizeof(hash) });

	if (number <= known)
		return ++repeats->times[number];
	repeats->times = mem_grow(repeats->times, &repeats->room, (size_t)number + 1, sizeof(hash));
	repeats->times[number] = 1;
	return 0;
}

void repeats_free(struct repeats *repeats)
{
	intern_free(&repeats->seen);
	free(repeats->times);
	*repeats = (struct repeats){ 0 };
}
