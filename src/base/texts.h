/* base/texts.h: a list of slices in an arena. Set the arena and zero the rest. */
#ifndef MX_BASE_TEXTS_H
#define MX_BASE_TEXTS_H
#include "base/arena.h"

struct texts {
	struct slice *items;
	size_t count, room;
	struct arena *arena;
};

/* The text is not copied, and must not be empty. */
void texts_add(struct texts *texts, struct slice text);

/* Keeps the first of each, in order. */
void texts_drop_repeats(struct texts *texts);

struct slice texts_join(const struct texts *texts, struct slice separator);

#endif
