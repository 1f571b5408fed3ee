#include "tracker/disguise.h"

/* A question mark may stand for a character or for each of its bytes, so runs are compared. */
static bool may_be_spoilt(char c)
{
	return c == '?' || !is_ascii(c) || is_space(c);
}

bool disguise_take(struct slice *text, struct slice words)
{
	struct slice rest = *text;

	while ((words = slice_ltrim(words)).n) {
		char next = slice_at(rest = slice_ltrim(rest), 0);

		if (words.p[0] == '?' && may_be_spoilt(next)) {
			words = slice_from(words, slice_run(words, may_be_spoilt));
			rest = slice_from(rest, slice_run(rest, may_be_spoilt));
		} else if (slice_eat(&rest, slice_head(words, 1))) {
			words = slice_from(words, 1);
		} else {
			return false;
		}
	}
	*text = rest;
	return true;
}

struct slice disguise_mend(struct slice words, struct slice whole)
{
	struct slice rest = whole;

	return slice_find_byte(words, '?') < words.n && disguise_take(&rest, words) && !rest.n
		       ? whole
		       : words;
}

struct value disguise_wording(struct arena *arena, struct value text)
{
	char *kept = arena_alloc(arena, text.text.n);
	size_t n = 0;

	for (size_t i = 0; i < text.text.n; i++) {
		kept[n] = text.text.p[i];
		n += is_ascii(kept[n]) && kept[n] != '?';
	}
	return (struct value){ { kept, n }, text.cut };
}
