/* Each function runs over whole blocks with vector instructions, where there are any, and
 * leaves the rest to a byte loop. That loop alone is the portable version. Where texts are often
 * short, a last block that overlaps the one before it spares the loop. */
#include "base/scan.h"
#include "base/ascii.h"
#include "base/scan_text.h"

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
#endif

size_t scan_printable(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		vector hits = vector_printable(vector_load(p + i));

		if (!vector_all(hits))
			return i + vector_first(~hits);
	}
	if (n >= 4 &&
	    vector_all(vector_printable(i ? vector_load(p + n - BLOCK) : load_short(p, n))))
		return n;
#endif
	while (i < n && is_printable(p[i]))
		i++;
	return i;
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
	if (gap + STRIDE <= n) {
		for (size_t last = n - gap - STRIDE;; i += STRIDE) {
			vector hits = { 0 };

			i = i < last ? i : last;
			EACH_BLOCK (at, STRIDE)
				hits |= vector_pairs(p + i + at, a, b, gap);
			if (vector_any(hits)) {
				uint64_t bits = 0;

				EACH_BLOCK (at, STRIDE)
					bits |= (uint64_t)vector_mask(
							vector_pairs(p + i + at, a, b, gap))
						<< at;
				return i + (size_t)__builtin_ctzll(bits);
			}
			if (i == last)
				return n;
		}
	}
	for (; i + gap < n && gap + BLOCK <= n; i += BLOCK) {
		vector hits;

		i = i + gap + BLOCK <= n ? i : n - gap - BLOCK;
		if (vector_any(hits = vector_pairs(p + i, a, b, gap)))
			return i + vector_first(hits);
	}
#endif
	for (const char *hit; i + gap < n && (hit = memchr(p + i, a, n - gap - i)) != NULL; i++)
		if (p[(i = (size_t)(hit - p)) + gap] == b)
			return i;
	return n;
}

size_t scan_space(const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		vector hits = vector_space(vector_load(p + i));

		if (vector_any(hits))
			return i + vector_first(hits);
	}
#endif
	while (i < n && !is_space(p[i]))
		i++;
	return i;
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
	for (; i + STRIDE < n; i += STRIDE) {
		for (uint64_t ends = scan_bits(p + i, STRIDE, '\n', '\n'); ends;) {
			size_t end = i + scan_take_bit(&ends);

			if (!is_blank(p[end + 1]))
				return end;
		}
	}
#endif
	while (i < n && (p[i] != '\n' || (i + 1 < n && is_blank(p[i + 1]))))
		i++;
	return i;
}

size_t scan_line_of(const char *p, size_t n, const bool firsts[256])
{
	size_t i = 0;

#ifdef VECTORS
	for (; i + STRIDE < n; i += STRIDE) {
		for (uint64_t ends = scan_bits(p + i, STRIDE, '\n', '\n'); ends;) {
			size_t end = i + scan_take_bit(&ends);

			if (firsts[(unsigned char)p[end + 1]])
				return end;
		}
	}
#endif
	for (; i + 1 < n; i++)
		if (p[i] == '\n' && firsts[(unsigned char)p[i + 1]])
			return i;
	return n;
}

size_t scan_copy_plain(char *to, const char *p, size_t n)
{
	size_t i = 0;

#ifdef VECTORS
	if (n >= 4 && n < BLOCK && vector_all(vector_plain(load_short(p, n)))) {
		memcpy(to, p, n);
		return n;
	}
	for (; i + STRIDE <= n; i += STRIDE) {
		vector hits = ~(vector){ 0 };

		EACH_BLOCK (at, STRIDE) {
			vector block = vector_load(p + i + at);

			vector_store(to + i + at, block);
			hits &= vector_plain(block);
		}
		if (!vector_all(hits))
			break;
	}
	for (; i < n && n >= BLOCK; i += BLOCK) {
		vector block;

		i = i + BLOCK <= n ? i : n - BLOCK;
		block = vector_load(p + i);
		vector_store(to + i, block);
		if (!vector_all(vector_plain(block)))
			return i + vector_first(~vector_plain(block));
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
	for (; i + STRIDE <= n; i += STRIDE) {
		uint64_t hits = 0;

		EACH_BLOCK (at, STRIDE) {
			vector block = vector_load(p + i + at);

			vector_store(to + i + at, block);
			hits |= (uint64_t)vector_mask(vector_equal(block, c)) << at;
		}
		if (hits)
			return i + (size_t)__builtin_ctzll(hits);
	}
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
