/* mail/address.h: who sent a message, and to which list. */
#ifndef MX_MAIL_ADDRESS_H
#define MX_MAIL_ADDRESS_H
#include "mail/header.h"

struct sender {
	struct slice name, address; /* either may be empty */
};

/* The first sender of a From field, or of a page's line that stands for one. The name is
 * decoded and has no quotes, and "ada at example.org" or another disguise becomes
 * ada@example.org. */
struct sender address_sender(struct decoder *decoder, struct slice value);

/* "Ada Quill" of "Ada Quill via Kelp-dev", if the address is that list's; else empty.
 * `list` is the address of the list that the mail came through, or empty. */
struct slice address_person_behind_list(struct sender sender, struct slice list);

/* The address that a field such as Cc gives for a name; else empty. */
struct slice address_of(struct decoder *decoder, struct slice name, struct slice value,
			bool nameless_too);

/* Whether a text is a sender with an address, and no more: "Ada <ada@example.org>",
 * "ada@example.org" or "ada@example.org (Ada)". */
bool address_is_sender(struct slice text);

/* The address of the list that the header names; empty if it names none. */
struct slice address_list(struct decoder *decoder, const struct header *header);

#endif
