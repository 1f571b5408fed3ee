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

/* With the indent that all its lines share removed, but no more than `most` spaces. */
struct slice text_dedent(struct arena *arena, struct slice text, size_t most);

/* The length of the dash (hyphen, en or em dash) that starts, or ends, the text; else 0. */
size_t text_dash(struct slice text);
size_t text_last_dash(struct slice text);

/* Without the dashes at its start. */
struct slice text_skip_dashes(struct slice text);

#endif
