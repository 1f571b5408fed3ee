/* event/label.h: what is known of the trackers' fields, by their labels. */
#ifndef MX_EVENT_LABEL_H
#define MX_EVENT_LABEL_H
#include "base/slice.h"

enum list_kind {
	LIST_NONE,
	LIST_OF_ITEMS, /* a change names what was added or removed */
	LIST_WHOLE,    /* a change gives the whole list */
};

/* What a value looks like, which tells where it ends in text that has lost its columns. */
enum shape {
	SHAPE_ANY,
	SHAPE_PERSON,
	SHAPE_RESOLUTION,
	SHAPE_PRIORITY,
	SHAPE_VERSION,
	SHAPE_FILE,
	SHAPE_SENTENCE, /* free text on one line */
	SHAPE_PARAGRAPHS,
};

struct label {
	struct slice name;
	struct slice usual; /* where the name is an old or a quoted form of another */
	enum list_kind list;
	enum shape shape;
	bool in_changes; /* it is looked for in Jira's flattened change lists */
	int rank;        /* its place in the issue that Jira quotes, from 1 */
};

/* Jira may leave an empty line above the fields from Attachments on. Up to the Reporter, an empty
 * line cannot be the end either. */
enum { RANK_OF_REPORTER = 10, RANK_AFTER_GAP = 14 };

/* In any letter case. An unknown label gives a zeroed row, never NULL. */
const struct label *label_find(struct slice name);

/* The longest label that ends the text as whole words, in its own letter case; else NULL. */
const struct label *label_ending(struct slice text);

/* "Fix For" gives "Fix Version/s"; a label without another form is given back. */
struct slice label_usual(struct slice name);

#endif
