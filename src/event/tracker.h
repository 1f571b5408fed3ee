/* event/tracker.h: what a tracker's file provides, and the help that it gets. */
#ifndef MX_EVENT_TRACKER_H
#define MX_EVENT_TRACKER_H
#include "event/event.h"
#include "record/marks.h"

struct tracker {
	enum source source;
	const struct marks *footer;
	/* Says whether the record is this tracker's, and if so fills the heading. It is asked of
	 * most records, so it looks no further than the opening where it can. */
	bool (*read_heading)(struct event *ev);
	/* Each runs at most once, and after the one above it. The first may be NULL. */
	void (*read_changes)(struct event *ev);
	void (*read_details)(struct event *ev);
	/* Optional: the wording, where that is less than the content. It needs only the heading. */
	struct wording (*read_wording)(struct event *ev);
	/* Optional: whether a page that has no footer is whole all the same. */
	bool (*is_whole)(struct event *ev);
};

extern const struct tracker bugzilla_tracker, confluence_tracker, gitbox_tracker, github_tracker,
	jira_tracker, jira_html_tracker, mail_tracker, wiki_tracker;

/* The start of event_body: enough for any lead.  */
struct slice event_opening(struct event *ev);

/* The whole body as it is stored, so HTML source for HTML mail. */
struct slice event_source(struct event *ev);

/* The body up to the tracker's footer, without white space at its end. */
struct slice event_content(struct event *ev);

/* Whether a part of the body runs up to the cut, and so may have been longer.
 * Text that lies elsewhere does not. */
bool event_reaches_cut(struct event *ev, struct slice part);

/* The text with an ellipsis behind it if `cut` is set. Empty text stays empty. */
struct slice event_marked(struct event *ev, struct slice text, bool cut);

/* The value of one of the record's headers. */
struct slice event_header(struct event *ev, struct slice name);

/* Whether the record names no sender, as on a page without such a line. */
bool event_is_unsigned(const struct event *ev);

/* Whether it has a subject that a sender wrote. A line above a bare body may be any title. */
bool event_has_subject(const struct event *ev);

/* Each marks the values that are cut. An empty fact is left out. */
void event_add_change(struct event *ev, struct change change);
void event_add_fact(struct event *ev, struct slice label, struct slice value, bool cut);

/* Each takes a part of the body, and sees for itself whether that is cut. */
void event_set_text(struct event *ev, struct slice part);
struct wording event_wording_of(struct event *ev, struct slice part);

#endif
