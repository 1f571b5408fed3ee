#include "event/value.h"
#include "base/text.h"
#include "base/utf8.h"

struct value value_fold(struct arena *arena, struct value value)
{
	return (struct value){ text_fold(arena, value.text), value.cut };
}

struct slice value_marked(struct arena *arena, struct value value)
{
	if (!value.cut || !value.text.n || slice_ends(value.text, S(ELLIPSIS)))
		return value.text;
	return text_join(arena, value.text, S(ELLIPSIS));
}
