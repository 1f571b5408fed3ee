/* Redmine's words: its labels, statuses and links. */
#include "tracker/redmine/redmine.h"
#include "tracker/common.h"

#define ITEMS .list = LIST_OF_ITEMS, .members = MEMBERS_ONE_A_CHANGE

static const struct label labels[] = {
	{ LABEL("Status"), .role = ROLE_STATUS },
	{ LABEL("Priority"), .role = ROLE_PRIORITY },
	{ LABEL("Assignee"), .role = ROLE_ASSIGNEE },
	{ LABEL("Assigned to"), .role = ROLE_ASSIGNEE },
	{ LABEL("Author"), .role = ROLE_REPORTER },
	{ LABEL("Tracker"), .role = ROLE_TYPE },
	{ LABEL("Project") },
	{ LABEL("Subject") },
	{ LABEL("Description") },
	{ LABEL("Category"), .filing = FILING_CATEGORY },
	{ LABEL("Target version"), .filing = FILING_MILESTONE },
	{ LABEL("Start date") },
	{ LABEL("Start"), .usual = SLICE("Start date") },
	{ LABEL("Due date") },
	{ LABEL("% Done") },
	{ LABEL("Estimated time") },
	{ LABEL("Private") },
	{ LABEL("Parent task") },
	{ LABEL("File"), ITEMS },
	{ LABEL("Subtask"), ITEMS },
	{ LABEL("Related to"), ITEMS },
	{ LABEL("Is duplicate of"), ITEMS },
	{ LABEL("Duplicates"), .usual = SLICE("Is duplicate of"), ITEMS },
	{ LABEL("Has duplicate"), ITEMS },
	{ LABEL("Duplicated by"), .usual = SLICE("Has duplicate"), ITEMS },
	{ LABEL("Blocks"), ITEMS },
	{ LABEL("Blocked by"), ITEMS },
	{ LABEL("Precedes"), ITEMS },
	{ LABEL("Follows"), ITEMS },
	{ LABEL("Copied to"), ITEMS },
	{ LABEL("Copied from"), ITEMS },
};

/* As Redmine is installed, a resolved issue still waits to be closed. */
static enum state state_of(struct slice status)
{
	return slice_ieq(status, S("Resolved")) ? STATE_OPEN : common_state_of(status);
}

bool redmine_read_link(struct slice text, struct link *link)
{
	return link_read(text, S("/issues/"), link) || link_read(text, S("/issues/show/"), link);
}

/* Many sites have "/issues/12" deep in a path. */
static bool read_link(struct slice text, struct link *link)
{
	return redmine_read_link(text, link) && !common_link_goes_on(link) &&
	       !slice_has(slice_behind(link->project, S("/")), S("/"));
}

const struct tracker redmine_tracker = {
	.name = "redmine",
	.readers = { &redmine_reader },
	.labels = LABELS(labels),
	.state_of = state_of,
	.read_link = read_link,
	.comment_anchors = PATTERNS("change-"),
};
