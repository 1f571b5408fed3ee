/* The scans that mostly run over long text, a stride at a time. What is left over, and all of it
 * where there are no vectors, goes to a loop of plain C. */
#include "base/scan.h"
#include "base/vector.h"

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
	if (i && i < n) {
		unsigned hits = vector_mask(vector_equal(vector_load(p + n - BLOCK), c));

		for (hits >>= BLOCK - (n - i); hits; hits &= hits - 1)
			count++;
		return count;
	}
#endif
	for (; i < n; i++)
		count += p[i] == c;
	return count;
}

size_t scan_tabs(const char *p, size_t n, size_t *offsets, size_t most, unsigned *others)
{
	size_t i = 0, count = 0;

	*others = 0;
#ifdef VECTORS
	if (n >= STRIDE) {
		vector odd = { 0 }, slashes = { 0 };

		while (i < n) {
			size_t from = i + STRIDE <= n ? i : n - STRIDE;
			vector printable = ~(vector){ 0 };
			uint64_t tabs = 0;

			EACH_BLOCK (at, STRIDE) {
				printable &= vector_printable(vector_load(p + from + at));
				slashes |= vector_equal(vector_load(p + from + at), '\\');
			}
			if (!vector_all(printable)) {
				EACH_BLOCK (at, STRIDE) {
					vector block = vector_load(p + from + at);

					odd |= ~(vector_printable(block) |
						 vector_equal(block, '\t'));
					tabs |= (uint64_t)vector_mask(vector_equal(block, '\t'))
						<< at;
				}
				for (tabs >>= i - from; tabs && count < most; tabs &= tabs - 1)
					offsets[count++] = i + (size_t)__builtin_ctzll(tabs);
			}
			i = from + STRIDE;
		}
		*others = (vector_any(odd) ? SCAN_UNPRINTABLE : 0u) |
			  (vector_any(slashes) ? SCAN_BACKSLASH : 0u);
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

static const char escape_letters[256] = { ['\t'] = 't', ['\n'] = 'n', ['\\'] = '\\' };

#ifdef VECTORS
/* The processor cannot foresee where a line ends. So a stride is copied whole, and its rest once
 * more behind each escape; and two escapes are made at a time, whether they are there or not.
 * Gives the number of bytes taken, and moves *to. It reads and writes a stride ahead. */
static inline size_t escape_stride(char **to, const char *p)
{
	uint64_t bits = 0;
	char *out = *to;

	EACH_BLOCK (at, STRIDE) {
		vector block = vector_load(p + at);

		vector_store(out + at, block);
		bits |= (uint64_t)vector_mask(vector_plain(block)) << at;
	}
	bits = ~bits;
	do {
#pragma GCC unroll 2
		for (int k = 0; k < 2; k++) {
			size_t hit = bits != 0;
			size_t at =
				(size_t)__builtin_ctzll(bits | UINT64_C(1) << (STRIDE - 1)) + !hit;
			char letter = escape_letters[(unsigned char)p[at]];

			if (hit > (letter != 0)) {
				*to = out + at;
				return at;
			}
			out[at] = '\\';
			out[at + 1] = letter;
			out += hit;
			memcpy(out + at + 1, p + at + 1, STRIDE);
			bits &= bits - 1;
		}
	} while (bits);
	*to = out + STRIDE;
	return STRIDE;
}
#endif

size_t scan_copy_escaped(char *to, const char *p, size_t n, size_t *written)
{
	const char *start = to;
	size_t i = 0;

#ifdef VECTORS
	for (size_t taken = STRIDE; taken == STRIDE && i + 2 * (size_t)STRIDE < n; i += taken)
		taken = escape_stride(&to, p + i);
#endif
	while (i < n) {
		size_t plain = scan_copy_plain(to, p + i, n - i);

		to += plain;
		i += plain;
		if (i == n || !escape_letters[(unsigned char)p[i]])
			break;
		*to++ = '\\';
		*to++ = escape_letters[(unsigned char)p[i++]];
	}
	*written = (size_t)(to - start);
	return i;
}
