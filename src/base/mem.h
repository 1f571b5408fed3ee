/* base/mem.h: allocation. Running out of memory ends the program with a message and exit 2. */
#ifndef MX_BASE_MEM_H
#define MX_BASE_MEM_H
#include <stddef.h>
#include <stdlib.h>

/* An array of zeroed items, never NULL. The caller frees it. */
void *mem_zeroed(size_t count, size_t size);

/* As realloc, for `count` items; never NULL. */
void *mem_resize(void *items, size_t count, size_t size);

/* Gives the array with room for at least `need` items, and updates *room. It grows by doubling,
 * and new items are not initialised. */
void *mem_grow(void *items, size_t *room, size_t need, size_t size);

/* As qsort, but an empty array may be NULL. */
void mem_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
