#include "base/mem.h"
#include "base/msg.h"
#include <stdint.h>

static void *checked(void *memory)
{
	if (!memory)
		msg_die("out of memory; give it less input at a time");
	return memory;
}

void *mem_zeroed(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size));
}

void *mem_resize(void *items, size_t count, size_t size)
{
	return checked(count > SIZE_MAX / 2 / size ? NULL
						   : realloc(items, count ? count * size : 1));
}

void *mem_grow(void *items, size_t *room, size_t need, size_t size)
{
	if (items && need <= *room)
		return items;
	*room = need > *room * 2 ? need + 8 : *room * 2;
	return mem_resize(items, *room, size);
}

void mem_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}
