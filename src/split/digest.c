/* A list's digest gives a record for each of its messages, and none for itself. It is a
 * multipart/digest, or plain text in the form of RFC 1153, which is Mailman's too:
 *
 *	TABLE OF CONTENTS
 *	70 dashes
 *	MESSAGE
 *	30 dashes
 *	MESSAGE
 *	30 dashes
 *	End of Kelp Digest
 *
 * A reply to a digest, or a forwarded one, is a mail like any other. */
#include "base/pattern.h"
#include "base/scan.h"
#include "mail/mail.h"
#include "split/leftover.h"
#include "split/raw.h"

enum {
	FIRST_RULE = 70,
	NEXT_RULE = 30,
	MOST_DEPTH = 2 /* of digests within each other; a deeper one is a mail */
};

struct digest {
	struct splitter *splitter;
	const struct raw *raw;
	const struct message *message;
	bool plain;
	size_t counted; /* so many bytes of the raw text hold */
	uint64_t lines; /* so many lines */
};

/* A message that had to be decoded has no line of its own, and takes the digest's. */
static struct place place_of(struct digest *digest, struct slice text)
{
	const struct raw *raw = digest->raw;
	size_t offset = (size_t)((uintptr_t)text.p - (uintptr_t)raw->text.p);

	if (offset > raw->text.n || offset < digest->counted)
		return raw->origin;
	digest->lines += scan_count(raw->text.p + digest->counted, offset - digest->counted, '\n');
	digest->counted = offset;
	return (struct place){ raw->origin.file,
			       raw->origin.line + raw->lines_above + digest->lines };
}

/* What the digest itself has in the arena is set aside meanwhile. */
static void write_enclosed(void *context, struct slice text, bool open)
{
	struct digest *digest = context;
	struct arena *arena = &digest->splitter->decoder.arena, aside = *arena;
	struct raw raw = { slice_ltrim(text), .digest = digest->message,
			   .depth = digest->raw->depth + 1, .decoded = digest->plain };

	raw.origin = place_of(digest, raw.text);
	raw.truncated = open && digest->message->flags.truncated;
	raw.bounded = !open || digest->raw->bounded;
	*arena = (struct arena){ 0 };
	raw_write(digest->splitter, &raw);
	arena_free(arena);
	*arena = aside;
}

static bool is_dash(char c)
{
	return c == '-';
}

/* The offset of the next line that is just so many dashes. */
static size_t find_rule(struct slice text, size_t dashes)
{
	for (struct slice rest = text; rest.n;) {
		struct slice line = slice_rtrim(slice_take_line(&rest));

		if (line.n == dashes && slice_run(line, is_dash) == dashes)
			return slice_before(text, line).n;
	}
	return text.n;
}

/* What follows the rule at an offset. */
static struct slice below_rule(struct slice text, size_t rule)
{
	text = slice_from(text, rule);
	slice_take_line(&text);
	return slice_ltrim(text);
}

static bool opens_message(struct slice text)
{
	struct header header;

	header_read(text, &header, NULL, NULL);
	return header.value[HEADER_FROM].n &&
	       (header.value[HEADER_DATE].n || header.value[HEADER_SUBJECT].n);
}

static bool opens_trailer(struct slice text)
{
	static const char *const starts[] = { "End of ", "Subject: Digest Footer", "________",
					      NULL };

	/* In any language, the last line is of asterisks. */
	return !text.n || pattern_match_any(starts, text, NULL) ||
	       pattern_match("%t%$%_********", text, NULL);
}

/* The first rule of so many dashes above a message, or else the trailer. A writer may have drawn
 * such a rule too. The next one is sought first, so that no header is read past it. */
static size_t find_parting(struct slice text, size_t dashes)
{
	size_t trailer = text.n;

	for (size_t rule = find_rule(text, dashes), next; rule < text.n; rule = next) {
		struct slice below = below_rule(text, rule);

		next = text.n - below.n + find_rule(below, dashes);
		if (opens_message(slice_head(below, next - (text.n - below.n))))
			return rule;
		if (trailer == text.n && opens_trailer(below))
			trailer = rule;
	}
	return trailer;
}

/* The trailer ends with a line of asterisks. Anything more was joined behind the digest. */
static void check_trailer(struct digest *digest, struct slice trailer)
{
	struct mime_end end = { slice_from(trailer, slice_find(trailer, S("\n********"))),
				.behind_parts = true };
	struct host host = { digest->message, .bounded = digest->raw->bounded };
	struct leftover leftover;

	if (!end.text.n)
		end.text = trailer;
	slice_eat(&end.text, S("\n"));
	while (slice_eat(&end.text, S("*")))
		continue;
	leftover = leftover_find(&host, &end);
	if (leftover.kind)
		leftover_report(leftover, place_of(digest, leftover.text));
}

static bool write_plain(struct digest *digest, struct slice body)
{
	struct slice rest = below_rule(body, find_parting(body, FIRST_RULE));

	if (!opens_message(rest) || find_parting(rest, NEXT_RULE) == rest.n)
		return false;
	digest->plain = true;
	while (opens_message(rest)) {
		size_t end = find_parting(rest, NEXT_RULE);
		struct slice text = slice_head(rest, end);

		text.n -= slice_ends(text, S("\n\n"));
		write_enclosed(digest, text, end == rest.n);
		rest = below_rule(rest, end);
	}
	check_trailer(digest, rest);
	return true;
}

bool digest_is_named(const struct message *message)
{
	return (slice_has(message->subject, S("igest")) ||
		slice_has(message->subject, S("IGEST")) ||
		slice_has(message->address, S("-request@"))) &&
	       !mail_is_response(message);
}

bool digest_write(struct splitter *splitter, const struct raw *raw, const struct header *header,
		  const struct message *message)
{
	struct digest digest = { splitter, raw, .message = message };
	struct slice type = header->value[HEADER_CONTENT_TYPE];
	bool named = digest_is_named(message);
	struct mime_visitor visitor = { write_enclosed, &digest, named && message->list.n };
	struct message whole;

	if (raw->depth >= MOST_DEPTH ||
	    !(named || (slice_istarts(type, S("multipart/")) && !mail_is_response(message))))
		return false;
	if (mime_digest(&splitter->decoder, header, &visitor))
		return true;
	whole = *message;
	return named && mail_read_body(&splitter->decoder, header, &whole) &&
	       write_plain(&digest, whole.body);
}
