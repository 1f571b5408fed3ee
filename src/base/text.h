/* base/text.h: tidying of human text. A result is a part of the argument where that will do,
 * and else lives in the arena. */
#ifndef MX_BASE_TEXT_H
#define MX_BASE_TEXT_H
#include "base/buf.h"

/* With white space, no-break spaces included, folded to single spaces and trimmed. */
struct slice text_fold(struct arena *arena, struct slice text);

/* With its ASCII letters in lower case. */
struct slice text_lower(struct arena *arena, struct slice text);

/* One text and then the other. */
struct slice text_join(struct arena *arena, struct slice first, struct slice second);

/* Without blank lines at its start and white space at its end. The first line keeps its indent. */
struct slice text_trim_lines(struct slice text);

/* Whether only blanks stand before offset i in its line. */
bool text_starts_line(struct slice text, size_t i);

/* With the indent that all its lines share removed, but no more than `most` spaces. */
struct slice text_dedent(struct arena *arena, struct slice text, size_t most);

#define EN_DASH "\xe2\x80\x93"
#define EM_DASH "\xe2\x80\x94"

/* The length of the dash (hyphen, en or em dash) that starts, or ends, the text; else 0. */
static inline size_t text_dash(struct slice text)
{
	if (slice_at(text, 0) == '-')
		return 1;
	return slice_starts(text, S(EN_DASH)) || slice_starts(text, S(EM_DASH))
		       ? sizeof(EN_DASH) - 1
		       : 0;
}

static inline size_t text_last_dash(struct slice text)
{
	if (slice_last(text) == '-')
		return 1;
	return slice_ends(text, S(EN_DASH)) || slice_ends(text, S(EM_DASH)) ? sizeof(EN_DASH) - 1
									    : 0;
}

/* Without the dashes at its start, or at its end. */
struct slice text_skip_dashes(struct slice text);
struct slice text_chop_dashes(struct slice text);

#endif
