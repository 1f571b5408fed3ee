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
#include "split/raw.h"
#include "split/search.h"

enum {
	MOST_DEPTH = 2, /* of digests within each other; a deeper one is a mail */
	HEAD_LINES = 6  /* below a rule, From and Date stand within so many lines */
};

#define DASHES_10 "----------"
#define DASHES_30 DASHES_10 DASHES_10 DASHES_10
#define DASHES_70 DASHES_30 DASHES_30 DASHES_10

/* The rules above the first message, and below each. */
static const struct form {
	struct slice first, next;
} forms[] = {
	{ SLICE(DASHES_70), SLICE(DASHES_30) },
	{ SLICE("--__--__--"), SLICE("--__--__--") }, /* Mailman before 2.1 */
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

/* The offset of the next line that is just that rule. */
static size_t find_rule(struct slice text, struct slice dashes)
{
	for (struct slice rest = text; rest.n;) {
		struct slice line = slice_rtrim(slice_take_line(&rest));

		if (slice_eq(line, dashes))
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

/* The first such rule above a message, or else the trailer. A writer may have drawn
 * such a rule too. The next one is sought first, so that no header is read past it. */
static size_t find_parting(struct slice text, struct slice dashes)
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

/* Whether at least two rules have a From and a Date close below them, indented or not. */
static bool holds_messages(struct slice body)
{
	size_t count = 0, below = HEAD_LINES;
	bool from = false, date = false;

	while (body.n && count < 2) {
		struct slice line = slice_trim(slice_take_line(&body));

		if (slice_starts(line, S("--")) || slice_starts(line, S("__")) ||
		    slice_starts(line, S("=="))) {
			below = is_forwarding_line(line) ? HEAD_LINES : 0;
			from = date = false;
		} else if (line.n && below < HEAD_LINES) {
			from |= slice_istarts(line, S("From:"));
			date |= slice_istarts(line, S("Date:"));
			below = from && date ? HEAD_LINES : below + 1;
			count += from && date;
		}
	}
	return count == 2;
}

static bool write_plain(struct digest *digest, const struct form *form, struct slice body)
{
	struct slice rest = below_rule(body, find_parting(body, form->first));
	size_t first_end = opens_message(rest) ? find_parting(rest, form->next) : rest.n;

	/* A lone message that holds others shows that they are parted by another rule. */
	if (first_end == rest.n || (!opens_message(below_rule(rest, first_end)) &&
				    holds_messages(slice_head(rest, first_end))))
		return false;
	digest->plain = true;
	while (opens_message(rest)) {
		size_t end = find_parting(rest, form->next);
		struct slice text = slice_head(rest, end);

		text.n -= slice_ends(text, S("\n\n"));
		write_enclosed(digest, text, end == rest.n);
		rest = below_rule(rest, end);
	}
	check_trailer(digest, rest);
	return true;
}

static enum digest_result write_text(struct digest *digest, struct slice body)
{
	for (size_t i = 0; i < COUNT(forms); i++)
		if (write_plain(digest, &forms[i], body))
			return DIGEST_WRITTEN;
	if (!holds_messages(body))
		return DIGEST_NONE;
	msg_loss(digest->raw->origin,
		 "a digest of an unknown form got one record, and its messages none; split it with "
		 "'formail +1 -ds'");
	return DIGEST_REPORTED;
}

bool digest_is_named(const struct message *message)
{
	return (slice_has(message->subject, S("igest")) ||
		slice_has(message->subject, S("IGEST")) ||
		slice_has(message->address, S("-request@"))) &&
	       !mail_is_response(message);
}

enum digest_result digest_write(struct splitter *splitter, const struct raw *raw,
				const struct header *header, const struct message *message)
{
	struct digest digest = { splitter, raw, .message = message };
	struct slice type = header->value[HEADER_CONTENT_TYPE];
	bool named = digest_is_named(message);
	struct mime_visitor visitor = { write_enclosed, &digest, named && message->list.n };
	struct message whole;

	if (raw->depth >= MOST_DEPTH ||
	    !(named || (slice_istarts(type, S("multipart/")) && !mail_is_response(message))))
		return DIGEST_NONE;
	if (mime_digest(&splitter->decoder, header, &visitor))
		return DIGEST_WRITTEN;
	whole = *message;
	return named && mail_read_body(&splitter->decoder, header, &whole)
		       ? write_text(&digest, whole.body)
		       : DIGEST_NONE;
}
