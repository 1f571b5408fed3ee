/* mail/params.h: MIME fields such as `text/plain; charset="utf-8"`. */
#ifndef MX_MAIL_PARAMS_H
#define MX_MAIL_PARAMS_H
#include "mail/decoder.h"

/* The field's first word, such as text/plain, without comments. */
struct slice params_type(struct slice field);

/* The value of a parameter, without its quotes; empty if there is none. The pieces and the
 * percent signs of RFC 2231 are undone. */
struct slice params_get(struct decoder *decoder, struct slice field, struct slice name);

#endif
