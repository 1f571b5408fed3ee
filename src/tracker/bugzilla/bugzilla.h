/* tracker/bugzilla/bugzilla.h: what the files that read Bugzilla's mail share. */
#ifndef MX_TRACKER_BUGZILLA_BUGZILLA_H
#define MX_TRACKER_BUGZILLA_BUGZILLA_H
#include "base/buf.h"
#include "event/tracker.h"

/* mail.c */
extern const struct reader bugzilla_reader;

/* bugzilla.c: as in struct tracker. */
bool bugzilla_read_link(struct slice text, struct link *link);

/* The length of the label of Bugzilla's own that ends the text as whole words; else 0. */
size_t bugzilla_label_ending(struct slice text);

static inline bool bugzilla_is_label(struct slice text)
{
	return text.n && bugzilla_label_ending(text) == text.n;
}

/* value.c: "Ada Quill <ada@example.org>", "Ada (ada at example.org)", or a bare login or name. */
struct person bugzilla_person(struct arena *arena, struct value who);

/* A value as it is reported: "---" is empty, and addresses are undone outside of free text. */
struct value bugzilla_value(struct arena *arena, struct slice label, struct value value);

/* A value that Bugzilla wrapped at some width, put together piece by piece. */
struct wrapped {
	struct buf text;
	struct slice last; /* the latest piece */
	size_t width;
};

enum { BUGZILLA_LABEL_WIDTH = 18 };

void wrapped_add(struct wrapped *value, struct slice piece);

/* Whether the piece can go on with the value, since its first word had no room in the last one. */
bool wrapped_continues(const struct wrapped *value, struct slice piece);

/* What one person did at one time. Either part may be missing. */
struct save {
	struct person who;
	struct value table, rows;   /* from "NAME changed:" on, and from below its columns' names */
	struct value comment, text; /* from its heading on, and from below that */
	struct slice number;        /* the comment's */
	bool runs_on; /* flattening has joined the next table's name to the last of the rows */
};

struct saves {
	struct save *items;
	size_t count, room;
};

/* saves.c: the offset of the first comment's heading, or the text's length. Below a new bug's
 * description, that must be the heading of one of its first comments. */
size_t bugzilla_find_comment(struct slice text, bool new);

/* The saves that a mail's tables and its comments add up to, in their order. */
struct saves bugzilla_read_saves(struct arena *arena, struct value tables, struct value comments);

/* table.c: takes the next table off the text, and fills `who`, `table` and `rows`. */
bool bugzilla_take_table(struct arena *arena, struct value *text, struct save *save);

/* Who stands before the last " changed:" in the text. */
struct slice bugzilla_table_head(struct slice text);

/* Adds the changes in a table's rows. */
void bugzilla_read_rows(struct event *ev, const struct save *save);

/* new.c: whether the text opens with a new bug's fields. */
bool bugzilla_has_fields(struct slice text);

/* Adds those fields, and gives the description that follows them. */
struct value bugzilla_read_fields(struct event *ev, struct value text);

struct bugzilla_mail {
	struct link link;
	struct slice url, title;
	bool from_site; /* by its sender or its headers */
	bool new, flag, link_last;
	struct value all;        /* all but the link and the footer */
	struct value above;      /* the tables, or the new bug's fields */
	struct value below;      /* the comments, or with the link last the description too */
	struct slice requester;  /* who set the flag */
	struct slice depends_on; /* the number of the bug whose change this one is told of */
	struct event *creation;
};

/* parts.c: fills a zeroed mail, but for `creation`. False if the record is none of Bugzilla's. */
bool bugzilla_find_parts(struct notice *n, struct bugzilla_mail *mail);

struct bugzilla_notes {
	const struct bugzilla_mail *mail;
	struct save save;
	bool last; /* the headers tell the bug's state after this one */
};

/* details.c: as in struct reader. */
void bugzilla_read_details(struct event *ev);
void bugzilla_read_refs(struct event *ev);

#endif
