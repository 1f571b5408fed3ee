/* tracker/wrap.h: undoes the wrapping of Python's library, which Trac and Launchpad use. It breaks
 * at a space, which it drops, but also at a hyphen, where it drops nothing. Trac breaks in that way
 * before a link's slash and between East Asian characters too. */
#ifndef MX_TRACKER_WRAP_H
#define MX_TRACKER_WRAP_H
#include "base/buf.h"

/* Adds the next line of a value that has just one. */
void wrap_add_line(struct buf *value, struct slice line);

/* The lines of such a value as one. */
struct slice wrap_join(struct arena *arena, struct slice lines);

/* Whether a word was broken between `above`, which ends the text so far, and the next line. Since
 * the writer may have ended a line too, that must have been full. */
bool wrap_broke_word(struct slice so_far, struct slice above, struct slice line, size_t width);

#endif
