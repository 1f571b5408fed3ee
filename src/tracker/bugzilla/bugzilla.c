/* Bugzilla's words: its labels, statuses and links. */
#include "tracker/bugzilla/bugzilla.h"
#include "event/meaning.h"
#include "tracker/common.h"

#define ITEMS .list = LIST_OF_ITEMS

/* Of two that end alike, the longer comes first. */
static const struct label labels[] = {
	{ LABEL("Status"), .role = ROLE_STATUS },
	{ LABEL("Resolution"), .role = ROLE_RESOLUTION },
	{ LABEL("Priority"), .role = ROLE_PRIORITY },
	{ LABEL("Assignee"), .role = ROLE_ASSIGNEE },
	{ LABEL("AssignedTo"), .role = ROLE_ASSIGNEE },
	{ LABEL("Reporter"), .role = ROLE_REPORTER },
	{ LABEL("ReportedBy"), .role = ROLE_REPORTER },
	{ LABEL("CC"), ITEMS, .people = true },
	{ LABEL("Keywords"), .filing = FILING_TAG, ITEMS },
	{ LABEL("Depends on"), ITEMS },
	{ LABEL("Blocks"), ITEMS },
	{ LABEL("See Also"), ITEMS },
	{ LABEL("Flags"), ITEMS, .members = MEMBERS_BY_SPACE },
	{ LABEL("Alias"), ITEMS },
	{ LABEL("QA Contact"), .people = true },
	{ LABEL("QAContact"), .usual = SLICE("QA Contact"), .people = true },
	{ LABEL("Issue Type"), .role = ROLE_TYPE },
	{ LABEL("Bug ID") },
	{ LABEL("Bug #") },
	{ LABEL("Issue ID") },
	{ LABEL("Issue #") },
	{ LABEL("Summary") },
	{ LABEL("Classification") },
	{ LABEL("Product"), .filing = FILING_CATEGORY },
	{ LABEL("Component"), .filing = FILING_CATEGORY },
	{ LABEL("OS/Version") },
	{ LABEL("Kernel Version") },
	{ LABEL("Version") },
	{ LABEL("Hardware") },
	{ LABEL("Platform") },
	{ LABEL("OS") },
	{ LABEL("Severity"), .filing = FILING_CATEGORY },
	{ LABEL("URL") },
	{ LABEL("Status Whiteboard") },
	{ LABEL("Whiteboard") },
	{ LABEL("Target Milestone"), .filing = FILING_MILESTONE },
	{ LABEL("Ever confirmed") },
	{ LABEL("Ever Confirmed") },
	{ LABEL("Last reconfirmed") },
	{ LABEL("Last Closed") },
	{ LABEL("Deadline") },
	{ LABEL("Regression") },
	{ LABEL("Group") },
	/* Some sites' name for the type. Too many custom labels end so for it to mark a row. */
	{ LABEL("Type"), .role = ROLE_TYPE },
};

size_t bugzilla_label_ending(struct slice text)
{
	for (size_t i = 0; i + 1 < COUNT(labels); i++) {
		struct slice before = text;

		if (slice_chop(&before, labels[i].name) &&
		    (!before.n || is_space(slice_last(before))))
			return labels[i].name.n;
	}
	return 0;
}

bool bugzilla_read_link(struct slice text, struct link *link)
{
	return link_read(text, S("/show_bug.cgi?id="), link);
}

const struct tracker bugzilla_tracker = {
	.name = "bugzilla",
	.takes_number = event_is_comment,
	.readers = { &bugzilla_reader },
	.labels = LABELS(labels),
	.state_of = common_state_of,
	.read_link = bugzilla_read_link,
};
