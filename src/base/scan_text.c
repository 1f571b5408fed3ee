#include "base/scan_text.h"
#include "base/ascii.h"

enum { CASE_BIT = 'a' - 'A' };

#ifdef VECTORS
static inline vector folded_pair(const char *p, char a, char b, size_t gap)
{
	return vector_equal(vector_load(p) | CASE_BIT, a) &
	       vector_equal(vector_load(p + gap) | CASE_BIT, b);
}

static inline vector odd_or_glued(const char *p, char c)
{
	vector block = vector_load(p);

	return ~(vector_printable(block) | vector_within(block, '\t', '\n')) |
	       (vector_equal(block, c) & vector_within(vector_load(p - 1), '!', 0x7f));
}
#endif

size_t scan_folded_pair(const char *p, size_t n, char a, char b, size_t gap)
{
	size_t i = 0;

	a |= CASE_BIT;
	b |= CASE_BIT;
#ifdef VECTORS
	for (; i + gap + BLOCK <= n; i += BLOCK)
		if (vector_any(folded_pair(p + i, a, b, gap)))
			return i + vector_first(folded_pair(p + i, a, b, gap));
	if (i && !vector_any(folded_pair(p + n - gap - BLOCK, a, b, gap)))
		return n;
#endif
	for (; i + gap < n; i++)
		if ((p[i] | CASE_BIT) == a && (p[i + gap] | CASE_BIT) == b)
			return i;
	return n;
}

size_t scan_low_or_folded(const char *p, size_t n, char low, char c)
{
	size_t i = 0;

	c |= CASE_BIT;
#ifdef VECTORS
	for (; i + BLOCK <= n; i += BLOCK) {
		vector block = vector_load(p + i);
		vector hits = vector_within(block, 0, low) | vector_equal(block | CASE_BIT, c);

		if (vector_any(hits))
			return i + vector_first(hits);
	}
#endif
	while (i < n && (unsigned char)p[i] > low && (p[i] | CASE_BIT) != c)
		i++;
	return i;
}

static bool is_odd(char c)
{
	return !is_printable(c) && c != '\t' && c != '\n';
}

size_t scan_odd_or_glued(const char *p, size_t n, char c)
{
	size_t i = 1;

	if (!n || is_odd(p[0]))
		return 0;
#ifdef VECTORS
	for (; i + STRIDE <= n; i += STRIDE) {
		vector usual = ~(vector){ 0 };

		EACH_BLOCK (at, STRIDE) {
			vector block = vector_load(p + i + at);

			usual &= (vector_printable(block) | vector_within(block, '\t', '\n')) &
				 ~vector_equal(block, c);
		}
		if (!vector_all(usual))
			EACH_BLOCK (at, STRIDE)
				if (vector_any(odd_or_glued(p + i + at, c)))
					return i + at + vector_first(odd_or_glued(p + i + at, c));
	}
	for (; i + BLOCK <= n; i += BLOCK)
		if (vector_any(odd_or_glued(p + i, c)))
			return i + vector_first(odd_or_glued(p + i, c));
	if (i > 1 && !vector_any(odd_or_glued(p + n - BLOCK, c)))
		return n;
#endif
	for (; i < n; i++)
		if (is_odd(p[i]) || (p[i] == c && !is_space(p[i - 1])))
			return i;
	return n;
}
