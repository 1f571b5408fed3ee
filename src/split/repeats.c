#include "base/hash.h"
#include "base/mem.h"
#include "split/dump.h"

uint64_t repeats_hash(const struct slice *parts, size_t count)
{
	uint64_t hash = 0;

	for (size_t i = 0; i < count; i++)
		hash = hash_text(hash, parts[i]);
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
