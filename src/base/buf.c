#include "base/buf.h"
#include "base/mem.h"

void buf_grow(struct buf *buf, size_t more)
{
	size_t need = buf->n + more < 60 ? 60 : buf->n + more;

	if (buf->arena)
		buf->p = arena_grow(buf->arena, buf->p, &buf->room, need, 1);
	else
		buf->p = mem_grow(buf->p, &buf->room, need, 1);
}

void buf_add_item(struct buf *buf, struct slice separator, struct slice text)
{
	if (buf->n)
		buf_add(buf, separator);
	buf_add(buf, text);
}

void buf_add_repeated(struct buf *buf, struct slice text, size_t times)
{
	while (times--)
		buf_add(buf, text);
}

void buf_add_number(struct buf *buf, uint64_t number, size_t digits)
{
	char *to = buf_reserve(buf, 20);
	size_t n = 1;

	for (uint64_t limit = 10; n < 20 && number >= limit; limit *= 10)
		n++;
	n = n < digits ? digits : n;
	buf->n += n;
	for (; n >= 2; number /= 100) {
		unsigned pair = (unsigned)(number % 100);

		to[--n] = (char)('0' + pair % 10);
		to[--n] = (char)('0' + pair / 10);
	}
	if (n)
		to[0] = (char)('0' + number);
}

const char *buf_string(struct buf *buf)
{
	*buf_reserve(buf, 1) = '\0';
	return buf->p;
}

void buf_free(struct buf *buf)
{
	if (!buf->arena)
		free(buf->p);
	*buf = (struct buf){ .arena = buf->arena };
}
