/* tracker/jira/jira.h: what the files that read Jira's mail share. */
#ifndef MX_TRACKER_JIRA_JIRA_H
#define MX_TRACKER_JIRA_JIRA_H
#include "event/tracker.h"

extern const struct tracker jira_tracker;
extern const struct reader jira_text_reader, jira_html_reader;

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

struct jira_label {
	struct label is;
	enum shape shape;
	bool in_changes; /* it is looked for in flattened change lists */
	int rank;        /* its place in the quoted issue, from 1 */
};

/* Jira may leave an empty line above the fields from Attachments on. Up to the Reporter, an empty
 * line cannot be the end either. */
enum { RANK_OF_REPORTER = 10, RANK_AFTER_GAP = 14 };

/* jira.c: a label in any letter case. An unknown one gives a zeroed row, never NULL. */
const struct jira_label *jira_label(struct slice name);

/* The longest label that ends the text as whole words, in its own letter case; else NULL. */
const struct jira_label *jira_label_ending(struct slice text);

/* Adds what follows from the action and the changes: hidden values, and a moved issue's old key. */
void jira_add_implied(struct event *ev);

/* key.c: the length of the key, such as KELP-7, that starts the text; else 0. */
size_t jira_key_length(struct slice text);

static inline bool jira_is_project_byte(char c)
{
	return is_upper(c) || is_digit(c) || c == '_';
}

/* As in struct tracker. */
bool jira_read_key(struct slice text, size_t i, struct link *link);
bool jira_read_link(struct slice text, struct link *link);

/* "[jira] [Updated] (KELP-7) Tide table" and "[jira] Updated: (KELP-7) Tide table". */
struct jira_subject {
	bool tagged; /* it has "[jira]" */
	bool reply;  /* a "Re:" or its like stands before the key */
	struct slice event, key, title;
};

/* The key is empty if the subject is not of that form. It may be a reply's. */
struct jira_subject jira_read_subject(struct slice subject);

/* The text reader's notes on an event. */
struct jira_notes {
	struct slice title; /* the subject's */
	size_t start;       /* the offset in the body behind the lead and its underline */
	bool flat, worklog;
	bool divided;               /* the next two are set */
	struct value own, quote;    /* the content from `start` to the quoted issue, and that */
	struct value behind_fields; /* of the quote; set with the details */
	struct slice behind_list;   /* only its start counts; zeroed where no list was looked for */
	struct link relayed;        /* what a relay's comment is about, as far as that is known */
};

static inline bool jira_is_work_timer(enum action action)
{
	return action == ACTION_WORK_STARTED || action == ACTION_WORK_STOPPED;
}

/* What a person wrote in a worklog, to the end of the text. */
static inline struct value jira_work_description(struct value text)
{
	return value_part(text, slice_behind(text.text, S("Work Description:")));
}

/* heading.c: the text reader's `read`. It also makes the notes. */
bool jira_read_heading(struct notice *n);

/* lead.c: "[ LINK ] Ada Quill updated KELP-7: ------" */
struct jira_lead {
	struct slice url, name, key, moved_from;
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

/* columns.c: a change list whose colons stand in one column. Adds its changes, and gives the text
 * that follows it in *rest. If `whole` is false the text is only a start, and may run on into the
 * quoted issue; then the result is false if more of it is needed. */
bool jira_read_columns(struct event *ev, struct value text, bool whole, struct slice *rest);

/* Whether the text opens with a line of such a list. */
bool jira_has_columns(struct slice text);

/* loose.c: a change list that has lost its indents, or with `flat` its lines too.
 * Adds its changes, and gives the text that follows it. */
struct slice jira_read_loose(struct event *ev, struct value text, bool flat, struct slice title);

/* value.c: adds a change whose values are parts of `all`. `old.p` is NULL where no "was:" was
 * seen. */
void jira_add_change(struct event *ev, struct value all, struct slice field, struct slice new,
		     struct slice old);

/* The length of the value that starts the text, as far as its shape tells; else 0. */
size_t jira_value_length(const struct event *ev, enum shape shape, struct slice text);

/* Whether a page broke its line here, so that the next line goes on with the same value. */
bool jira_is_wrapped(const struct event *ev, struct slice line);

/* quote.c: the offset at which the quoted issue begins, or the text's length. */
size_t jira_find_quote(const struct event *ev, struct value text, struct slice title);

/* The title that heads a quoted issue, and in *fields the rest from its Key on. */
struct value jira_quoted_title(const struct event *ev, struct value quote, struct value *fields);

/* fields.c: adds the fields of a quoted or a new issue. Gives the text that follows them. */
struct value jira_read_fields(struct event *ev, struct value text, bool quoted);

/* The description in what follows the fields of a quoted issue, without its marks. */
struct value jira_quoted_description(struct event *ev, struct value text, bool flat);

#endif
