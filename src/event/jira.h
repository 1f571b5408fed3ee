/* event/jira.h: what the files that read Jira's text mail share. Each `text` is a part of the
 * event's body. */
#ifndef MX_EVENT_JIRA_H
#define MX_EVENT_JIRA_H
#include "event/label.h"
#include "event/tracker.h"

/* The tracker's notes on an event. */
struct jira_notes {
	struct slice title; /* the subject's */
	size_t start;       /* the offset in the body behind the lead and its underline */
	bool flat, worklog;
	bool divided;             /* the next two are set */
	struct slice own, quote;  /* the content from `start` to the quoted issue, and that */
	struct slice behind_list; /* only its start counts; zeroed where no list was looked for */
};

static inline bool jira_is_work_timer(enum action action)
{
	return action == ACTION_WORK_STARTED || action == ACTION_WORK_STOPPED;
}

/* jira.c: what a person wrote in a worklog, to the end of the text. */
struct slice jira_work_description(struct slice text);

/* jira_heading.c: the tracker's read_heading. It also makes the notes. */
bool jira_read_heading(struct event *ev);

/* jira_lead.c: "[ LINK ] Ada Quill updated KELP-7: ------" */
struct jira_lead {
	struct slice url, name, key;
	enum action action; /* ACTION_POSTED if there is no lead */
	bool underlined;
	bool flat;         /* the text goes on in the same line */
	struct slice rest; /* from the next line, or the next word */
};

/* Reads as much of that as is there. `lines` is false where the text is known to be one line. */
struct jira_lead jira_read_lead(struct slice all, bool lines);

/* The action for the event's name in a subject; ACTION_UPDATED for a custom one. */
enum action jira_action(struct slice event);

/* The person in "Ada Quill (Created) (JIRA)". False if the name is not of that form. */
bool jira_sender(struct slice name, struct slice *person);

/* jira_columns.c: a change list whose colons stand in one column. Adds its changes, and gives
 * the text that follows it in *rest. If `whole` is false the text is only a start, and may run
 * on into the quoted issue; then the result is false if more of it is needed. */
bool jira_read_columns(struct event *ev, struct slice text, bool whole, struct slice *rest);

/* Whether the text opens with a line of such a list. */
bool jira_has_columns(struct slice text);

/* jira_loose.c: a change list that has lost its indents, or with `flat` its lines too.
 * Adds its changes, and gives the text that follows it. */
struct slice jira_read_loose(struct event *ev, struct slice text, bool flat, struct slice title);

/* jira_value.c: adds a change, with the values that reach the cut marked. `old.p` is NULL where
 * no "was:" was seen. */
void jira_add_change(struct event *ev, struct slice field, struct slice new, struct slice old);

/* The length of the value that starts the text, as far as its shape tells; else 0. */
size_t jira_value_length(struct event *ev, enum shape shape, struct slice text);

/* Whether a page broke its line here, so that the next line goes on with the same value. */
bool jira_is_wrapped(const struct event *ev, struct slice line);

/* jira_quote.c: the offset at which the quoted issue begins, or the text's length. */
size_t jira_find_quote(struct event *ev, struct slice text, struct slice title);

/* The title that heads a quoted issue, and in *fields the rest from its Key on. */
struct slice jira_quoted_title(struct event *ev, struct slice quote, struct slice *fields);

/* jira_facts.c: adds the fields of a quoted or a new issue. Gives the text that follows them. */
struct slice jira_read_facts(struct event *ev, struct slice text, bool quoted);

#endif
