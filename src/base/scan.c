/* Each function runs over whole blocks with vector instructions, where there are any, and
 * leaves the rest to a byte loop. That loop alone is the portable version. */
#include "base/scan.h"
#include <stdbool.h>

#if defined(__SSE2__) && !defined(MX_PORTABLE)
#define VECTORS
#include <emmintrin.h>

enum { BLOCK = 16 };

static __m128i load(const char *p)
{
	return _mm_loadu_si128((const __m128i *)(const void *)p);
}

static void store(char *p, __m128i block)
{
	_mm_storeu_si128((__m128i *)(void *)p, block);
}

static __m128i equal(__m128i block, char c)
{
	return _mm_cmpeq_epi8(block, _mm_set1_epi8(c));
}

/* Adding 1 makes DEL negative, like the bytes above it, so one signed comparison does. */
static __m128i unprintable(__m128i block)
{
	return _mm_cmplt_epi8(_mm_add_epi8(block, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1));
}

static bool any(__m128i hits)
{
	return _mm_movemask_epi8(hits) != 0;
}

static size_t first(__m128i hits)
{
	return (size_t)__builtin_ctz((unsigned)_mm_movemask_epi8(hits));
}
#endif

static bool is_printable(char c)
{
	return c >= ' ' && c <= '~';
}

size_t scan_printable(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		__m128i hits = unprintable(load(p + i));

		if (any(hits))
			return i + first(hits);
	}
#endif
	while (i < n && is_printable(p[i]))
		i++;
	return i;
}

size_t scan_ascii(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK)
		if (any(load(p + i)))
			return i + first(load(p + i));
#endif
	while (i < n && (unsigned char)p[i] < 0x80)
		i++;
	return i;
}

size_t scan_pair(const char *p, size_t n, char a, char b, size_t gap)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + gap + BLOCK <= n; i += BLOCK) {
		__m128i hits = _mm_and_si128(equal(load(p + i), a), equal(load(p + i + gap), b));

		if (any(hits))
			return i + first(hits);
	}
#endif
	for (; i + gap < n; i++)
		if (p[i] == a && p[i + gap] == b)
			return i;
	return n;
}

size_t scan_count(const char *p, size_t n, char c)
{
	size_t i = 0, count = 0;

#ifdef VECTORS
	while (i + BLOCK <= n) {
		__m128i lanes = _mm_setzero_si128();

		/* A lane counts up to 255. */
		for (int round = 0; round < 255 && i + BLOCK <= n; round++, i += BLOCK)
			lanes = _mm_sub_epi8(lanes, equal(load(p + i), c));
		lanes = _mm_sad_epu8(lanes, _mm_setzero_si128());
		count += (size_t)_mm_cvtsi128_si32(lanes) + (size_t)_mm_extract_epi16(lanes, 4);
	}
#endif
	for (; i < n; i++)
		count += p[i] == c;
	return count;
}

size_t scan_copy_plain(char *to, const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		__m128i block = load(p + i);
		__m128i hits = _mm_or_si128(unprintable(block), equal(block, '\\'));

		store(to + i, block);
		if (any(hits))
			return i + first(hits);
	}
#endif
	for (; i < n && is_printable(p[i]) && p[i] != '\\'; i++)
		to[i] = p[i];
	return i;
}

size_t scan_copy_until(char *to, const char *p, size_t n, char c)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		__m128i block = load(p + i);

		store(to + i, block);
		if (any(equal(block, c)))
			return i + first(equal(block, c));
	}
#endif
	for (; i < n && p[i] != c; i++)
		to[i] = p[i];
	return i;
}
