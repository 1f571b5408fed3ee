#include "mail/token.h"
#include "base/scan.h"

enum {
	LEAST_KNOWN = 6,   /* a shorter one could be a word of the text */
	LEAST_RANDOM = 16, /* a token that only its look tells is so long */
	MOST_SIZE = 512
};

/* What stands before a token. It is searched for by its one sign, the `mark`. */
struct lead {
	struct slice text;
	size_t mark;    /* its offset */
	size_t least;   /* of the token's length */
	bool addressed; /* a host follows the token, unless that looks random */
};

static const struct lead leads[] = {
	{ SLICE("reply+"), 5, 1, true },
	{ SLICE("replies+"), 7, 1, true },
	{ SLICE("incoming+"), 8, 1, true },
	{ SLICE("<reply-"), 0, LEAST_RANDOM, true },
	{ SLICE("/sent_notifications/"), 5, LEAST_RANDOM, false }, /* a link that unsubscribes */
};

static const struct slice marks = SLICE("+<_");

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

	if (!slice_ieat(&text, lead->text))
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

		if (token.n && !slice_iends(slice_head(text, at), S("noreply")))
			return token;
	}
	return S("");
}

/* The first token whose lead has that mark; else empty. The byte beside a mark dismisses most. */
static inline struct slice find_by(struct slice text, struct slice mark)
{
	const char c = mark.p[0];

	for (size_t at = 0; at < text.n; at++) {
		struct slice rest = slice_from(text, at), token;

		at += c == '<' ? scan_pair(rest.p, rest.n, c, 'r', 1) : slice_find_byte(rest, c);
		if (at < text.n &&
		    (c == '<' ||
		     (c == '_' ? slice_at(text, at + 1) == 'n'
			       : is_alpha(slice_at(text, at - 1)) && text.p[at - 1] != 'n')) &&
		    (token = token_at(text, at)).n)
			return token;
	}
	return S("");
}

bool token_is_in(struct slice text)
{
#pragma GCC unroll 4
	for (size_t i = 0; i < marks.n; i++)
		if (find_by(text, slice_from(marks, i)).n)
			return true;
	return false;
}

static struct slice find_known(struct slice text, struct slice known)
{
	return slice_head(slice_from(text, slice_find(text, known)), known.n);
}

static struct slice hide_all(struct arena *arena, struct slice text,
			     struct slice (*find)(struct slice, struct slice), struct slice sought)
{
	struct buf clean = { .arena = arena };

	for (struct slice token; (token = find(text, sought)).n;)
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
			*text = hide_all(arena, *text, find_known, known);
		for (size_t j = 0; j < marks.n; j++)
			*text = hide_all(arena, *text, find_by, slice_from(marks, j));
	}
}
