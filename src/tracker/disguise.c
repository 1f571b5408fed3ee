#include "tracker/disguise.h"
#include "base/buf.h"

static bool is_host_byte(char c)
{
	return is_alnum(c) || c == '.' || c == '-';
}

static bool is_local_byte(char c)
{
	return is_host_byte(c) || c == '_' || c == '+';
}

/* The length of the words that start the text, joined by " dot ", as some sites write them. */
static size_t dotted_length(struct slice text, bool (*in_word)(char))
{
	size_t n = slice_run(text, in_word);

	while (n && slice_starts(slice_from(text, n), S(" dot ")) && in_word(slice_at(text, n + 5)))
		n += 5 + slice_run(slice_from(text, n + 5), in_word);
	return n;
}

/* The length of the "ada at example.org" or "ada at example dot org" that starts the text; else 0.
 */
static size_t hidden_length(struct slice text, size_t local)
{
	struct slice host = slice_from(text, local);

	if (!local || !(slice_eat(&host, S(" at ")) || slice_eat(&host, S("(a)"))))
		return 0;
	host.n = dotted_length(host, is_host_byte);
	slice_chop(&host, S("."));
	if (!is_alpha(slice_last(host)) ||
	    (slice_find_byte(host, '.') == host.n && slice_find_byte(host, ' ') == host.n))
		return 0;
	return slice_before(text, host).n + host.n;
}

size_t disguise_word_length(struct slice text)
{
	size_t hidden = hidden_length(text, dotted_length(text, is_local_byte));

	return hidden ? hidden : slice_take_word(&text).n;
}

static void add_address(struct buf *out, struct slice hidden)
{
	if (slice_has(hidden, S("(a)"))) {
		buf_add(out, slice_take(&hidden, '('));
		buf_add_byte(out, '@');
		hidden = slice_from(hidden, 2);
	}
	for (bool joint = false; hidden.n; joint = !joint) {
		struct slice word = slice_take(&hidden, ' ');

		buf_add(out, !joint ? word : slice_eq(word, S("at")) ? S("@") : S("."));
	}
}

struct slice disguise_undo_addresses(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };

	if (!slice_has(text, S(" at ")) && !slice_has(text, S("(a)")))
		return text;
	buf_reserve(&out, text.n);
	while (text.n) {
		size_t local = dotted_length(text, is_local_byte),
		       hidden = hidden_length(text, local);
		size_t n = hidden ? hidden : local ? local : 1;

		if (hidden)
			add_address(&out, slice_head(text, n));
		else
			buf_add(&out, slice_head(text, n));
		text = slice_from(text, n);
	}
	return buf_slice(&out);
}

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
