/* tracker/launchpad/launchpad.h: what the parts of the reader of Launchpad's mail share. */
#ifndef MX_TRACKER_LAUNCHPAD_LAUNCHPAD_H
#define MX_TRACKER_LAUNCHPAD_LAUNCHPAD_H
#include "event/tracker.h"

extern const struct reader launchpad_reader;

/* launchpad.c */
enum state launchpad_state_of(struct slice status);

/* "https://HOST/bugs/12" on any host. */
bool launchpad_read_short_link(struct slice text, struct link *link);

/* A copy of flat text, in which a line starts at each of these patterns. */
struct slice launchpad_unflatten(struct arena *arena, struct slice text, const char *const *starts);

/* footer.c: the bug as it now stands. */
struct bug {
	struct link link;
	struct value url, title, description;
	bool explained; /* the footer says why the mail was sent */
	/* Of its targets' statuses: how many are told, how many are open, and the first open one,
	 * else the first. */
	size_t targets, open;
	struct slice status;
};

/* For a footer that is cut short. No words open all of its mail, so mxsplit has no such row. */
extern const struct marks launchpad_marks;

/* As a reader's find_footer. */
size_t launchpad_find_footer(struct slice body);

void launchpad_read_footer(struct notice *n, struct slice footer, struct bug *bug);
void launchpad_count_status(struct bug *bug, struct slice status);

/* items.c: the run of "** " items that ends the text above the footer. */
struct items {
	struct value text;      /* what stands above it */
	struct bug first;       /* the statuses of a new bug */
	size_t count;           /* of items, also those that are no change of a value */
	size_t opened;          /* open targets that were added */
	struct texts originals; /* the numbers of the bugs that this is, or was, a duplicate of */
};

/* Adds the changes, and quotes the first values of a new bug. */
struct items launchpad_read_items(struct event *ev, struct value text);

#endif
