/* query/spread.h: the columns that give a row for each member of a list. With several, there is a
 * row for each combination, and with an empty one there is none. A zeroed one has a single row. */
#ifndef MX_QUERY_SPREAD_H
#define MX_QUERY_SPREAD_H
#include "base/texts.h"

struct spread {
	struct spread_list *lists;
	size_t count, room;
	bool begun;
};

/* Adds a list under its column's name, unless that is there. It is kept in the members' arena. */
void spread_add(struct spread *spread, struct slice name, struct texts members);

/* Moves to the next row. After the last it says no, and would then start anew. */
bool spread_next(struct spread *spread);

/* The row's member of that list; NULL if there is no such list. */
const struct slice *spread_member(const struct spread *spread, struct slice name);

#endif
