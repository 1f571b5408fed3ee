/* base/tsv.h: the text of one TSV cell. The only escapes are \\, \t, \n and \r. */
#ifndef MX_BASE_TSV_H
#define MX_BASE_TSV_H
#include "base/buf.h"

/* Adds any bytes as a cell of valid UTF-8, in one pass. CRLF and a lone CR become \n, and the
 * rest is repaired as by utf8_take. */
void tsv_add(struct buf *out, struct slice text);

/* Undoes the escapes of *cell, from its start until it is used up or `limit` bytes are written
 * to `to`, and takes that part off *cell. Gives the number of bytes written.
 * A backslash that starts no escape stays. */
size_t tsv_unescape(char *to, size_t limit, struct slice *cell);

/* The whole text of a cell: the cell itself if it has no escape, else a copy in the arena. */
struct slice tsv_text(struct arena *arena, struct slice cell);

#endif
