/* dedupe/gist.h: what is left of a text in every archive. Pipermail writes "?" for what is not
 * ASCII and " at " for "@", and other sites hide a part of each address. So a gist is the text
 * without addresses, question marks and all but ASCII. It tells copies only under one Message-ID.
 */
#ifndef MX_DEDUPE_GIST_H
#define MX_DEDUPE_GIST_H
#include "base/arena.h"

/* What a text has of that which its gist lacks. The counts stop at their limit. */
struct damage {
	uint8_t questions; /* question marks */
	uint8_t addresses; /* those that have their "@" */
	uint16_t others; /* a checksum of the characters beyond ASCII, but for spaces and dashes */
};

struct gist {
	uint64_t hash;
	bool partial; /* the text is long, and only its start is in the hash */
};

/* Whether the part of an address before its "@" counts. */
enum gist_users { GIST_WITHOUT_USERS, GIST_WITH_USERS };

void gist_add(struct gist *gist, struct arena *arena, struct slice text, enum gist_users users);

bool damage_equals(struct damage a, struct damage b);

/* For two texts with one gist: whether the first can be what an archive made of the second. */
bool damage_covers(struct damage worse, struct damage better);

/* Whether the part of an address before its "@" may have that byte. */
static inline bool is_local_byte(char c)
{
	return is_alnum(c) || c == '.' || c == '_' || c == '%' || c == '+' || c == '-' || c == '=';
}

#endif
