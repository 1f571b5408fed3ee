/* base/pretty.h: a table for people to read, fitted to the width of the terminal. */
#ifndef MX_BASE_PRETTY_H
#define MX_BASE_PRETTY_H
#include "base/arena.h"
#include "base/buf.h"
#include "base/words.h"

/* A zeroed one is ready for use. */
struct pretty {
	struct slice *cells;
	size_t count, room;
	struct arena copies;
	struct buf cell;
};

/* Keeps the start of the next cell. */
void pretty_add(struct pretty *pretty, struct slice value);

/* Writes the rows under a header, if there are any, and frees them. `bars` is the column whose
 * numbers are also drawn, and `spare` names those that may be left out. Each may be NULL. */
void pretty_finish(struct pretty *pretty, const struct choice *columns, size_t count,
		   const struct choice *bars, const char *spare);

#endif
