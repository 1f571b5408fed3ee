/* mail/transfer.h: base64 and quoted-printable, as they are sent rather than as they should be.
 * Each function adds the decoded bytes, which are never more than the encoded ones. */
#ifndef MX_MAIL_TRANSFER_H
#define MX_MAIL_TRANSFER_H
#include "base/buf.h"

/* Padding may be missing or stand in the middle, and other bytes are passed over. A footer that
 * a list has put under the encoded lines, from a line of dashes or underscores, stays as it is. */
void transfer_add_base64(struct buf *out, struct slice text);

/* An equals sign that encodes nothing stays. */
void transfer_add_quoted(struct buf *out, struct slice text);

#endif
