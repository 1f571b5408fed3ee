#include "mail/token.h"

enum {
	LEAST_KNOWN = 6,   /* a shorter one could be a word of the text */
	LEAST_RANDOM = 16, /* a token that only its look tells is so long */
	MOST_SIZE = 512
};

/* What stands before a token. The search is for the byte at `rare`, which is seldom in prose. */
static const struct {
	struct slice text;
	size_t rare;
	size_t least;   /* of the token's length */
	bool addressed; /* a host follows the token */
} leads[] = {
	{ SLICE("reply+"), 5, 1, true },
	{ SLICE("replies+"), 7, 1, true },
	{ SLICE("incoming+"), 8, 1, true },
	{ SLICE("<reply-"), 0, LEAST_RANDOM, true },
	{ SLICE("/sent_notifications/"), 5, LEAST_RANDOM, false }, /* a link that unsubscribes */
};

static bool is_token_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '_' || c == '+' || c == '=';
}

static bool starts_host(struct slice text)
{
	return slice_at(text, 0) == '@' || slice_starts(text, S("%40")) ||
	       slice_istarts(text, S(" at ")) || slice_starts(text, S("(a)"));
}

/* The token behind a lead that starts the text; else empty. */
static struct slice token_behind(size_t lead, struct slice text)
{
	struct slice token;

	if (!slice_eat(&text, leads[lead].text))
		return S("");
	token = slice_head(text, slice_run(slice_head(text, MOST_SIZE), is_token_byte));
	if (token.n < leads[lead].least ||
	    (leads[lead].addressed && !starts_host(slice_from(text, token.n))))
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
	bool random = token.n >= LEAST_RANDOM && slice_run(token, is_token_byte) == token.n;

	for (size_t i = 0; random && i < token.n; i++)
		if (is_digit(token.p[i]))
			return token;
	return S("");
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

/* The first token whose lead is searched for by that byte; else empty. */
static struct slice find_by(struct slice text, struct slice rare)
{
	for (size_t at = 0; (at += slice_find_byte(slice_from(text, at), rare.p[0])) < text.n;
	     at++) {
#pragma GCC unroll 8
		for (size_t i = 0; i < COUNT(leads); i++) {
			size_t before = leads[i].rare;
			struct slice token;

			if (leads[i].text.p[before] != rare.p[0] || at < before ||
			    text.p[at - before] != leads[i].text.p[0] ||
			    slice_at(text, at - before + 1) != leads[i].text.p[1])
				continue;
			token = token_behind(i, slice_from(text, at - before));
			if (token.n && !slice_ends(slice_head(text, at), S("noreply")))
				return token;
		}
	}
	return S("");
}

bool token_is_in(struct slice text)
{
	return find_by(text, S("+")).n || find_by(text, S("<")).n;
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
		if (text->n)
			*text = hide_all(arena, *text, find_by, S("+"));
	}
	/* Ids and links stand only in these. */
	message->headers = hide_all(arena, hide_all(arena, message->headers, find_by, S("<")),
				    find_by, S("_"));
	message->body =
		hide_all(arena, hide_all(arena, message->body, find_by, S("<")), find_by, S("_"));
}
