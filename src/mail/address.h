/* mail/address.h: who sent a message, and to which list. */
#ifndef MX_MAIL_ADDRESS_H
#define MX_MAIL_ADDRESS_H
#include "mail/header.h"

struct sender {
	struct slice name, address; /* either may be empty */
};

/* The first sender of a From field, or of a page's line that stands for one. The name is
 * decoded and has no quotes, and "ada at example.org" becomes ada@example.org. */
struct sender address_sender(struct decoder *decoder, struct slice value);

/* Whether a text is a sender with an address, and no more: "Ada <ada@example.org>",
 * "ada@example.org" or "ada@example.org (Ada)". */
bool address_is_sender(struct slice text);

/* The address of the list that the header names; empty if it names none. */
struct slice address_list(struct decoder *decoder, const struct header *header);

#endif
