#include "mail/address.h"
#include "base/pattern.h"
#include "base/text.h"
#include "mail/encoded.h"
#include "mail/token.h"

enum {
	LONGEST_AT = 11,      /* of the words for "at", in bytes */
	MOST_MAILBOXES = 1000 /* of a field, that are searched for a name */
};

/* The first such byte outside quotes and comments. Where one of those is never closed, the last. */
static size_t find_unquoted(struct slice text, char sought)
{
	size_t depth = 0, last = text.n;
	bool quoted = false;

	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];

		if (is_alpha(c))
			continue;
		if (c == '\\')
			i++;
		else if (c == '"' && !depth)
			quoted = !quoted;
		else if (c == '(' && !quoted)
			depth++;
		else if (c == ')' && depth)
			depth--;
		else if (c == sought && !quoted && !depth)
			return i;
		else if (c == sought)
			last = i;
	}
	return quoted || depth ? last : text.n;
}

/* In a comment, quotes are text, unless they stand around all of it. */
static struct slice unquote(struct decoder *decoder, struct slice text, bool comment)
{
	struct buf out = decoder_buf(decoder, text.n);
	bool keeps_quotes = comment && !(slice_at(text, 0) == '"' &&
					 slice_find_byte(slice_from(text, 1), '"') + 2 == text.n);

	for (size_t i = 0; i < text.n; i++) {
		char next = slice_at(text, i + 1);

		if (text.p[i] == '\\' && next && strchr("\"\\()", next))
			out.p[out.n++] = text.p[++i];
		else if (text.p[i] != '"' || keeps_quotes)
			out.p[out.n++] = text.p[i];
	}
	return buf_slice(&out);
}

static struct slice join_address(struct decoder *decoder, struct slice user, struct slice host)
{
	return text_join(&decoder->arena, text_join(&decoder->arena, user, S("@")), host);
}

static bool is_host_byte(char c)
{
	return is_alnum(c) || c == '.' || c == '-' || c == '_';
}

static bool is_host(struct slice text)
{
	struct slice top = slice_behind_last(text, S("."));

	return top.n >= 2 && top.n + 1 < text.n && is_alpha(top.p[0]) &&
	       slice_run(text, is_host_byte) == text.n;
}

/* "@", "(at)", or the word for "at" in any language: one that is short, and not a name. */
static bool may_mean_at(struct slice word)
{
	return word.n && word.n <= LONGEST_AT &&
	       !(is_upper(word.p[0]) && !slice_ieq(word, S("at")));
}

/* The address that is all of a text such as "ada AT example.org", "ada en example.org",
 * "ada(a)example.org" or "ada () example ! org"; else empty. */
static struct slice undisguise(struct decoder *decoder, struct slice text)
{
	static const struct slice signs[] = { SLICE("_at_"), SLICE("(a)"),  SLICE("(at)"),
					      SLICE("[at]"), SLICE("{at}"), SLICE("-at-"),
					      SLICE("@") };
	struct slice rest = text, user = slice_take_word(&rest), word = slice_take_word(&rest);
	struct buf host = { .arena = &decoder->arena };

	if (!word.n && slice_has(user, S("@")))
		return user;
	rest = slice_trim(rest);
	if (rest.n && may_mean_at(word) && !slice_has(user, S("@"))) {
		while (rest.n) {
			buf_add(&host, slice_take_word(&rest));
			if (!slice_eat(&rest, S(" ! ")) && !slice_ieat(&rest, S(" dot ")))
				break;
			buf_add_byte(&host, '.');
		}
		return !rest.n && is_host(buf_slice(&host))
			       ? join_address(decoder, user, buf_slice(&host))
			       : S("");
	}
	for (size_t i = 0; !rest.n && i < COUNT(signs); i++) {
		size_t at = slice_ifind(text, signs[i]);
		struct slice behind = slice_ltrim(slice_from(text, at + signs[i].n));

		if (at && (at <= user.n || (signs[i].n == 1 && slice_starts(word, signs[i]))) &&
		    is_host(behind))
			return join_address(decoder, slice_head(user, at), behind);
	}
	return S("");
}

/* What stands in the place of an address is one, even if its host has no dot or is hidden. */
static struct slice plain_address(struct decoder *decoder, struct slice address)
{
	struct slice plain = undisguise(decoder, address);
	size_t at;

