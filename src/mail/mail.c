#include "mail/mail.h"
#include "base/scan.h"
#include "base/text.h"
#include "base/utf8.h"
#include "mail/address.h"
#include "mail/charset.h"
#include "mail/date.h"
#include "mail/encoded.h"
#include "mail/mime.h"
#include "mail/token.h"

/* A Date before 1980, or further than this ahead of Received, comes from a wrong clock. */
enum { FIRST_TRUE_TIME = 3652 * DAY_SECONDS, MOST_AHEAD = 30 * DAY_SECONDS };

enum { SUBJECT_REACH = 300 };

/* "from a (b; c) by d; Thu, 5 Mar 2020 12:00:09 +0100" */
static struct date received_date(struct slice value)
{
	size_t semicolon = slice_rfind(value, S(";"));

	return mail_date(
		slice_from(value, semicolon < value.n ? semicolon : mail_date_find(value)));
}

static bool is_too_early(struct date date)
{
	return !date.precision || date.time < FIRST_TRUE_TIME;
}

/* Whether Received has the day that Date has, as in "Tue, 3 Mar 2020 ". Nearly always it does,
 * and then it need not be read. */
static bool share_day(struct slice date, struct slice received)
{
	struct slice day = slice_head(date, sizeof("Tue, 3 Mar 2020 ") - 1);

	return slice_at(day, 3) == ',' && slice_has(received, day);
}

static struct date sending_date(const struct header *header)
{
	struct slice sent = header->value[HEADER_DATE], trace = header->value[HEADER_RECEIVED];
	struct date date = mail_date(sent), received;

	if (!is_too_early(date) && (!trace.n || share_day(sent, trace)))
		return date;
	received = received_date(trace);
	if (is_too_early(received))
		return date.precision ? date : received;
	return is_too_early(date) || date.time > received.time + MOST_AHEAD ? received : date;
}

/* One header while it is read. */
struct reading {
	struct decoder *decoder;
	struct slice text;    /* of the whole message */
	struct slice charset; /* of raw bytes; it is looked up when the first is met */
	bool charset_known;
	struct buf kept;
	struct slice reply_key;
};

static struct slice raw_charset(struct reading *reading)
{
	if (!reading->charset_known) {
		struct slice declared = mime_charset(reading->decoder, reading->text);

		reading->charset = charset_keeps_ascii(declared) ? declared : S("");
		reading->charset_known = true;
	}
	return reading->charset;
}

/* A field's value with its raw bytes as UTF-8, if they are not that yet. Its encoded words stay. */
static struct slice field_text(struct reading *reading, struct slice value)
{
	if (scan_printable(value.p, value.n) == value.n)
		return value;
	if (scan_ascii(value.p, value.n) < value.n && !utf8_is_clean(value))
		return charset_decode(reading->decoder, raw_charset(reading), value, false);
	return slice_find_byte(value, '\033') < value.n
		       ? charset_decode(reading->decoder, S(""), value, false)
		       : value;
}

/* The same on one line, with its encoded words decoded. */
static struct slice shown_text(struct reading *reading, struct slice value)
{
	if (scan_printable(value.p, value.n) == value.n && slice_find_byte(value, '?') == value.n)
		return value;
	return encoded_text(reading->decoder, field_text(reading, value));
}

/* The first id of References is the thread's root, unless it only carries a reply token. */
static struct slice thread_root(struct slice references)
{
	while (references.n) {
		struct slice id = slice_from(references, slice_find_byte(references, '<'));

		if (!id.n)
			return slice_take_word(&references);
		id = slice_head(id, slice_find_byte(id, '>') + 1);
		references = slice_after(references, id);
		if (!token_is_in(id))
			return id;
	}
	return references;
}

static void keep_field(void *context, struct slice name, struct slice value)
{
	struct reading *reading = context;

	if (token_is_field(name)) {
		reading->reply_key = value;
		return;
	}
	if (slice_ieq(name, S("References")) && !(value = thread_root(value)).n)
		return;
	value = shown_text(reading, value);
	buf_add_item(&reading->kept, S("\n"), name);
	buf_add(&reading->kept, S(": "));
	buf_add(&reading->kept, value);
	if (slice_ieq(name, S("Reply-To")) && !reading->reply_key.n)
		reading->reply_key = token_in_address(value);
}

static struct sender read_sender(struct reading *reading, const struct header *header,
				 struct slice list)
{
	static const enum header_name others[] = { HEADER_ORIGINAL_FROM, HEADER_REPLY_TO,
						   HEADER_CC };
	const struct slice *value = header->value;
	struct sender sender =
		address_sender(reading->decoder, field_text(reading, value[HEADER_FROM]));
	struct slice person = address_person_behind_list(sender, list);

	if (!person.n)
		return sender;
	sender = (struct sender){ .name = person };
	for (size_t i = 0; i < COUNT(others) && !sender.address.n; i++)
		sender.address =
			address_of(reading->decoder, person, field_text(reading, value[others[i]]),
				   others[i] == HEADER_ORIGINAL_FROM);
	return sender;
}

void mail_read_header(struct decoder *decoder, struct slice text, struct header *header,
		      struct message *message)
{
	struct reading reading = { decoder, text, .kept = decoder_buf(decoder, 1024) };
	struct sender sender;

	header_read(text, header, keep_field, &reading);
	message->date = sending_date(header);
	message->id = encoded_unfold(decoder, header->value[HEADER_MESSAGE_ID]);
	message->list = address_list(decoder, header);
	sender = read_sender(&reading, header, message->list);
	message->name = sender.name;
	message->address = sender.address;
	message->subject = shown_text(&reading, header->value[HEADER_SUBJECT]);
	/* What the sender's own address has in it is a part of that address. */
	message->reply_key = reading.reply_key.n && slice_has(sender.address, reading.reply_key)
				     ? S("")
				     : reading.reply_key;
	message->headers = buf_slice(&reading.kept);
}

bool mail_read_body(struct decoder *decoder, const struct header *header, struct message *message)
{
	struct mime_body body = mime_body(decoder, header, message->flags.truncated);

	message->layout = LAYOUT_MAIL;
	message->body = body.text;
	if (body.fields.n)
		message->headers = text_join(&decoder->arena, message->headers,
					     slice_from(body.fields, !message->headers.n));
	message->flags.html = body.html;
	message->flags.truncated |= body.too_deep;
	return !body.too_deep;
}

bool mail_is_response(const struct message *message)
{
	static const struct slice words[] = { SLICE("Re:"),   SLICE("Fwd:"),  SLICE("Fw:"),
					      SLICE("[Fwd:"), SLICE("(fwd)"), SLICE("AW:"),
					      SLICE("WG:"),   SLICE("SV:"),   SLICE("TR:") };

	for (struct slice rest = slice_head(message->subject, SUBJECT_REACH); rest.n;)
		if (slice_among(slice_take_word(&rest), words, COUNT(words)))
			return true;
	return slice_ifind(message->headers, S("In-Reply-To: ")) < message->headers.n;
}
