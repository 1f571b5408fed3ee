/* mail/flowed.h: format=flowed, of RFC 3676. */
#ifndef MX_MAIL_FLOWED_H
#define MX_MAIL_FLOWED_H
#include "mail/decoder.h"

/* The text with each line that ends in a space joined to the next of its quote depth, and
 * without the spaces that were stuffed in front. With `delete_space`, that last space goes. */
struct slice flowed_join(struct decoder *decoder, struct slice text, bool delete_space);

#endif
