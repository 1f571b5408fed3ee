/* event/tracker.h: what a tracker provides, and the calls by which it tells what it has read. */
#ifndef MX_EVENT_TRACKER_H
#define MX_EVENT_TRACKER_H
#include "event/event.h"
#include "event/link.h"
#include "record/marks.h"

/* Reads one form of a tracker's notifications. All but `read` is optional. */
struct reader {
	/* Says whether the record is of this form, and if so adds its events, at least one, each
	 * with its action, key, actor and link. It is asked of most records, so it says no by the
	 * subject, the sender, a header or notice_start, before it looks at the whole body. */
	bool (*read)(struct notice *n);
	/* What `read` has left for later. Each runs at most once an event, after the one above it.
	 */
	void (*read_changes)(struct event *ev);
	void (*read_details)(struct event *ev);
	/* Adds the issues that the tracker names in words of its own, behind those found by links.
	 */
	void (*read_refs)(struct event *ev);
	/* The wording, where that is less than event_own. */
	struct value (*read_wording)(struct event *ev);
	/* The description that the mail quotes, unless that is the quoted field Description. */
	struct value (*read_description)(struct event *ev);
	/* Some copies lack the actor's login, so all are compared by the name. */
	bool copies_by_name;

	/* The footer is that of its row in record/marks.c, or else is found by a function, which
	 * gives the length of the text above it: all of the body if there is none. */
	const struct marks *marks;
	size_t (*find_footer)(struct slice body);
	/* Whether a page that has no footer is whole all the same. */
	bool (*is_whole)(const struct notice *n, struct slice body);
};

/* All but the name and one reader is optional. */
struct tracker {
	const char *name; /* the field `source` */
	const struct reader *readers[2];
	struct labels labels;
	/* The state that a status stands for. Without it, keys are pages, which have no state. */
	enum state (*state_of)(struct slice status);
	/* Reads a link to one of its issues, on any site, at the start of the text. */
	bool (*read_link)(struct slice text, struct link *link);
	/* Reads a key that needs no link, at offset i of the text, where a word starts in a
	 * capital. */
	bool (*read_key)(struct slice text, size_t i, struct link *link);
	/* Whether a person's mail with this subject answers a notification, and about which issue.
	 */
	bool (*read_reply)(struct slice subject, struct slice *key, struct slice *title);
	/* The issue's link, from an event's that read_link does not read. */
	struct value (*issue_link)(struct value url);
	/* What stands between "#" and the number in the link to a comment. PATTERNS makes the list.
	 */
	const char *const *comment_anchors;
	/* Where an issue's comments are numbered 1, 2, 3 and so on, so that a hole shows a lost
	 * one: whether an event takes such a number, even if its mail does not show it. */
	bool (*takes_number)(struct event *ev);
	/* Where keys have no number: the project of them all. They are "PROJECT:TITLE". */
	struct slice project;
};

/* From tracker/list.c, in the order in which they are asked, and then NULL. The last one takes
 * whatever is left. */
extern const struct tracker *const trackers[];

/* Adds an event to the notice, behind the others. Where there are several, `place` is something in
 * notice_body that is this one's alone: its comment's heading, its table or its issue's number. */
struct event *event_add(struct notice *n, enum action action, struct slice key);
struct event *event_add_at(struct notice *n, enum action action, struct slice key,
			   struct slice place);

void event_add_change(struct event *ev, struct slice field, struct value old, struct value new);

/* A value that is stated without being changed. An empty one is left out. */
void event_add_quoted(struct event *ev, struct slice field, struct value value);

/* A value that counts in a replay, though the mail does not show it. It may be empty. */
void event_add_implied(struct event *ev, struct slice field, struct slice value);

/* Sets what the person wrote, less blank lines at its ends. */
void event_set_text(struct event *ev, struct value text);

/* For read_refs. */
void event_add_ref(struct event *ev, struct slice key);

/* For mail that does not name its event, once the changes are added: closed or reopened if a
 * status did that, else updated if a value changed, else commented. */
enum action event_action_of_changes(const struct event *ev);

#endif
