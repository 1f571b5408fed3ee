/* base/buf.h: text that grows. A zeroed buf lives on the heap until buf_free;
 * one with an arena lives until that arena's reset. Setting n to 0 empties it. */
#ifndef MX_BASE_BUF_H
#define MX_BASE_BUF_H
#include "base/arena.h"

struct buf {
	char *p;
	size_t n, room;
	struct arena *arena;
};

void buf_grow(struct buf *buf, size_t more);

/* Makes room for `more` bytes and gives the place for them. The caller then raises n.
 * Growing moves the text, so what is added must not come from the buf itself. */
static inline char *buf_reserve(struct buf *buf, size_t more)
{
	if (!buf->p || more > buf->room - buf->n)
		buf_grow(buf, more);
	return buf->p + buf->n;
}

static inline void buf_add(struct buf *buf, struct slice text)
{
	if (text.n)
		memcpy(buf_reserve(buf, text.n), text.p, text.n);
	buf->n += text.n;
}

static inline void buf_add_byte(struct buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->n++;
}

/* Adds the separator, unless the buf is empty, and then the text. */
void buf_add_item(struct buf *buf, struct slice separator, struct slice text);

void buf_add_repeated(struct buf *buf, struct slice text, size_t times);

/* In decimal, with leading zeros up to `digits` places (1 to 20). */
void buf_add_number(struct buf *buf, uint64_t number, size_t digits);

/* The text so far. It lasts until the buf next grows. */
static inline struct slice buf_slice(const struct buf *buf)
{
	return (struct slice){ buf->p, buf->n };
}

/* The same, with a NUL behind it. */
const char *buf_string(struct buf *buf);

void buf_free(struct buf *buf);

#endif
