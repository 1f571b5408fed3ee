/* base/scan_text.h: more scans like those of base/scan.h, for the text of pages. */
#ifndef MX_BASE_SCAN_TEXT_H
#define MX_BASE_SCAN_TEXT_H
#include "base/vector.h"
#include <stddef.h>

enum { SCAN_BITS = 64 };

/* A bit for each of the first SCAN_BITS bytes that is in a range, the first byte's lowest. Those
 * from n on count as NUL. */
static inline uint64_t scan_bits(const char *p, size_t n, char low, char high)
{
	char padded[SCAN_BITS];
	uint64_t bits = 0;

	if (n < SCAN_BITS)
		p = memcpy(memset(padded, 0, sizeof(padded)), p, n);
#ifdef VECTORS
#pragma GCC unroll 4
	for (size_t i = 0; i < SCAN_BITS; i += BLOCK)
		bits |= (uint64_t)vector_mask(
				low == high ? vector_equal(vector_load(p + i), low)
					    : vector_within(vector_load(p + i), low, high))
			<< i;
#else
	for (size_t i = 0; i < SCAN_BITS; i++)
		bits |= (uint64_t)((unsigned char)(p[i] - low) <= high - low) << i;
#endif
	return bits;
}

/* Takes the lowest of such bits, which must not all be 0, and gives its offset. */
static inline size_t scan_take_bit(uint64_t *bits)
{
	size_t offset = (size_t)__builtin_ctzll(*bits);

	*bits &= *bits - 1;
	return offset;
}

/* Writes `base` plus the offset of each, and gives their number. So as to take no branch on that,
 * it may write three more. */
static inline size_t scan_note_bits(size_t *to, size_t base, uint64_t bits)
{
	size_t count = 0;

	do {
#pragma GCC unroll 3
		for (int i = 0; i < 3; i++) {
			to[count] = base +
				    (size_t)__builtin_ctzll(bits | UINT64_C(1) << (SCAN_BITS - 1));
			count += bits != 0;
			bits &= bits - 1;
		}
	} while (bits);
	return count;
}

/* As scan_pair, but bytes count as equal if they differ only in the bit that tells letter case. */
size_t scan_folded_pair(const char *p, size_t n, char a, char b, size_t gap);

/* The first byte that is `low` or below it, or that equals c in that sense. */
size_t scan_low_or_folded(const char *p, size_t n, char low, char c);

/* The first byte that is not printable ASCII, a tab or an LF; or that is c, and stands behind a
 * byte other than white space. */
size_t scan_odd_or_glued(const char *p, size_t n, char c);

#endif
