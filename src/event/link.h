/* event/link.h: the issue that a URL leads to. */
#ifndef MX_EVENT_LINK_H
#define MX_EVENT_LINK_H
#include "base/arena.h"

struct link {
	struct slice project, number; /* "acme/kelp" or "bugs.example.org", and "12" */
	struct slice host;
	struct slice type; /* on GitHub: "issue", "pull request" or "discussion" */
	struct slice rest; /* what follows the number */
};

/* Each reads the URL that starts the text; what follows it does no harm. */
bool link_of_github(struct slice text, struct link *link);
bool link_of_bugzilla(struct slice text, struct link *link);

/* The "acme/kelp" of a GitHub URL that may be cut anywhere behind that; else empty. */
struct slice link_repository(struct slice text);

/* PROJECT#NUMBER */
struct slice link_key(struct arena *arena, struct slice project, struct slice number);

/* The part of a key before its number: all that the issues of one project share. */
struct slice link_project(struct slice key);

/* "...#issuecomment-618" gives 618, and *kind is "issuecomment-". Else it is empty. */
struct slice link_comment_number(struct slice url, struct slice *kind);

/* The URL of the issue itself, from that of one of its events. */
struct slice link_to_issue(struct slice url);

#endif
