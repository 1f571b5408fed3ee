/* base/vector.h: a block of bytes in one register, for SSE2 and NEON. VECTORS is defined where
 * there is one of them, unless the build has CPPFLAGS=-DMX_PORTABLE.
 * A test of a block gives `hits`: a block with all bits set in each byte that passes. The
 * operators | & ~ work on blocks. */
#ifndef MX_BASE_VECTOR_H
#define MX_BASE_VECTOR_H
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(MX_PORTABLE) && \
	(defined(__SSE2__) || (defined(__AARCH64EL__) && defined(__ARM_NEON)))
#define VECTORS

/* A stride has a bit of a uint64_t for each byte. */
enum { BLOCK = 16, STRIDE = 4 * BLOCK };

#define EACH_BLOCK(at, size) \
	_Pragma("GCC unroll 8") for (size_t at = 0; (at) < (size); (at) += BLOCK)

typedef unsigned char vector __attribute__((vector_size(BLOCK)));
typedef signed char signed_vector __attribute__((vector_size(BLOCK)));

static inline vector vector_load(const char *p)
{
	vector block;

	memcpy(&block, p, sizeof(block));
	return block;
}

static inline void vector_store(char *p, vector block)
{
	memcpy(p, &block, sizeof(block));
}

static inline vector vector_equal(vector block, char c)
{
	return (vector)(block == (unsigned char)c);
}

/* Moving `high` to the greatest signed value leaves one comparison. */
static inline vector vector_within(vector block, char low, char high)
{
	return (vector)((signed_vector)(block + (unsigned char)(0x7f - high)) >
			(signed char)(0x7e - (high - low)));
}

static inline vector vector_printable(vector block)
{
	return vector_within(block, ' ', '~');
}

static inline vector vector_space(vector block)
{
	return vector_equal(block, ' ') | vector_within(block, '\t', '\n') |
	       vector_equal(block, '\r');
}

/* What stands for itself in a cell of TSV. */
static inline vector vector_plain(vector block)
{
	return vector_printable(block) & ~vector_equal(block, '\\');
}

/* The bytes that are `a`, and have `b` at that distance behind them. */
static inline vector vector_pairs(const char *p, char a, char b, size_t gap)
{
	return vector_equal(vector_load(p), a) & vector_equal(vector_load(p + gap), b);
}

/* What each processor does in its own way:
 * vector_mask	a bit for each of the hits, the first byte's lowest
 * vector_any	whether there is a hit
 * vector_all	whether all bytes are hits
 * vector_first	the offset of the first hit, which must be there
 * vector_sum	the sum of the bytes */
#ifdef __SSE2__
#include <emmintrin.h>

static inline unsigned vector_mask(vector hits)
{
	return (unsigned)_mm_movemask_epi8((__m128i)hits);
}

static inline bool vector_any(vector hits)
{
	return vector_mask(hits) != 0;
}

static inline bool vector_all(vector hits)
{
	return vector_mask(hits) == 0xffff;
}

static inline size_t vector_first(vector hits)
{
	return (size_t)__builtin_ctz(vector_mask(hits));
}

static inline size_t vector_sum(vector block)
{
	__m128i sums = _mm_sad_epu8((__m128i)block, _mm_setzero_si128());

	return (size_t)(sums[0] + sums[1]);
}
#else
#include <arm_neon.h>

static inline unsigned vector_mask(vector hits)
{
	const vector weights = { 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128 };
	uint8x16_t bits = (uint8x16_t)(hits & weights);

	return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, BLOCK / 2))));
}

/* Four bits for each hit are quicker to get than one. */
static inline uint64_t vector_nibbles(vector hits)
{
	return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16((uint16x8_t)hits, 4)), 0);
}

static inline bool vector_any(vector hits)
{
	return vector_nibbles(hits) != 0;
}

static inline bool vector_all(vector hits)
{
	return vector_nibbles(hits) == UINT64_MAX;
}

static inline size_t vector_first(vector hits)
{
	return (size_t)__builtin_ctzll(vector_nibbles(hits)) / 4;
}

static inline size_t vector_sum(vector block)
{
	return vaddlvq_u8((uint8x16_t)block);
}
#endif
#endif

#endif
