#include "mail/mail.h"
#include "mail/address.h"
#include "mail/charset.h"
#include "mail/date.h"
#include "mail/encoded.h"
#include "mail/mime.h"

/* "from a (b; c) by d; Thu, 5 Mar 2020 12:00:09 +0100" */
static struct date received_date(struct slice value)
{
	size_t semicolon = slice_rfind(value, S(";"));

	return mail_date(
		slice_from(value, semicolon < value.n ? semicolon : mail_date_find(value)));
}

/* A field declares no charset outside its encoded words. */
static struct slice field_text(struct decoder *decoder, struct slice value)
{
	return charset_decode(decoder, S(""), value, false);
}

void mail_read_header(struct decoder *decoder, struct slice text, struct header *header,
		      struct message *message)
{
	struct buf kept = decoder_buf(decoder, 1024);
	struct sender sender;

	header_read(decoder, text, header, &kept);
	sender = address_sender(decoder, field_text(decoder, header->value[HEADER_FROM]));
	message->date = mail_date(header->value[HEADER_DATE]);
	if (!message->date.precision)
		message->date = received_date(header->value[HEADER_RECEIVED]);
	message->id = encoded_unfold(decoder, header->value[HEADER_MESSAGE_ID]);
	message->list = address_list(decoder, header);
	message->name = sender.name;
	message->address = sender.address;
	message->subject =
		encoded_text(decoder, field_text(decoder, header->value[HEADER_SUBJECT]));
	message->headers = buf_slice(&kept);
}

bool mail_read(struct decoder *decoder, struct slice text, struct message *message)
{
	struct header header;
	struct mime_body body;

	mail_read_header(decoder, text, &header, message);
	body = mime_body(decoder, &header, message->flags.truncated);
	message->layout = LAYOUT_MAIL;
	message->body = body.text;
	message->flags.html = body.html;
	message->flags.truncated |= body.too_deep;
	return !body.too_deep;
}
