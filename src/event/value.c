#include "event/value.h"
#include "base/text.h"
#include "base/utf8.h"

struct value value_fold(struct arena *arena, struct value value)
{
	return (struct value){ text_fold(arena, value.text), value.cut };
}

struct slice value_with_ellipsis(struct arena *arena, struct slice text)
{
	return !text.n || slice_ends(text, S(ELLIPSIS)) ? text
							: text_join(arena, text, S(ELLIPSIS));
}
