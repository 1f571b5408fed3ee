#include "mail/address.h"
#include "base/pattern.h"
#include "base/text.h"
#include "mail/encoded.h"

/* The offset of the "<" that opens the address: the first outside quotes and comments.
 * Where one of those is never closed, it is the last. */
static size_t find_angle(struct slice text)
{
	size_t depth = 0;
	bool quoted = false;

	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];

		if (c == '\\')
			i++;
		else if (c == '"' && !depth)
			quoted = !quoted;
		else if (c == '(' && !quoted)
			depth++;
		else if (c == ')' && depth)
			depth--;
		else if (c == '<' && !quoted && !depth)
			return i;
	}
	return quoted || depth ? slice_rfind(text, S("<")) : text.n;
}

static struct slice unquote(struct decoder *decoder, struct slice text)
{
	struct buf out = decoder_buf(decoder, text.n);

	for (size_t i = 0; i < text.n; i++) {
		char next = slice_at(text, i + 1);

		if (text.p[i] == '\\' && next && strchr("\"\\()", next))
			out.p[out.n++] = text.p[++i];
		else if (text.p[i] != '"')
			out.p[out.n++] = text.p[i];
	}
	return buf_slice(&out);
}

static struct slice join_address(struct decoder *decoder, struct slice user, struct slice host)
{
	return text_join(&decoder->arena, text_join(&decoder->arena, user, S("@")), host);
}

static struct slice undo_at(struct decoder *decoder, struct slice address)
{
	size_t at = slice_find(address, S(" at "));

	if (at == address.n || slice_has(address, S("@")))
		return address;
	return join_address(decoder, slice_head(address, at), slice_from(address, at + 4));
}

/* The first "ada@example.org" or "ada at example.org" in a text; empty if there is none. */
static struct slice find_bare_address(struct slice text)
{
	struct slice before = { 0 }, rest = text, word;

	for (; (word = slice_take_word(&rest)).n; before = word) {
		struct slice behind = rest, host = slice_take_word(&behind);

		slice_chop(&word, S(","));
		if (word.n && word.p[0] != '@' && slice_has(word, S("@")))
			return word;
		if (before.n && slice_eq(word, S("at")) && slice_has(host, S(".")))
			return (struct slice){ before.p, (size_t)(host.p - before.p) + host.n };
	}
	return word;
}

/* The name in Lotus Notes' "Ada Quill/Austin/Kelp@KELP", whose domain has no dot; else empty. */
static struct slice notes_name(struct slice text)
{
	struct slice path = slice_take(&text, '@'), name = slice_take(&path, '/');

	if (!path.n || !text.n || slice_has(text, S(".")) || slice_has(name, S("(")))
		return S("");
	slice_ieat(&name, S("CN="));
	return name;
}

/* Outlook's "[mailto:ada@example.org]" and Exchange's "[SMTP:ada@example.org]". */
static struct slice without_scheme(struct slice address)
{
	if (slice_last(address) == ']' && slice_eat(&address, S("[")))
		slice_chop(&address, S("]"));
	if (!slice_ieat(&address, S("mailto:")))
		slice_ieat(&address, S("SMTP:"));
	return address;
}

/* "ada@example.org (Ada Quill)", "Ada Quill ada at example.org", or a name alone. */
static struct sender without_angle(struct slice text)
{
	size_t comment = slice_find_byte(text, '(');
	struct slice address = find_bare_address(slice_head(text, comment)), name, behind;

	if (!address.n)
		return (struct sender){ .name = text };
	name = notes_name(text);
	if (name.n)
		return (struct sender){ name, text };
	name = slice_before(text, address);
	behind = slice_trim(slice_after(text, address));
	if (!name.n && slice_eat(&behind, S("("))) {
		slice_chop(&behind, S(")"));
		name = behind;
	}
	return (struct sender){ name, address };
}

/* "Ada Quill <ada@example.org>", or "<ada@example.org> (Ada Quill)". */
static struct sender with_angle(struct slice text, size_t angle)
{
	struct slice rest = slice_from(text, angle + 1), name = slice_head(text, angle);
	struct slice address = slice_trim(slice_take(&rest, '>'));

	rest = slice_trim(rest);
	if (!name.n && slice_eat(&rest, S("(")) && slice_chop(&rest, S(")")))
		name = rest;
	return (struct sender){ name, address };
}

struct sender address_sender(struct decoder *decoder, struct slice value)
{
	struct slice text = slice_trim(encoded_unfold(decoder, value));
	size_t angle = find_angle(text);
	struct sender sent = angle < text.n ? with_angle(text, angle) : without_angle(text);
	struct sender sender = { encoded_text(decoder, unquote(decoder, sent.name)),
				 undo_at(decoder, without_scheme(sent.address)) };

	/* Pipermail gives the address for a missing name. */
	if (slice_eq(sender.name, sent.address))
		sender.name = sender.address;
	return sender;
}

bool address_is_sender(struct slice text)
{
	return (slice_last(text) == '>' && slice_has(text, S("<"))) ||
	       pattern_match("%w@%w%$", text, NULL) || pattern_match("%w@%w (", text, NULL);
}

/* What stands between "<" and ">", else the whole value. */
static struct slice in_angles(struct slice value)
{
	struct slice rest = slice_from(value, slice_find_byte(value, '<') + 1);

	return rest.n ? slice_trim(slice_take(&rest, '>')) : value;
}

/* "<mailto:dev@example.org?subject=hello>" */
static struct slice from_list_post(struct slice value)
{
	value = slice_from(value, slice_ifind(value, S("mailto:")) + sizeof("mailto:") - 1);
	value = slice_take(&value, '>');
	return slice_trim(slice_take(&value, '?'));
}

/* "Kelp developers <dev.kelp.example.org>" */
static struct slice from_list_id(struct decoder *decoder, struct slice value)
{
	struct slice host = in_angles(value), user;

	if (slice_has(host, S("@")))
		return host;
	user = slice_take(&host, '.');
	return host.n && !slice_has(user, S(" ")) ? join_address(decoder, user, host) : S("");
}

/* "contact dev-help@example.org; run by ezmlm", "list dev@example.org; contact ...", or
 * "<dev@example.org> archive/latest/12" */
static struct slice from_mailing_list(struct decoder *decoder, struct slice value)
{
	struct slice host = find_bare_address(in_angles(slice_take(&value, ';')));
	struct slice user = slice_take(&host, '@');

	slice_chop(&user, S("-help"));
	return host.n ? join_address(decoder, user, host) : host;
}

struct slice address_list(struct decoder *decoder, const struct header *header)
{
	struct slice list = from_list_post(header->value[HEADER_LIST_POST]);

	if (!list.n)
		list = from_list_id(decoder, header->value[HEADER_LIST_ID]);
	if (!list.n)
		list = from_mailing_list(decoder, header->value[HEADER_MAILING_LIST]);
	if (!list.n)
		list = from_mailing_list(decoder, header->value[HEADER_X_MAILING_LIST]);
	return list;
}
