/* event/event.h: what a record means. Each part is worked out when it is first asked for.
 * Every slice lasts as long as both the record and the arena's allocations do.
 * An unknown value is empty, and one that was cut short ends in an ellipsis. */
#ifndef MX_EVENT_EVENT_H
#define MX_EVENT_EVENT_H
#include "base/texts.h"
#include "record/record.h"

enum action {
	ACTION_POSTED,
	ACTION_CREATED,
	ACTION_UPDATED,
	ACTION_ASSIGNED,
	ACTION_COMMENTED,
	ACTION_COMMENT_EDITED,
	ACTION_COMMENT_DELETED,
	ACTION_REVIEWED,
	ACTION_RESOLVED,
	ACTION_CLOSED,
	ACTION_MERGED,
	ACTION_REOPENED,
	ACTION_MOVED,
	ACTION_DELETED,
	ACTION_WORK_LOGGED,
	ACTION_WORK_STARTED,
	ACTION_WORK_STOPPED,
};

enum source { SOURCE_MAIL, SOURCE_JIRA, SOURCE_GITHUB, SOURCE_BUGZILLA, SOURCE_CONFLUENCE };

/* Who did what to which issue: what the opening of a notification tells. */
struct heading {
	enum source source;
	enum action action;
	struct slice key, actor, url;
	struct slice via;                             /* the relay that posted it */
	struct slice relayed;                         /* "closed pull request #10031" */
	struct slice relayed_project, relayed_number; /* as far as they are known */
	bool relays_news; /* the relay tells of an opening or closing, not of a comment */
};

struct change {
	struct slice field, old, new;
	struct slice actor;    /* where a mail has the changes of several people */
	bool old_cut, new_cut; /* the cut falls in that value, or before it */
};

struct changes {
	struct change *items;
	size_t count, room;
};

/* A value that the notification quotes, without saying that it changed. */
struct fact {
	struct slice label, value;
	bool cut;
};

struct details {
	struct slice title, text;
	bool text_is_edit;           /* the text is an old one, edited, and so no comment */
	struct slice comment_number; /* where the tracker counts comments outside the link */
	struct slice depends_on;     /* the key of the issue whose change this one is told of */
	struct fact *facts;
	size_t fact_count, fact_room;
};

/* What tells an event from another by the same person on the same issue: the text between the lead
 * and the quoted issue or the footer. */
struct wording {
	struct slice text;
	bool cut;
};

struct event {
	const struct record *rec;
	struct arena *arena;
	enum layout layout;
	struct record_flags flags;
	struct slice subject, name; /* of the record, as text */

	/* The rest is for the functions below and for trackers. */
	const struct tracker *tracker;
	void *notes;    /* the tracker's own, in the arena */
	unsigned known; /* which parts are worked out */
	struct heading heading;
	struct changes changes;
	struct details details;
	struct texts refs;
	char *unescaped;
	struct slice source, pending; /* the body so far, and its part that is still escaped */
	struct slice headers, reduced, content;
	struct slice beyond; /* the body from where the cut falls in the content; else zeroed */
	bool cut;
};

void event_open(struct event *ev, const struct record *rec, struct arena *arena);

const struct heading *event_heading(struct event *ev);
const struct changes *event_changes(struct event *ev);
const struct details *event_details(struct event *ev);

/* Unlike the others, this is worked out each time. */
struct wording event_wording(struct event *ev);

/* The other issues that it names, as keys, each once. */
const struct texts *event_refs(struct event *ev);

/* Whether the text stops before the notification does. */
bool event_cut(struct event *ev);

/* The whole body as text, also for HTML mail. */
struct slice event_body(struct event *ev);

/* A column of the record, as text. */
struct slice event_column(const struct event *ev, enum column column);

#endif
