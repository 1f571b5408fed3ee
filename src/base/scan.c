/* Each function runs over whole blocks with vector instructions, where there are any, and
 * leaves the rest to a byte loop. That loop alone is the portable version. Where texts are often
 * short, a last block that overlaps the one before it spares the loop. */
#include "base/scan.h"
#include "base/ascii.h"
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__) && !defined(MX_PORTABLE)
#define VECTORS
#include <emmintrin.h>

enum { BLOCK = 16, STRIDE = 4 * BLOCK };

static __m128i load(const char *p)
{
	return _mm_loadu_si128((const __m128i *)(const void *)p);
}

/* All bytes of a text that is shorter than a block, some of them twice. It has at least 4. */
static __m128i load_short(const char *p, size_t n)
{
	size_t inset = n >= 8 ? 4 : 0;
	int32_t words[4];

	memcpy(&words[0], p, 4);
	memcpy(&words[1], p + inset, 4);
	memcpy(&words[2], p + n - 4 - inset, 4);
	memcpy(&words[3], p + n - 4, 4);
	return _mm_setr_epi32(words[0], words[1], words[2], words[3]);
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

/* Moving `low` to the least signed value leaves one comparison. */
static __m128i within(__m128i block, char low, char high)
{
	return _mm_cmplt_epi8(_mm_add_epi8(block, _mm_set1_epi8((char)(0x80 - low))),
			      _mm_set1_epi8((char)(high - low - 0x7f)));
}

static __m128i not_plain(__m128i block)
{
	return _mm_or_si128(unprintable(block), equal(block, '\\'));
}

static __m128i pair(const char *p, char a, char b, size_t gap)
{
	return _mm_and_si128(equal(load(p), a), equal(load(p + gap), b));
}

static inline __m128i pairs_in_stride(const char *p, char a, char b, size_t gap)
{
	__m128i hits = pair(p, a, b, gap);

#pragma GCC unroll 4
	for (size_t i = BLOCK; i < STRIDE; i += BLOCK)
		hits = _mm_or_si128(hits, pair(p + i, a, b, gap));
	return hits;
}

static unsigned mask(__m128i hits)
{
	return (unsigned)_mm_movemask_epi8(hits);
}

static bool any(__m128i hits)
{
	return mask(hits) != 0;
}

/* A bit for each LF in two blocks. */
static unsigned line_ends(const char *p)
{
	return mask(equal(load(p), '\n')) | mask(equal(load(p + BLOCK), '\n')) << BLOCK;
}

static size_t first(__m128i hits)
{
	return (size_t)__builtin_ctz(mask(hits));
}
#endif

static bool is_printable(char c)
{
	return (unsigned char)(c - ' ') <= '~' - ' ';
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
	if (n >= 4 && !any(unprintable(i ? load(p + n - BLOCK) : load_short(p, n))))
		return n;
#endif
	while (i < n && is_printable(p[i]))
		i++;
	return i;
}

#ifdef VECTORS
/* Skips pairs of blocks that are all printable, and gives their length. Their backslashes are
 * added to *backslashes. */
static size_t skip_printable(const char *p, size_t n, __m128i *backslashes)
{
	size_t i = 0;

	for (; i + 2 * (size_t)BLOCK <= n; i += 2 * (size_t)BLOCK) {
		__m128i a = load(p + i), b = load(p + i + BLOCK);

		if (any(_mm_or_si128(unprintable(a), unprintable(b))))
			break;
		*backslashes =
			_mm_or_si128(*backslashes, _mm_or_si128(equal(a, '\\'), equal(b, '\\')));
	}
	return i;
}
#endif

size_t scan_tabs(const char *p, size_t n, size_t *offsets, size_t most, unsigned *others)
{
	size_t i = 0, count = 0;

	*others = 0;
#ifdef VECTORS
	if (n >= BLOCK) {
		__m128i odd = _mm_setzero_si128(), backslashes = odd;

		while (i < n) {
			size_t at = i + BLOCK <= n ? i : n - BLOCK;
			__m128i block = load(p + at), tabs = equal(block, '\t');

			odd = _mm_or_si128(odd, _mm_andnot_si128(tabs, unprintable(block)));
			backslashes = _mm_or_si128(backslashes, equal(block, '\\'));
			for (unsigned hits = mask(tabs) >> (i - at); hits && count < most;
			     hits &= hits - 1)
				offsets[count++] = i + (size_t)__builtin_ctz(hits);
			i = at + BLOCK;
			/* The text before the last tab that is asked for is the long one. */
			if (count + 1 == most)
				i += skip_printable(p + i, n - i, &backslashes);
		}
		*others = (any(odd) ? SCAN_UNPRINTABLE : 0u) |
			  (any(backslashes) ? SCAN_BACKSLASH : 0u);
	}
#endif
	for (; i < n; i++) {
		if (p[i] != '\t')
			*others |= (is_printable(p[i]) ? 0u : SCAN_UNPRINTABLE) |
				   (p[i] == '\\' ? SCAN_BACKSLASH : 0u);
		else if (count < most)
			offsets[count++] = i;
	}
	return count;
}

size_t scan_digits(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i < n && n >= BLOCK; i += BLOCK) {
		__m128i hits;

		i = i + BLOCK <= n ? i : n - BLOCK;
		hits = equal(within(load(p + i), '0', '9'), 0);
		if (any(hits))
			return i + first(hits);
	}
#endif
	while (i < n && is_digit(p[i]))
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
	while (i < n && is_ascii(p[i]))
		i++;
	return i;
}

