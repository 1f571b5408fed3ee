/* record/marks.h: the one table of marks by which a dump or a tracker's text opens or ends.
 * It is all that mxsplit knows of trackers, and all that the other programs know of containers. */
#ifndef MX_RECORD_MARKS_H
#define MX_RECORD_MARKS_H
#include "base/slice.h"

enum mark_owner {
	MARK_NONE,
	MARK_JIRA,
	MARK_GITBOX,
	MARK_GITHUB,
	MARK_BUGZILLA,
	MARK_CONFLUENCE,
	MARK_LIST,    /* the list server, which adds a footer of its own */
	MARK_ARCHIVE, /* a container */
};

/* The tracker whose notification opens at the start of the text, after any white space. */
enum mark_owner mark_opening(struct slice text);

/* The offset of the owner's last footer in the text, with the dashes and white space above it;
 * the text's length if it has none. */
size_t mark_footer(enum mark_owner owner, struct slice text);

/* The same for a footer of which the end of a cut text holds only the start. */
size_t mark_cut_footer(enum mark_owner owner, struct slice text);

/* Whether the first lines of some input open a container, packed or not. A lone link does not. */
bool mark_opens_dump(struct slice start);

#endif
