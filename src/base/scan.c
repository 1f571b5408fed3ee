/* Each function runs over whole blocks with vector instructions, where there are any, and
 * leaves the rest to a byte loop. That loop alone is the portable version. Where texts are often
 * short, a last block that overlaps the one before it spares the loop. */
#include "base/scan.h"
#include "base/ascii.h"
#include "base/vector.h"

#ifdef VECTORS
/* All bytes of a text that is shorter than a block, some of them twice. It has at least 4. */
static vector load_short(const char *p, size_t n)
{
	typedef uint32_t quarters __attribute__((vector_size(BLOCK)));
	size_t inset = n >= 8 ? 4 : 0;
	uint32_t words[4];

	memcpy(&words[0], p, 4);
	memcpy(&words[1], p + inset, 4);
	memcpy(&words[2], p + n - 4 - inset, 4);
	memcpy(&words[3], p + n - 4, 4);
	return (vector)(quarters){ words[0], words[1], words[2], words[3] };
}

static vector unprintable(vector block)
{
	return vector_within(block, '~' + 1, ' ' - 1);
}

static vector not_plain(vector block)
{
	return unprintable(block) | vector_equal(block, '\\');
}

static vector pair(const char *p, char a, char b, size_t gap)
{
	return vector_equal(vector_load(p), a) & vector_equal(vector_load(p + gap), b);
}

static inline vector pairs_in_stride(const char *p, char a, char b, size_t gap)
{
	vector hits = pair(p, a, b, gap);

#pragma GCC unroll 4
	for (size_t i = BLOCK; i < STRIDE; i += BLOCK)
		hits |= pair(p + i, a, b, gap);
	return hits;
}

/* A bit for each LF in two blocks. */
static unsigned line_ends(const char *p)
{
	return vector_mask(vector_equal(vector_load(p), '\n')) |
	       vector_mask(vector_equal(vector_load(p + BLOCK), '\n')) << BLOCK;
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
		vector hits = unprintable(vector_load(p + i));

		if (vector_any(hits))
			return i + vector_first(hits);
	}
	if (n >= 4 && !vector_any(unprintable(i ? vector_load(p + n - BLOCK) : load_short(p, n))))
		return n;
#endif
	while (i < n && is_printable(p[i]))
		i++;
	return i;
}

#ifdef VECTORS
/* Skips pairs of blocks that are all printable, and gives their length. Their backslashes are
 * added to *backslashes. */
static size_t skip_printable(const char *p, size_t n, vector *backslashes)
{
	size_t i = 0;

	for (; i + 2 * (size_t)BLOCK <= n; i += 2 * (size_t)BLOCK) {
		vector a = vector_load(p + i), b = vector_load(p + i + BLOCK);

		if (vector_any(unprintable(a) | unprintable(b)))
			break;
		*backslashes |= vector_equal(a, '\\') | vector_equal(b, '\\');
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
		vector odd = { 0 }, backslashes = odd;

		while (i < n) {
			size_t at = i + BLOCK <= n ? i : n - BLOCK;
			vector block = vector_load(p + at), tabs = vector_equal(block, '\t');

			odd |= ~tabs & unprintable(block);
			backslashes |= vector_equal(block, '\\');
			for (unsigned hits = vector_mask(tabs) >> (i - at); hits && count < most;
			     hits &= hits - 1)
				offsets[count++] = i + (size_t)__builtin_ctz(hits);
			i = at + BLOCK;
			/* The text before the last tab that is asked for is the long one. */
			if (count + 1 == most)
				i += skip_printable(p + i, n - i, &backslashes);
		}
		*others = (vector_any(odd) ? SCAN_UNPRINTABLE : 0u) |
			  (vector_any(backslashes) ? SCAN_BACKSLASH : 0u);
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
		vector hits;

		i = i + BLOCK <= n ? i : n - BLOCK;
		hits = ~vector_within(vector_load(p + i), '0', '9');
		if (vector_any(hits))
			return i + vector_first(hits);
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
	for (; i + BLOCK <= n; i += BLOCK) {
		vector hits = (vector)((signed_vector)vector_load(p + i) < 0);

		if (vector_any(hits))
			return i + vector_first(hits);
	}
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
		vector hits = pair(p + i, a, b, gap);

		if (vector_any(hits))
			return i + vector_first(hits);
		while (i + gap + BLOCK + STRIDE <= n &&
		       !vector_any(pairs_in_stride(p + i + BLOCK, a, b, gap)))
			i += STRIDE;
	}
	if (i && !vector_any(pair(p + n - gap - BLOCK, a, b, gap)))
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
		vector block = vector_load(p + i);
		vector letters = vector_within(block | ('a' - 'A'), 'a', 'z');
		vector marks = vector_within(block, '-', '.') | vector_equal(block, '_');
		vector hits = ~(letters | marks | vector_within(block, '0', '9'));

		if (vector_any(hits))
			return i + vector_first(hits);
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
		vector lanes = { 0 };
		/* A lane counts up to 255. */
		size_t end = i + (n - i < 255 * (size_t)BLOCK ? (n - i) / BLOCK : 255) * BLOCK;

#pragma GCC unroll 4
		for (; i < end; i += BLOCK)
			lanes -= vector_equal(vector_load(p + i), c);
		count += vector_sum(lanes);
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
	if (n >= 4 && n < BLOCK && !vector_any(not_plain(load_short(p, n)))) {
		memcpy(to, p, n);
		return n;
	}
	for (; i + STRIDE <= n; i += STRIDE) {
		vector hits = { 0 };

#pragma GCC unroll 4
		for (size_t at = 0; at < STRIDE; at += BLOCK) {
			vector block = vector_load(p + i + at);

			vector_store(to + i + at, block);
			hits |= not_plain(block);
		}
		if (vector_any(hits))
			break;
	}
	for (; i < n && n >= BLOCK; i += BLOCK) {
		vector block;

		i = i + BLOCK <= n ? i : n - BLOCK;
		block = vector_load(p + i);
		vector_store(to + i, block);
		if (vector_any(not_plain(block)))
			return i + vector_first(not_plain(block));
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
		vector block = vector_load(p + i);

		vector_store(to + i, block);
		if (vector_any(vector_equal(block, c)))
			return i + vector_first(vector_equal(block, c));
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
			vector block = vector_load(p + i + at);

			vector_store(to + i + lines + at, block);
			hits |= (uint64_t)vector_mask(not_plain(block)) << at;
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
