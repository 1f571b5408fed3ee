#include "split/raw.h"
#include "base/scan.h"
#include "mail/date.h"
#include "mail/mail.h"
#include "split/leftover.h"

/* An archive that does not know the time writes 1970. */
static struct date separator_date(struct slice line)
{
	struct date date = mail_date(slice_from(line, mail_date_find(line)));

	return date_parts(date.time).year <= 1970 ? (struct date){ 0 } : date;
}

/* Mail servers keep their own notes in the first entry of a folder. */
static bool is_servers_own(const struct message *message)
{
	return slice_ends(message->subject, S("-- FOLDER INTERNAL DATA")) &&
	       slice_starts(message->subject, S("DON'T DELETE"));
}

/* Reports what was joined behind the message, and takes binary data off its body. */
static void check_end(struct splitter *splitter, const struct raw *raw, struct header *header,
		      const struct message *message, bool is_digest)
{
	struct mime_end end = mime_end(&splitter->decoder, header);
	struct host host = { message, .bounded = raw->bounded };
	struct place place = raw->origin;
	struct leftover leftover;

	if (slice_blank(end.text) ||
	    (!end.behind_parts && (is_digest || (raw->bounded && raw->one_sender && !end.zeros))))
		return;
	leftover = leftover_find(&host, &end);
	if (!leftover.kind)
		return;
	place.line += raw->lines_above +
		      scan_count(raw->text.p, slice_before(raw->text, leftover.text).n, '\n');
	leftover_report(leftover, place);
	if (leftover.kind == LEFTOVER_BINARY)
		header->body.n -= leftover.text.n;
}

static void write_body(struct splitter *splitter, const struct raw *raw,
		       const struct header *header, struct message *message)
{
	struct slice type = params_type(header->value[HEADER_CONTENT_TYPE]);

	if (raw->decoded && !header->value[HEADER_CONTENT_ENCODING].n &&
	    !slice_istarts(type, S("multipart/")))
		message->body = header->body;
	else if (!mail_read_body(&splitter->decoder, header, message))
		msg_loss(message->origin, "MIME parts nested more than %d deep were left out",
			 MIME_MOST_DEPTH);
	if (slice_ieq(type, S("message/partial"))) {
		message->flags.truncated = true;
		msg_loss(
			message->origin,
			"a mail was sent in pieces, and each has a record of its own; join them with a mail program");
	}
	splitter_write(splitter, message, false);
}

void raw_write(struct splitter *splitter, const struct raw *raw)
{
	struct message message = { .origin = raw->origin, .flags.truncated = raw->truncated };
	struct header header;
	enum digest_result digest;

	if (raw->text.n > splitter->max_size) {
		splitter_report_size(splitter, raw->origin);
		message.flags.truncated = true;
	}
	mail_read_header(&splitter->decoder, slice_head(raw->text, splitter->max_size), &header,
			 &message);
	if (!message.date.precision)
		message.date = separator_date(raw->separator);
	if (raw->digest) {
		message.sorts_at = raw->digest->date;
		message.list = message.list.n ? message.list : raw->digest->list;
	}
	digest = digest_write(splitter, raw, &header, &message);
	check_end(splitter, raw, &header, &message, digest != DIGEST_NONE);
	if (digest != DIGEST_WRITTEN && !is_servers_own(&message))
		write_body(splitter, raw, &header, &message);
	arena_reset(&splitter->decoder.arena);
}
