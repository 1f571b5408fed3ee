/* event/bugzilla.h: what the files that read Bugzilla's mail share. Each `text` is a part of the
 * event's body. */
#ifndef MX_EVENT_BUGZILLA_H
#define MX_EVENT_BUGZILLA_H
#include "base/buf.h"
#include "event/tracker.h"

/* bugzilla_value.c: the text with each "ada at example.org" made an address again. */
struct slice bugzilla_addresses(struct arena *arena, struct slice text);

/* The length of the word that starts the text, where such an address counts as one. */
size_t bugzilla_word_length(struct slice text);

/* The login in "Ada Quill <ada@example.org>", "Ada (ada at example.org)" or a bare one. */
struct slice bugzilla_login(struct arena *arena, struct slice who);

/* A value as it is reported: "---" is empty, and addresses are undone outside of free text. */
struct slice bugzilla_value(struct arena *arena, struct slice label, struct slice value);

/* The length of the label of Bugzilla's own that ends the text as whole words; else 0. */
size_t bugzilla_label_ending(struct slice text);

/* A value that Bugzilla wrapped at some width, put together piece by piece. */
struct wrapped {
	struct buf text;
	struct slice last; /* the latest piece */
	size_t width;
};

void wrapped_add(struct wrapped *value, struct slice piece);

/* Whether the piece can go on with the value, since its first word had no room in the last one. */
bool wrapped_continues(const struct wrapped *value, struct slice piece);

/* bugzilla_table.c: adds the changes of each table in the text that is this bug's own. */
void bugzilla_read_tables(struct event *ev, struct slice text);

/* Who heads the first table in the text. */
struct slice bugzilla_table_head(struct slice text);

/* bugzilla_new.c: adds the fields of a new bug, and gives the description that follows them. */
struct slice bugzilla_read_new(struct event *ev, struct slice text);

#endif
