/* github.h: GitHub activity as a relay posts it to Jira. */
#ifndef MX_BENCH_GITHUB_H
#define MX_BENCH_GITHUB_H
#include "history.h"

/* The number of the pull request that belongs to a Jira issue. */
static inline unsigned github_pull_for(const struct issue *issue)
{
	return 9000 + issue->number;
}

/* Adds the relay's comment to the body of a Jira mail. */
void github_write_relayed(struct event *event);

#endif
