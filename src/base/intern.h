/* base/intern.h: a hash table that numbers distinct texts 1, 2, 3 and so on as they first come.
 * The empty text is always there, as number 0. A zeroed table is ready for use. */
#ifndef MX_BASE_INTERN_H
#define MX_BASE_INTERN_H
#include "base/arena.h"

struct intern {
	uint32_t count; /* the highest number given */
	struct slice *texts;
	size_t room;
	struct intern_slot *slots;
	size_t slot_count;
	struct arena copies;
};

/* The text's number. A new text is copied. */
uint32_t intern_add(struct intern *table, struct slice text);

/* Adds the text, and says whether it was new. */
bool intern_is_new(struct intern *table, struct slice text);

/* The text's number, or 0 if it was never added. */
uint32_t intern_find(const struct intern *table, struct slice text);

/* The text with that number, until intern_free. A NUL stands behind it. */
struct slice intern_text(const struct intern *table, uint32_t number);

/* The numbers from 1 to count, in the natural order of their texts. The caller frees them. */
uint32_t *intern_sorted(const struct intern *table);

/* Leaves the table empty and ready for use. */
void intern_free(struct intern *table);

#endif