size_t scan_pair(const char *p, size_t n, char a, char b, size_t gap)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + gap + BLOCK <= n; i += BLOCK) {
		__m128i hits = pair(p + i, a, b, gap);

		if (any(hits))
			return i + first(hits);
		while (i + gap + BLOCK + STRIDE <= n &&
		       !any(pairs_in_stride(p + i + BLOCK, a, b, gap)))
			i += STRIDE;
	}
	if (i && !any(pair(p + n - gap - BLOCK, a, b, gap)))
		return n;
#endif
	for (; i + gap < n; i++)
		if (p[i] == a && p[i + gap] == b)
			return i;
	return n;
}

size_t scan_name(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		__m128i block = load(p + i);
		__m128i letters = within(_mm_or_si128(block, _mm_set1_epi8('a' - 'A')), 'a', 'z');
		__m128i marks = _mm_or_si128(within(block, '-', '.'), equal(block, '_'));
		__m128i hits = equal(
			_mm_or_si128(_mm_or_si128(letters, marks), within(block, '0', '9')), 0);

		if (any(hits))
			return i + first(hits);
	}
#endif
	while (i < n && (is_alnum(p[i]) || p[i] == '-' || p[i] == '.' || p[i] == '_'))
		i++;
	return i;
}

size_t scan_unfolded_end(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + 2 * (size_t)BLOCK < n; i += 2 * (size_t)BLOCK)
		for (unsigned ends = line_ends(p + i); ends; ends &= ends - 1)
			if (!is_blank(p[i + (size_t)__builtin_ctz(ends) + 1]))
				return i + (size_t)__builtin_ctz(ends);
#endif
	while (i < n && (p[i] != '\n' || (i + 1 < n && is_blank(p[i + 1]))))
		i++;
	return i;
}

size_t scan_line_of(const char *p, size_t n, const bool firsts[256])
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + 2 * (size_t)BLOCK < n; i += 2 * (size_t)BLOCK) {
		for (unsigned ends = line_ends(p + i); ends; ends &= ends - 1)
			if (firsts[(unsigned char)p[i + (size_t)__builtin_ctz(ends) + 1]])
				return i + (size_t)__builtin_ctz(ends);
	}
#endif
	for (; i + 1 < n; i++)
		if (p[i] == '\n' && firsts[(unsigned char)p[i + 1]])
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
		size_t end = i + (n - i < 255 * (size_t)BLOCK ? (n - i) / BLOCK : 255) * BLOCK;

#pragma GCC unroll 4
		for (; i < end; i += BLOCK)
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
	if (n >= 4 && n < BLOCK && !any(not_plain(load_short(p, n)))) {
		memcpy(to, p, n);
		return n;
	}
	for (; i + STRIDE <= n; i += STRIDE) {
		__m128i hits = _mm_setzero_si128();

#pragma GCC unroll 4
		for (size_t at = 0; at < STRIDE; at += BLOCK) {
			__m128i block = load(p + i + at);

			store(to + i + at, block);
			hits = _mm_or_si128(hits, not_plain(block));
		}
		if (any(hits))
			break;
	}
	for (; i < n && n >= BLOCK; i += BLOCK) {
		__m128i block;

		i = i + BLOCK <= n ? i : n - BLOCK;
		block = load(p + i);
		store(to + i, block);
		if (any(not_plain(block)))
			return i + first(not_plain(block));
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

size_t scan_copy_lines(char *to, const char *p, size_t n, size_t *written)
{
	size_t i = 0, lines = 0;

#ifdef VECTORS
	/* No branch depends on where a line ends, which the processor could not foresee. */
	while (i + STRIDE < n) {
		uint64_t hits = (uint64_t)1 << (STRIDE - 1);
		bool ends_line;

#pragma GCC unroll 4
		for (size_t at = 0; at < STRIDE; at += BLOCK) {
			__m128i block = load(p + i + at);

			store(to + i + lines + at, block);
			hits |= (uint64_t)mask(not_plain(block)) << at;
		}
		i += (size_t)__builtin_ctzll(hits);
		ends_line = p[i] == '\n';
		if ((ends_line + is_printable(p[i]) - (p[i] == '\\')) == 0)
			break;
		to[i + lines] = '\\';
		to[i + lines + 1] = 'n';
		i += ends_line;
		lines += ends_line;
	}
#endif
	while ((i += scan_copy_plain(to + i + lines, p + i, n - i)) < n && p[i] == '\n') {
		to[i + lines++] = '\\';
		to[i++ + lines] = 'n';
	}
	*written = i + lines;
	return i;
}
