/* People's own mail, and whatever else no tracker claims. */
#include "event/tracker.h"
#include "tracker/commits.h"
#include "tracker/common.h"

static bool read_heading(struct notice *n)
{
	struct event *ev = event_add(n, ACTION_POSTED, S(""));
	struct slice key, title;

	ev->actor = (struct person){ .name = n->name, .address = n->address };
	for (const struct tracker *const *t = trackers; *t && !ev->key.n; t++) {
		if ((*t)->read_reply && (*t)->read_reply(n->subject, &key, &title)) {
			ev->key = key;
			ev->details.title = value_whole(title);
			ev->details.loose_title = true;
		}
	}
	return true;
}

static void read_details(struct event *ev)
{
	event_set_text(ev, common_own_words(ev->notice));
	/* Commit mail names other issues only in its log. */
	commits_find_log(ev->notice, &ev->own);
}

static struct value read_wording(struct event *ev)
{
	return notice_content(ev->notice);
}

/* A person's mail has no footer to miss. Only a result list's one-line entry is known to be cut. */
static bool is_whole(const struct notice *n, struct slice body)
{
	(void)body;
	return n->layout != LAYOUT_FLAT;
}

static const struct reader reader = {
	.read = read_heading,
	.read_details = read_details,
	.read_wording = read_wording,
	.is_whole = is_whole,
};

const struct tracker mail_tracker = { .name = "mail", .readers = { &reader } };
