/* tracker/github/github.h: GitHub's links, and the wording of the ASF's relays of its activity,
 * whether they mail it or post it to Jira. */
#ifndef MX_TRACKER_GITHUB_GITHUB_H
#define MX_TRACKER_GITHUB_GITHUB_H
#include "event/tracker.h"

extern const struct reader github_own_reader, github_relay_reader;

/* github.c: as in struct tracker. Off github.com, the project starts with the host. */
bool github_read_link(struct slice text, struct link *link);

/* The project of a link that may be cut anywhere behind that; else empty. */
struct slice github_repository(struct slice text);

/* Adds the Issue Type that a link, or a part of one such as "/pull/", tells. */
void github_add_type(struct event *ev, struct slice path);

enum relay_form {
	RELAY_GITBOX,     /* "bo closed issue #4: TITLE", "URL: LINK" */
	RELAY_EARLY,      /* "Github user bo closed the pull request at:", "LINK" */
	RELAY_DISCUSSION, /* "GitHub user bo created a discussion: TITLE" */
};

struct relay {
	enum relay_form form;
	enum action action; /* a guess where the sentence is cut */
	bool on_diff;
	struct slice number;
	struct value user, sentence, title, url;
	struct value rest; /* what follows the lead and its link */
};

/* relay.c: reads the lead that starts the text. With `partly`, the text may stop within it. */
bool relay_read(struct value text, bool partly, struct relay *relay);

/* Sets the event's text to what the person wrote. An early opening repeats the title: its first
 * paragraph, or in flattened text the given one. It gives back a title that it finds. */
struct value relay_set_text(struct event *ev, const struct relay *relay, struct slice title);

/* The same for what a relay has posted as a comment. */
void relay_set_posted_text(struct event *ev, const struct relay *relay);

#endif
