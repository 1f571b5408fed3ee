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
	char text[20];
	size_t start = sizeof(text);

	do {
		text[--start] = (char)('0' + number % 10);
		number /= 10;
	} while (number || sizeof(text) - start < digits);
	buf_add(buf, (struct slice){ text + start, sizeof(text) - start });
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
