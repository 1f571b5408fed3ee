#include "mail/token.h"
#include "base/vector.h"

enum {
	LEAST_KNOWN = 6,   /* a shorter one could be a word of the text */
	LEAST_RANDOM = 16, /* a token that only its look tells is so long */
	MOST_SIZE = 512
};

/* What stands before a token. It is searched for by two bytes, the `mark`; see is_mark. */
struct lead {
	struct slice text;
	size_t mark;    /* its offset */
	size_t least;   /* of the token's length */
	bool addressed; /* a host follows the token, unless that looks random */
	bool plus;      /* a plus sign follows the text */
};

static const struct lead leads[] = {
	{ SLICE("reply"), 4, 1, true, true },
	{ SLICE("replies"), 6, 1, true, true },
	{ SLICE("incoming"), 7, 1, true, true },
	{ SLICE("<reply-"), 0, LEAST_RANDOM, true, false },
	{ SLICE("/sent_notifications/"), 5, LEAST_RANDOM, false, false }, /* it unsubscribes */
};

/* As it is written in text, in a link, in a link within a link, and in HTML. */
static bool eat_plus(struct slice *text)
{
	static const struct slice signs[] = { SLICE("+"),     SLICE("%2B"),    SLICE("%252B"),
					      SLICE("&#43;"), SLICE("&#x2B;"), SLICE("&plus;") };
	size_t n = slice_prefix_among(*text, signs, COUNT(signs));

	*text = slice_from(*text, n);
	return n > 0;
}

static bool is_token_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '_' || c == '+' || c == '=';
}

static bool starts_host(struct slice text)
{
	return slice_at(text, 0) == '@' || slice_starts(text, S("%40")) ||
	       slice_istarts(text, S(" at ")) || slice_starts(text, S("(a)"));
}

static bool looks_random(struct slice token)
{
	bool digit = false;

	for (size_t i = 0; i < token.n; i++) {
		if (!is_token_byte(token.p[i]) || token.p[i] == '+')
			return false;
		digit |= is_digit(token.p[i]);
	}
	return digit && token.n >= LEAST_RANDOM;
}

/* The token behind a lead that starts the text; else empty. */
static struct slice token_behind(const struct lead *lead, struct slice text)
{
	struct slice token;

	if (!slice_ieat(&text, lead->text) || (lead->plus && !eat_plus(&text)))
		return S("");
	token = slice_head(text, slice_run(slice_head(text, MOST_SIZE), is_token_byte));
	if (token.n < lead->least ||
	    (lead->addressed && !starts_host(slice_from(text, token.n)) && !looks_random(token)))
		return S("");
	return token;
}

bool token_is_field(struct slice name)
{
	return slice_iends(name, S("Reply-Key")) || slice_iends(name, S("Reply-Token"));
}

struct slice token_in_address(struct slice address)
{
	struct slice token = slice_behind_last(slice_take(&address, '@'), S("+"));

	return looks_random(token) ? token : S("");
}

/* Copies what lies above a token, and the mark in its place. A plus sign goes with the token. */
static void hide(struct buf *out, struct slice *rest, struct slice token)
{
	struct slice above = slice_before(*rest, token);

	slice_chop(&above, S("+"));
	buf_add(out, above);
	buf_add(out, S("..."));
	*rest = slice_after(*rest, token);
}

/* The token whose lead has its mark at that offset; else empty. */
static struct slice token_at(struct slice text, size_t at)
{
	for (const struct lead *lead = leads; lead < leads + COUNT(leads); lead++) {
		struct slice token =
			at < lead->mark ? S("")
					: token_behind(lead, slice_from(text, at - lead->mark));

		if (token.n && !slice_iends(slice_head(text, at + 1), S("noreply")))
			return token;
	}
	return S("");
}

/* The letters y, s and g have these bits in either case. The n of a record's "\n+" has not. */
enum { LETTER_BITS = 0x41 };

static bool is_mark(char a, char b)
{
	return ((a & LETTER_BITS) == LETTER_BITS && (b == '+' || b == '%' || b == '&')) ||
	       (a == '<' && b == 'r') || (a == '_' && b == 'n');
}

/* The offset of the next mark, else the text's length. */
static size_t find_mark(struct slice text, size_t at)
{
#ifdef VECTORS
#pragma GCC unroll 4
	for (; at + BLOCK < text.n; at += BLOCK) {
		const char *p = text.p + at;
		vector b = vector_load(p + 1);
		vector hits = (vector_equal(vector_load(p) & LETTER_BITS, LETTER_BITS) &
			       (vector_equal(b, '+') | vector_within(b, '%', '&'))) |
			      vector_pairs(p, '<', 'r', 1) | vector_pairs(p, '_', 'n', 1);

		if (vector_any(hits))
			return at + vector_first(hits);
	}
#endif
	for (; at + 1 < text.n; at++)
		if (is_mark(text.p[at], text.p[at + 1]))
			return at;
	return text.n;
}

/* The first token behind a lead; else empty. */
static struct slice find_led(struct slice text)
{
	struct slice token = S("");

	for (size_t at = 0; !token.n && (at = find_mark(text, at)) < text.n; at++)
		token = token_at(text, at);
	return token;
}

bool token_is_in(struct slice text)
{
	return find_led(text).n > 0;
}

/* The first place of a known token; if there is none to seek, as find_led. */
static struct slice find(struct slice text, struct slice known)
{
	return known.n ? slice_head(slice_from(text, slice_find(text, known)), known.n)
		       : find_led(text);
}

static struct slice hide_all(struct arena *arena, struct slice text, struct slice known)
{
	struct buf clean = { .arena = arena };

	for (struct slice token; (token = find(text, known)).n;)
		hide(&clean, &text, token);
	if (!clean.n)
		return text;
	buf_add(&clean, text);
	return buf_slice(&clean);
}

void token_hide(struct arena *arena, struct message *message)
{
	struct slice *const columns[] = { &message->id,      &message->list,    &message->name,
					  &message->address, &message->subject, &message->headers,
					  &message->body };
	struct slice known = message->reply_key;

	for (size_t i = 0; i < COUNT(columns); i++) {
		struct slice *text = columns[i];

		if (known.n >= LEAST_KNOWN && known.n <= MOST_SIZE)
			*text = hide_all(arena, *text, known);
		*text = hide_all(arena, *text, S(""));
	}
}
