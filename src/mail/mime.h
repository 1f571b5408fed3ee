/* mail/mime.h: the text of a message, out of its MIME parts. */
#ifndef MX_MAIL_MIME_H
#define MX_MAIL_MIME_H
#include "mail/header.h"

enum { MIME_MOST_DEPTH = 32 };

struct mime_body {
	struct slice text;
	struct slice fields; /* Enclosed and Attached of mxrecord(5), each behind a line end */
	bool html;           /* the text is HTML source */
	bool too_deep;       /* parts were nested past MIME_MOST_DEPTH and left out */
};

/* The inline plain text parts, joined in order; without any, the HTML ones; without those, other
 * inline text. Attachments are left out, and not decoded. A multipart whose boundary never comes
 * is text. `cut` says that the message stops short of its end. */
struct mime_body mime_body(struct decoder *decoder, const struct header *header, bool cut);

/* The raw end of a message, which no boundary closes. Whatever was joined behind it lies here. */
struct mime_end {
	struct slice text;
	bool behind_parts; /* it follows the last boundary of a multipart, and is not in the body */
	bool in_part;      /* it is in a multipart that is never closed */
	bool html;
	bool zeros;  /* it has a zero byte */
	bool binary; /* and is declared to be no text, or text with such bytes */
};

struct mime_end mime_end(struct decoder *decoder, const struct header *header);

struct mime_visitor {
	/* `open` says that no boundary stands below the message. */
	void (*visit)(void *context, struct slice message, bool open);
	void *context;
	bool any_part; /* a message counts outside a multipart/digest too */
};

/* Visits the raw messages in the mail's multipart/digest, and gives their number. A digest within
 * an enclosed message does not count. */
size_t mime_digest(struct decoder *decoder, const struct header *header,
		   const struct mime_visitor *visitor);

/* The first charset that the message or one of its parts declares; else empty. */
struct slice mime_charset(struct decoder *decoder, struct slice message);

/* The text with each line that ends in a space joined to the next of its quote depth, and
 * without the spaces that were stuffed in front. With `delete_space`, that last space goes. */
struct slice flowed_join(struct decoder *decoder, struct slice text, bool delete_space);

/* MIME fields such as `text/plain; charset="utf-8"`. */

/* The field's first word, such as text/plain, without comments. */
struct slice params_type(struct slice field);

/* The value of a parameter, without its quotes; empty if there is none. The pieces and the
 * percent signs of RFC 2231 are undone. The name must be all lower-case letters. */
struct slice params_get(struct decoder *decoder, struct slice field, struct slice name);

#endif