	if (plain.n || slice_has(address, S("@")) ||
	    (at = slice_ifind(address, S(" at "))) == address.n)
		return plain.n ? plain : address;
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
		if (before.n && slice_ieq(word, S("at")) && slice_has(host, S(".")))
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

/* The offset of the comment behind an address, which may have brackets in its disguise. */
static size_t find_comment(struct slice text)
{
	static const struct slice signs[] = { SLICE("(a)"), SLICE("(at)"), SLICE("() ") };
	size_t at = slice_find_byte(text, '(');

	if (slice_prefix_among(slice_from(text, at), signs, COUNT(signs)))
		return at + 1 + slice_find_byte(slice_from(text, at + 1), '(');
	return at;
}

/* Without the brackets of a comment. */
static struct slice uncomment(struct slice text)
{
	text = slice_trim(text);
	if (slice_eat(&text, S("(")))
		slice_chop(&text, S(")"));
	return text;
}

/* What follows an address is its name, unless it is another address. */
static struct slice name_behind(struct slice text)
{
	text = slice_ltrim(text);
	if (slice_at(text, 0) == '(' || (slice_at(text, 0) != ',' && !find_bare_address(text).n))
		return uncomment(text);
	return S("");
}

/* "root at localhost", but not "Ada at Kelp". */
static bool is_local_address(struct slice text)
{
	struct match match;

	return pattern_match("%w at %w%$", text, &match) && !is_upper(match.hole[0].p[0]) &&
	       slice_run(match.hole[1], is_host_byte) == match.hole[1].n;
}

/* "ada@example.org (Ada Quill)", "Ada Quill ada at example.org", "Ada Quill (ada@example.org)",
 * or a name alone. Only a comment shows that three words such as "ada en example.org" are an
 * address, or else that the first has no capital. */
static struct sender without_angle(struct decoder *decoder, struct slice text)
{
	size_t comment = find_comment(text);
	struct slice first = slice_rtrim(slice_head(text, comment)), name = notes_name(text);
	struct slice remark = uncomment(slice_from(text, comment)), address = { 0 };

	if (name.n)
		return (struct sender){ name, text };
	if ((remark.n || !is_upper(slice_at(first, 0))) && undisguise(decoder, first).n)
		return (struct sender){ remark, first };
	if (remark.n && is_local_address(first))
		return (struct sender){ remark, first };
	address = find_bare_address(first);
	if (address.n) {
		name = slice_before(text, address);
		return (struct sender){ name.n ? name : name_behind(slice_after(text, address)),
					address };
	}
	if (first.n && remark.n && find_bare_address(remark).n == remark.n)
		return (struct sender){ first, remark };
	return (struct sender){ .name = text };
}

/* "Ada Quill <ada@example.org>", "<ada@example.org> (Ada Quill)" or the same without "()". */
static struct sender with_angle(struct slice text, size_t angle)
{
	struct slice rest = slice_from(text, angle + 1), name = slice_head(text, angle);
	struct slice address = slice_trim(slice_take(&rest, '>'));

	if (!name.n)
		name = name_behind(rest);
	return (struct sender){ name, address };
}

struct sender address_sender(struct decoder *decoder, struct slice value)
{
	struct slice text = slice_trim(encoded_unfold(decoder, value));
	size_t angle = find_unquoted(text, '<');
	struct sender sent =
		angle < text.n ? with_angle(text, angle) : without_angle(decoder, text);
	bool comment = sent.name.n && slice_last(slice_before(text, sent.name)) == '(';
	struct sender sender = { encoded_text(decoder, unquote(decoder, sent.name, comment)),
				 plain_address(decoder, without_scheme(sent.address)) };

	/* Pipermail gives the address for a missing name. */
	if (slice_eq(sender.name, sent.address) ||
	    (is_host_byte(slice_last(sender.name)) &&
	     slice_ends(sender.name, slice_behind(sender.address, S("@"))) && sender.address.n &&
	     slice_eq(undisguise(decoder, sender.name), sender.address)))
		sender.name = sender.address;
	return sender;
}

struct slice address_person_behind_list(struct sender sender, struct slice list)
{
	struct slice host = sender.address, user = slice_take(&host, '@'), person, relay;
	bool is_list = list.n && slice_ieq(sender.address, list);

	if (!slice_has(sender.name, S("via ")))
		return S("");
	person = slice_head(sender.name, slice_rfind(sender.name, S("via ")));
	relay = slice_from(sender.name, person.n + sizeof("via"));
	if (!(is_list && slice_chop(&person, S(" ("))) &&
	    !(slice_chop(&person, S(" ")) &&
	      (is_list || slice_ieq(relay, user) || slice_ieq(relay, host))))
		return S("");
	/* Mailman ends a mailbox that stands for a name with dashes; Google Groups quotes names. */
	slice_chop(&person, S("---"));
	if (slice_last(person) == '\'' && slice_eat(&person, S("'")))
		slice_chop(&person, S("'"));
	return person;
}

/* Takes the text up to the next comma that is not quoted or in a comment. */
static struct slice take_mailbox(struct slice *rest)
{
	struct slice mailbox = slice_head(*rest, find_unquoted(*rest, ','));

	*rest = slice_from(*rest, mailbox.n + 1);
	return mailbox;
}

struct slice address_of(struct decoder *decoder, struct slice name, struct slice value,
			bool nameless_too)
{
	for (int i = 0; value.n && i < MOST_MAILBOXES; i++) {
		struct sender other = address_sender(decoder, take_mailbox(&value));
		struct slice host = other.address, user = slice_take(&host, '@');

		if (host.n && (other.name.n ? slice_ieq(other.name, name)
					    : nameless_too || slice_ieq(user, name)))
			return other.address;
	}
	return S("");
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

	if (!list.n || token_is_in(list) || token_in_address(list).n)
		list = from_list_id(decoder, header->value[HEADER_LIST_ID]);
	if (!list.n)
		list = from_mailing_list(decoder, header->value[HEADER_MAILING_LIST]);
	if (!list.n)
		list = from_mailing_list(decoder, header->value[HEADER_X_MAILING_LIST]);
	return list;
}
