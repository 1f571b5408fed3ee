#include "dedupe/reduce.h"
#include "base/pack.h"
#include "base/text.h"
#include "base/utf8.h"

static void count(uint8_t *counter)
{
	if (*counter < UINT8_MAX)
		++*counter;
}

size_t reduce_local_part(struct slice text)
{
	size_t kept = 0;

	for (; is_local_byte(slice_last(text)); text.n--)
		kept += slice_last(text) != '-';
	return kept;
}

/* Reduces the text up to a byte that is "?", "@" or not ASCII, and gives its offset. */
static size_t squeeze(char *out, size_t *length, struct slice text)
{
	size_t n = *length, i = 0;

#ifdef VECTORS
	for (; i + BLOCK <= text.n; i += BLOCK) {
		vector block = vector_load(text.p + i);
		vector stops = vector_within(block, '?', '@') | (vector)((signed_vector)block < 0);
		vector gone =
			vector_space(block) | vector_equal(block, '-') | vector_equal(block, '>');

		if (vector_any(stops)) {
			*length = n + pack(out + n, block, gone | pack_from(vector_first(stops)));
			return i + vector_first(stops);
		}
		n += pack(out + n, block, gone);
	}
#endif
	for (char c; i < text.n && is_ascii(c = text.p[i]) && c != '?' && c != '@'; i++) {
		out[n] = c;
		n += !is_space(c) && c != '-' && c != '>';
	}
	*length = n;
	return i;
}

size_t reduce(char *out, struct slice text, struct damage *damage)
{
	size_t n = 0;

	for (struct slice rest = text; rest.n;) {
		char c = rest.p[0];

		if (c == '?') {
			count(&damage->questions);
		} else if (c == '@') {
			count(&damage->addresses);
			n -= reduce_local_part(slice_before(text, rest));
		} else if (is_ascii(c)) {
			rest = slice_from(rest, squeeze(out, &n, rest));
			continue;
		} else if (slice_eat(&rest, S(UTF8_NBSP)) || slice_eat(&rest, S(EN_DASH)) ||
			   slice_eat(&rest, S(EM_DASH))) {
			continue;
		} else {
			damage->others = (uint16_t)(damage->others * 31 + (unsigned char)c);
		}
		out[n++] = c;
		rest = slice_from(rest, 1);
	}
	return n;
}
