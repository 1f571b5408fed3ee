/* event/value.h: text that knows whether it was cut short.
 * A reader gets a notification's text as a value, and takes values out of it. One is cut if it
 * runs to the end of another that is. A copy, such as text that was unwrapped, takes over `cut`,
 * and its own parts then know as well. */
#ifndef MX_EVENT_VALUE_H
#define MX_EVENT_VALUE_H
#include "base/arena.h"
#include <assert.h>

struct value {
	struct slice text;
	bool cut;
};

/* For text that cannot be cut: a header, a subject, a constant. */
static inline struct value value_whole(struct slice text)
{
	return (struct value){ text, false };
}

/* The first n bytes, and all but those. */
static inline struct value value_head(struct value all, size_t n)
{
	return (struct value){ slice_head(all.text, n), all.cut && n >= all.text.n };
}

static inline struct value value_from(struct value all, size_t n)
{
	return (struct value){ slice_from(all.text, n), all.cut };
}

/* A part of a value. Unless it is empty it must lie within that: a copy is a mistake. */
static inline struct value value_part(struct value all, struct slice part)
{
	uintptr_t start = (uintptr_t)part.p - (uintptr_t)all.text.p;

	assert(!part.n || (start <= all.text.n && part.n <= all.text.n - start));
	return (struct value){ part, all.cut && (!all.text.n || start + part.n == all.text.n) };
}

static inline struct value value_trim(struct value value)
{
	return (struct value){ slice_trim(value.text), value.cut };
}

/* As text_fold. */
struct value value_fold(struct arena *arena, struct value value);

/* Empty text stays empty. */
struct slice value_with_ellipsis(struct arena *arena, struct slice text);

/* As it is printed: with an ellipsis behind it if it is cut. */
static inline struct slice value_marked(struct arena *arena, struct value value)
{
	return value.cut ? value_with_ellipsis(arena, value.text) : value.text;
}

#endif
