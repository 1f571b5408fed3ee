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
	enum { MOST = 20 };
	static const char pairs[] = "00010203040506070809101112131415161718192021222324"
				    "25262728293031323334353637383940414243444546474849"
				    "50515253545556575859606162636465666768697071727374"
				    "75767778798081828384858687888990919293949596979899";
	static const uint64_t powers[MOST] = { 1u,
					       10u,
					       100u,
					       1000u,
					       10000u,
					       100000u,
					       1000000u,
					       10000000u,
					       100000000u,
					       1000000000u,
					       10000000000u,
					       100000000000u,
					       1000000000000u,
					       10000000000000u,
					       100000000000000u,
					       1000000000000000u,
					       10000000000000000u,
					       100000000000000000u,
					       1000000000000000000u,
					       10000000000000000000u };
	char *to = buf_reserve(buf, MOST);
	size_t n = digits;

	while (n < MOST && number >= powers[n])
		n++;
	buf->n += n;
	memset(to, '0', MOST);
	for (; number >= 10; number /= 100)
		memcpy(to + (n -= 2), pairs + number % 100 * 2, 2);
	if (number)
		to[n - 1] = (char)('0' + number);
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
