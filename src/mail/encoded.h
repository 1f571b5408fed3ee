/* mail/encoded.h: the text of a header field: folded lines and the encoded words of RFC 2047. */
#ifndef MX_MAIL_ENCODED_H
#define MX_MAIL_ENCODED_H
#include "mail/decoder.h"

/* The value on one line, with a space for each fold. */
struct slice encoded_unfold(struct decoder *decoder, struct slice value);

/* The same, trimmed and with its encoded words decoded. A character may be split over two of
 * them, and an encoded line break becomes a space. What only looks like one stays as it is. */
struct slice encoded_text(struct decoder *decoder, struct slice value);

#endif
