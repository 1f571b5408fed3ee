/* mail/token.h: reply tokens. A tracker puts one in the address that a recipient answers to, and
 * whoever holds it can post under that recipient's name. So no record keeps one. */
#ifndef MX_MAIL_TOKEN_H
#define MX_MAIL_TOKEN_H
#include "record/write.h"

/* Whether a header field of that name holds nothing but a token. */
bool token_is_field(struct slice name);

/* Whether a text has a token that its surroundings give away, as "reply+TOKEN@..." does. */
bool token_is_in(struct slice text);

/* The token in an address that is meant for replies, such as "issues+TOKEN@example.org"; else
 * empty. A person's "ada+kelp@example.org" has none. */
struct slice token_in_address(struct slice address);

/* Puts "..." for each token in the message's columns: for its reply_key wherever that stands, and
 * for those that their surroundings give away. Changed columns live in the arena. */
void token_hide(struct arena *arena, struct message *message);

#endif
