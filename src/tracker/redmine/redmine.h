/* tracker/redmine/redmine.h: what the parts of the reader of Redmine's mail share. */
#ifndef MX_TRACKER_REDMINE_REDMINE_H
#define MX_TRACKER_REDMINE_REDMINE_H
#include "event/tracker.h"

#define REDMINE_RULE "----------------------------------------"

extern const struct tracker redmine_tracker;
extern const struct reader redmine_reader;

/* redmine.c: a link to an issue, under a path of any length. */
bool redmine_read_link(struct slice text, struct link *link);

/* lead.c: "Issue #12 has been updated by Ada Quill." */
struct lead {
	struct slice number; /* the issue's */
	struct value name;
	struct value rest; /* what follows the sentence */
	bool english, reported;
	bool first; /* nothing stands above it */
};

/* Finds the sentence near the start of the text. If lead->number is not set, it must be English. */
bool redmine_find_lead(const struct notice *n, struct value text, struct lead *lead);

/* changes.c: the issue as a mail quotes it. */
enum { MOST_ATTRIBUTES = 200 };

struct attribute {
	struct slice label;
	struct value value;
};

struct quote {
	struct slice project, type;
	struct value title, description;
	struct attribute *items;
	size_t count, room;
};

/* Reads the attributes and the description, which follow the link. */
void redmine_read_quote(const struct notice *n, struct value text, struct quote *quote);

/* Adds the changes with which the text behind the lead begins, and gives the notes below them.
 * It is for text in which redmine_skip_changes finds any. */
struct value redmine_read_changes(struct event *ev, const struct quote *quote, struct value text);

/* Gives the notes, and tells whether changes stand above them, without reading those. */
struct value redmine_skip_changes(struct value text, bool *any);

#endif
