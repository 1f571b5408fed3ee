/* event/relay.h: the wording of the ASF's GitHub relays, whether mailed or posted to Jira. */
#ifndef MX_EVENT_RELAY_H
#define MX_EVENT_RELAY_H
#include "event/event.h"

enum relay_form {
	RELAY_GITBOX,     /* "bo closed issue #4: TITLE", "URL: LINK" */
	RELAY_EARLY,      /* "Github user bo closed the pull request at:", "LINK" */
	RELAY_DISCUSSION, /* "GitHub user bo created a discussion: TITLE" */
};

/* Its slices are parts of the text that was read, and any of them may reach the cut. */
struct relay {
	enum relay_form form;
	enum action action;
	bool on_diff;
	bool whole; /* the sentence has its colon; else the action may be a guess */
	struct slice user, sentence, number, title, url;
	struct slice rest; /* what follows the lead and its link */
};

/* Reads the lead that starts the text. With `cut`, the text may stop anywhere within it. */
bool relay_read(struct slice text, bool cut, struct relay *relay);

/* Sets the event's text to what the person wrote. The relay must have been read from a part
 * of the event's body. An early opening repeats the title: its first paragraph, or in flattened
 * text the given one. The title that it repeats is given back. */
struct slice relay_set_text(struct event *ev, const struct relay *relay, struct slice title);

#endif
