/* tracker/commits.h: the revisions and commit hashes that an event names, and commit mail. */
#ifndef MX_TRACKER_COMMITS_H
#define MX_TRACKER_COMMITS_H
#include "event/event.h"

/* If the notice is a repository's mail about a commit: its text above the files and the diff. */
bool commits_find_log(struct notice *n, struct value *log);

/* "r1226863" or a hash, each once. Only what is named as a commit counts. */
struct texts event_commits(struct event *ev);

#endif
