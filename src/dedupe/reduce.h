/* dedupe/reduce.h: a text without what most archives change: white space, dashes, quote marks,
 * and the part of an address before its "@". */
#ifndef MX_DEDUPE_REDUCE_H
#define MX_DEDUPE_REDUCE_H
#include "dedupe/gist.h"

/* Writes that at `out`, which needs room for the whole text, and gives its length.
 * On the way it adds to *damage. */
size_t reduce(char *out, struct slice text, struct damage *damage);

/* How many of the bytes that reduce() keeps belong to the local part that ends the text. */
size_t reduce_local_part(struct slice text);

#endif
