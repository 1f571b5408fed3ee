/* The trackers, in the order in which they are asked whether a record is theirs. One that sends
 * the marks of another too comes before that one. Each NAME defines NAME_tracker. */
#include "event/tracker.h"

/* clang-format off */
#define TRACKERS \
	ROW(jira) \
	ROW(github) \
	ROW(gitea) \
	ROW(gitlab) \
	ROW(launchpad) \
	ROW(bugzilla) \
	ROW(trac) \
	ROW(redmine) \
	ROW(roundup) \
	ROW(debbugs) \
	ROW(confluence) \
	ROW(mail)
/* clang-format on */

#define ROW(name) extern const struct tracker name##_tracker;
TRACKERS
#undef ROW

#define ROW(name) &name##_tracker,
const struct tracker *const trackers[] = { TRACKERS NULL };
