/* event/event.h: one thing that happened to one issue, as a tracker's reader found it told.
 * Nothing here is touched by aliases; event/meaning.h has the values as they are shown.
 * An unknown value is empty. Every slice lasts as long as the notice's do. */
#ifndef MX_EVENT_EVENT_H
#define MX_EVENT_EVENT_H
#include "base/texts.h"
#include "event/label.h"
#include "event/notice.h"

enum action {
	ACTION_POSTED, /* no tracker's event, but a person's mail */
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

enum state { STATE_NONE, STATE_OPEN, STATE_CLOSED, STATE_MERGED, STATE_MOVED };

/* As far as they are told. A person goes by the first of the three that is. */
struct person {
	struct slice login, name, address;
	bool cut; /* that one is */
};

struct change {
	struct slice field; /* as the mail words it */
	const struct label *label;
	struct value old, new; /* each counts as cut also if the cut falls before it */
};

struct changes {
	struct change *items;
	size_t count, room;
};

struct details {
	struct value title, text;
	struct changes quoted;   /* values that are stated and not said to change; each is `new` */
	struct changes implied;  /* likewise, those that the action sets without a word */
	enum state quoted_state; /* where no quoted status tells it */
	struct slice moved_from; /* the key that the issue had until now */
	bool loose_title; /* it is a person's subject, which counts only where no other is told */
	bool markdown;    /* so that <!-- hides --> text */
};

enum { EVENT_PLACES = 2 };

struct event {
	struct notice *notice;
	struct event *next; /* in the same record */
	uint32_t order;     /* among all that the record holds, from 0 */
	struct arena *arena;

	enum action action;
	enum state state; /* that it gave the issue, where neither action nor status tells it */
	struct slice key;
	struct person actor;
	struct value url;
	struct slice comment; /* its number, where that is not the link's */
	struct slice via;     /* the relay that posted it */
	struct value phrase;  /* the relay's words for it: "closed pull request #12" */
	bool no_comment;      /* its text is news, an edit or a repeat, whatever the action */
	/* Where a record has several events: the text that is this one's, which may be a copy, and
	 * the offsets in the body at which its parts begin. event_add sets the first. */
	struct value own;
	size_t places[EVENT_PLACES];
	void *notes; /* the reader's own, in the arena */

	/* Readers fill these; others ask through the functions below. */
	struct changes changes;
	struct details details;
	struct texts refs;
	bool has_changes, has_details, has_refs;
	bool passes; /* for events_passed */
};

const struct changes *event_changes(struct event *ev);
const struct details *event_details(struct event *ev);

/* `own`, or else the notice's content. */
struct value event_own(struct event *ev);

/* What tells the event from another by the same person on the same issue: as a rule the text
 * between the lead and the quoted issue or the footer. It is worked out each time. */
struct value event_wording(struct event *ev);

struct value person_known_as(const struct person *person);

#endif
