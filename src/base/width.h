/* base/width.h: text on a terminal, measured in columns, the same in every locale. */
#ifndef MX_BASE_WIDTH_H
#define MX_BASE_WIDTH_H
#include "base/buf.h"

/* Combining marks take no column; East Asian characters and emoji take two. */
size_t width_of(struct slice text);

/* The longest start of the text that fits. */
struct slice width_head(struct slice text, size_t columns);

/* Adds the text as one harmless line: white space becomes spaces, and controls, those that turn
 * the direction of writing too, become U+FFFD. If it does not fit, it ends in an ellipsis.
 * Gives the columns used. */
size_t width_add(struct buf *out, struct slice text, size_t columns);

/* The columns to fill on standard output: $COLUMNS, else the terminal's, else 0. */
size_t width_of_output(void);

#endif
