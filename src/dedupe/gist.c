#include "dedupe/gist.h"
#include "base/hash.h"
#include "base/scan.h"
#include "base/text.h"
#include "base/utf8.h"

/* So many bytes of a gist are judged. It is made a little further, as an address may lie there. */
enum { GIST_SIZE = 128, LONGEST_USER = 64, FIRST_REACH = 288 };

static void count(uint8_t *counter, size_t more)
{
	*counter = (uint8_t)(more < (size_t)(UINT8_MAX - *counter) ? *counter + more : UINT8_MAX);
}

/* No-break spaces and dashes are not among them, since archives make other things of those. */
static void note_others(struct damage *damage, struct slice text)
{
	while ((text = slice_from(text, scan_ascii(text.p, text.n))).n) {
		size_t passed = slice_starts(text, S(UTF8_NBSP)) ? 2 : text_dash(text);

		if (!passed)
			damage->others = (uint16_t)(damage->others * 31 + (unsigned char)text.p[0]);
		text = slice_from(text, passed ? passed : 1);
	}
}

/* Copies what a gist keeps, with no branch on any byte. */
static size_t keep(char *out, struct slice text)
{
	/* clang-format off */
	static const unsigned char kept[256] = {
		['!'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ['.'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
		['A'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
		['a'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1
	};
	/* clang-format on */
	size_t n = 0;

#pragma GCC unroll 8
	for (size_t i = 0; i < text.n; i++) {
		out[n] = text.p[i];
		n += kept[(unsigned char)text.p[i]];
	}
	return n;
}

/* The length of the "@", " at " or "_at_" that starts the text; else 0. */
static size_t sign_length(struct slice text)
{
	if (slice_at(text, 0) == '@')
		return 1;
	return slice_starts(text, S(" at ")) || slice_starts(text, S("_at_")) ? 4 : 0;
}

static struct slice behind_host(struct slice text)
{
	if (slice_eat(&text, S("[hidden]")))
		return text;
	while (is_local_byte(slice_at(text, 0)) && !sign_length(text))
		text = slice_from(text, 1);
	return text;
}

static size_t make(char *out, struct slice text, enum gist_users users)
{
	static const struct slice signs[] = { SLICE("@"), SLICE(" at "), SLICE("_at_") };
	size_t n = 0, at = 0, next[COUNT(signs)];

	for (size_t i = 0; i < COUNT(signs); i++)
		next[i] = slice_find(text, signs[i]);
	while (at < text.n) {
		struct slice before = slice_from(text, at), sign;

		for (size_t i = 0; i < COUNT(signs); i++) {
			if (next[i] < at)
				next[i] = at + slice_find(slice_from(text, at), signs[i]);
			before = slice_head(before, next[i] - at);
		}
		sign = slice_from(text, at + before.n);
		while (sign.n && users == GIST_WITHOUT_USERS && is_local_byte(slice_last(before)))
			before.n--;
		n += keep(out + n, before);
		at = text.n - behind_host(slice_from(sign, sign_length(sign))).n;
	}
	return n;
}

void gist_add(struct gist *gist, struct arena *arena, struct slice text, enum gist_users users)
{
	char *out = arena_alloc(arena, text.n + 1);
	size_t n, reach = FIRST_REACH;

	count(&gist->damage.questions, scan_count(text.p, text.n, '?'));
	count(&gist->damage.addresses, scan_count(text.p, text.n, '@'));
	note_others(&gist->damage, text);
	while ((n = make(out, slice_head(text, reach), users)) <= GIST_SIZE + LONGEST_USER &&
	       reach < text.n)
		reach *= 2;
	gist->partial |= n > GIST_SIZE;
	gist->hash = hash_text(gist->hash, slice_head((struct slice){ out, n }, GIST_SIZE));
}

bool damage_equals(struct damage a, struct damage b)
{
	return a.questions == b.questions && a.addresses == b.addresses && a.others == b.others;
}

bool damage_covers(struct damage worse, struct damage better)
{
	if (worse.questions != better.questions)
		return worse.questions > better.questions;
	return worse.others == better.others && worse.addresses <= better.addresses;
}
