/* tracker/trac/trac.h: what the parts of Trac's reader share.
 * Text is `flat` where a page has put it all on one line. */
#ifndef MX_TRACKER_TRAC_H
#define MX_TRACKER_TRAC_H
#include "base/buf.h"
#include "event/tracker.h"

extern const struct tracker trac_tracker;
extern const struct reader trac_ticket_reader, trac_batch_reader;

/* trac.c: "login", "Full Name" or "Name <address>". */
struct person trac_person(struct arena *arena, struct value text);

/* A value as it is shown: a guest goes by name, and "(none)" is nobody. */
struct value trac_value(struct arena *arena, struct slice field, struct value value);

/* The length of the built-in label, or field name, with which the text ends; else 0. */
size_t trac_label_ending(struct slice text);

/* The tickets that a dependency names, and links that wrapping has broken. */
void trac_read_refs(struct event *ev);

/* frame.c: what stands around the news. */
struct frame {
	struct value content; /* the body above the footer */
	struct value url;
	struct slice site; /* as keys have it; the project's name where no link tells it */
};

/* The start of the body without white space; empty where that would be dear and is not Trac's. */
struct slice trac_start(struct notice *n);

/* For a record whose text opens as Trac's does, about this ticket first. False if it is a person's
 * mail all the same. */
bool trac_read_frame(struct notice *n, struct slice number, struct frame *frame);

size_t trac_find_footer(struct slice body);

/* What follows "#N:" in the subject. */
struct slice trac_subject_title(const struct notice *n, struct slice number);

/* The offset of the first of these words to start a line, or in flat text to start a word. */
size_t trac_find_heading(struct slice text, struct slice words, bool flat);

/* Cut text, without an end that may be the start of a heading or of the next change. */
struct value trac_without_cut_heading(struct value text, bool flat);

/* prose.c: a value's lines as one. Only blank lines are kept. */
struct value trac_unwrap(struct arena *arena, struct value text);

/* Prose without its margin, " " or "> ". Its lines stay, but broken words are whole again. */
struct value trac_prose(struct arena *arena, struct value text, struct slice margin);

/* table.c: the top of a ticket's mail. */
struct table {
	struct value title, rows, long_fields, below;
	struct slice rule;
	bool flat;
};

/* The text starts with the title. False if no table follows that. */
bool trac_find_table(struct value text, struct table *table);

/* Quotes its fields, and gives the reporter as that is written. */
struct value trac_quote_table(struct event *ev, const struct table *table);

/* changes.c: adds those in the list below "Changes (by X):", and gives an attachment's
 * description. */
struct value trac_read_bullets(struct event *ev, struct value list, bool flat);

/* Adds a change of the summary that only the subject tells. */
void trac_read_retitling(struct event *ev, struct slice subject_title);

#endif
