/* mail/mail.h: a raw message in, what its record holds out. Lines end in LF.
 * Any bytes will do: nothing is reported, and nothing ends the program but a lack of memory. */
#ifndef MX_MAIL_MAIL_H
#define MX_MAIL_MAIL_H
#include "mail/header.h"
#include "record/write.h"

/* Sets the message's date, id, list, sender, subject and headers from the header that starts
 * the text, and fills *header. Without a usable Date, or with one from a wrong clock, the
 * topmost Received counts. */
void mail_read_header(struct decoder *decoder, struct slice text, struct header *header,
		      struct message *message);

/* Sets its layout, body and `html` flag. Set its `truncated` flag first if the text was cut.
 * False if parts were nested too deep and left out, which also sets that flag. */
bool mail_read_body(struct decoder *decoder, const struct header *header, struct message *message);

/* Whether a message whose header was read answers or forwards another. */
bool mail_is_response(const struct message *message);

#endif
