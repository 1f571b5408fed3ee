/* base/pack.h: taking bytes out of a block, with no branch on any of them. */
#ifndef MX_BASE_PACK_H
#define MX_BASE_PACK_H
#include "base/vector.h"

#ifdef VECTORS
typedef uint64_t vector_halves __attribute__((vector_size(BLOCK)));

/* The hits for all bytes from that offset on. */
static inline vector pack_from(size_t offset)
{
	const signed_vector offsets = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

	return (vector)(offsets >= (signed char)offset);
}

/* Writes the bytes that are not dropped, and gives their number. `to` needs room for a block.
 * In each half, a byte counts those dropped before it, and moves by each bit of that in turn. */
static inline size_t pack(char *to, vector block, vector dropped)
{
	vector_halves bytes = (vector_halves)(block & ~dropped), sums, ways;
	uint64_t halves[2];
	size_t first;

	sums = (vector_halves)(dropped & 1);
	sums += sums << 8;
	sums += sums << 16;
	sums += sums << 32;
	ways = sums & ~(vector_halves)dropped;
#pragma GCC unroll 3
	for (unsigned char by = 1; by < 8; by *= 2) {
		vector_halves moves = (vector_halves)vector_equal((vector)ways & by, (char)by);

		bytes = (bytes & ~moves) | (bytes & moves) >> 8 * by;
		ways = (ways & ~moves) | (ways & moves) >> 8 * by;
	}
	memcpy(halves, &bytes, sizeof(halves));
	first = 8 - (size_t)(sums[0] >> 56);
	memcpy(to, &halves[0], 8);
	memcpy(to + first, &halves[1], 8);
	return first + 8 - (size_t)(sums[1] >> 56);
}
#endif

#endif
