#include "dedupe/gist.h"
#include "base/hash.h"
#include "base/pack.h"

/* So many bytes of a gist are judged. */
enum { GIST_SIZE = 128 };

static bool is_kept(char c)
{
	return c >= '!' && c <= '~' && c != '-' && (c < '>' || c > '@');
}

/* The length of the "@", " at " or "_at_" that starts the text; else 0. */
static inline size_t sign_length(struct slice text)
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

#ifdef VECTORS
/* Adds what a gist keeps of whole blocks, up to what may be a sign. Gives the bytes passed. */
static size_t keep_blocks(char *out, size_t *n, struct slice text)
{
	size_t i = 0;

	for (; *n <= GIST_SIZE && i + BLOCK + 2 <= text.n; i += BLOCK) {
		vector block = vector_load(text.p + i);
		vector signs = vector_equal(block, '@') |
			       ((vector_equal(block, ' ') | vector_equal(block, '_')) &
				vector_equal(vector_load(text.p + i + 1), 'a') &
				vector_equal(vector_load(text.p + i + 2), 't'));
		vector gone = ~vector_within(block, '!', '~') | vector_equal(block, '-') |
			      vector_within(block, '>', '@');

		if (vector_any(signs)) {
			*n += pack(out + *n, block, gone | pack_from(vector_first(signs)));
			return i + vector_first(signs);
		}
		*n += pack(out + *n, block, gone);
	}
	return i;
}
#endif

/* It goes on beyond the size for as long as an address may still take bytes back. */
static size_t make(char *out, struct slice text, enum gist_users users)
{
	size_t n = 0, start = 0;

	for (size_t i = 0; i < text.n;) {
		struct slice rest = { text.p + i, text.n - i };
		size_t sign = sign_length(rest);

		if (sign) {
			while (users == GIST_WITHOUT_USERS && i > start &&
			       is_local_byte(text.p[i - 1]))
				n -= is_kept(text.p[--i]);
			i = start = text.n - behind_host(slice_from(rest, sign)).n;
		} else if (n > GIST_SIZE && !is_local_byte(text.p[i])) {
			break;
		} else {
			out[n] = text.p[i];
			n += is_kept(text.p[i++]);
#ifdef VECTORS
			i += keep_blocks(out, &n, slice_from(text, i));
#endif
		}
	}
	return n;
}

void gist_add(struct gist *gist, struct arena *arena, struct slice text, enum gist_users users)
{
	char *out = arena_alloc(arena, text.n + 1);
	size_t n = make(out, text, users);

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
