#include "base/hash.h"

uint64_t hash_number(uint64_t hash, uint64_t number)
{
	hash = (hash ^ hash >> 31) * 0xd6e8feb86659fd93u + number + 0x9e3779b97f4a7c15u;
	hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93u;
	hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u;
	return hash ^ hash >> 32;
}

/* Eight bytes, the first one lowest, on any machine. Compilers make this one load. */
static uint64_t word_at(const char *text)
{
	const unsigned char *p = (const unsigned char *)text;

	return (uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 |
	       (uint64_t)p[4] << 32 | (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 |
	       (uint64_t)p[7] << 56;
}

uint64_t hash_text(uint64_t hash, struct slice text)
{
	uint64_t tail = 0;
	size_t i = 0;

	hash = hash_number(hash, text.n);
	for (; i + 8 <= text.n; i += 8) {
		uint64_t word = word_at(text.p + i) * 0x9fb21c651e98df25u;

		hash = (hash ^ hash >> 29 ^ word ^ word >> 32) * 0xd6e8feb86659fd93u;
	}
	for (; i < text.n; i++)
		tail = tail << 8 | (unsigned char)text.p[i];
	return hash_number(hash, tail);
}
