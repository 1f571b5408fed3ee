/* Launchpad's words: its labels, statuses and links. */
#include "tracker/launchpad/launchpad.h"
#include "base/buf.h"

#define ITEMS .list = LIST_OF_ITEMS, .members = MEMBERS_ONE_A_CHANGE

static const struct label labels[] = {
	{ LABEL("Status"), .role = ROLE_STATUS },
	{ LABEL("Importance"), .role = ROLE_PRIORITY },
	{ LABEL("Assignee"), .role = ROLE_ASSIGNEE },
	{ LABEL("Reporter"), .role = ROLE_REPORTER },
	{ LABEL("Milestone"), .filing = FILING_MILESTONE },
	{ LABEL("Tags"), .filing = FILING_TAG, .list = LIST_OF_ITEMS, .members = MEMBERS_BY_SPACE },
	{ LABEL("Affects"), ITEMS },
	{ LABEL("Also affects"), .usual = SLICE("Affects"), ITEMS },
	{ LABEL("No longer affects"), .usual = SLICE("Affects"), ITEMS },
	{ LABEL("Attachment"), ITEMS },
	{ LABEL("Patch"), ITEMS },
	{ LABEL("Bug watch"), ITEMS },
	{ LABEL("Branch"), ITEMS },
	{ LABEL("Merge proposal"), ITEMS },
	{ LABEL("Web link"), ITEMS },
	{ LABEL("CVE"), ITEMS },
	{ LABEL("Visibility"), .usual = SLICE("Information type") },
};

enum state launchpad_state_of(struct slice status)
{
	static const struct slice closed[] = {
		SLICE("Fix Released"), SLICE("Invalid"), SLICE("Won't Fix"),
		SLICE("Expired"),      SLICE("Opinion"), SLICE("Does Not Exist"),
		SLICE("Rejected"),
	};

	return slice_among(status, closed, COUNT(closed)) ? STATE_CLOSED : STATE_OPEN;
}

/* The site answers under several names. */
static struct slice site_of(struct slice host)
{
	static const struct slice names[] = {
		SLICE("launchpad.net"),      SLICE("www.launchpad.net"),       SLICE("pad.lv"),
		SLICE("edge.launchpad.net"), SLICE("bugs.edge.launchpad.net"),
	};

	return slice_among(host, names, COUNT(names)) ? S("bugs.launchpad.net") : host;
}

bool launchpad_read_short_link(struct slice text, struct link *link)
{
	*link = (struct link){ .project = site_of(link_take_host(&text)) };
	return link->project.n && slice_eat(&text, S("/bugs/")) && link_end(text, link);
}

/* Other programs have "/bugs/12" too, but none has "/kelp/+bug/12". */
static bool read_link(struct slice text, struct link *link)
{
	struct slice path = text, host = link_take_host(&path);
	bool found =
		(slice_eq(host, S("pad.lv")) && slice_eat(&path, S("/")) && link_end(path, link)) ||
		(slice_has(host, S("launchpad")) && launchpad_read_short_link(text, link)) ||
		link_read(text, S("/+bug/"), link);

	link->project = site_of(host);
	return found;
}

struct slice launchpad_unflatten(struct arena *arena, struct slice text, const char *const *starts)
{
	struct buf copy = { .arena = arena };

	buf_add(&copy, text);
	for (size_t i = 0; (i += slice_find_byte(slice_from(text, i), ' ')) < text.n; i++)
		if (slice_at(text, i + 1) != ' ' &&
		    pattern_match_any(starts, slice_from(text, i + 1), NULL))
			copy.p[i] = '\n';
	return buf_slice(&copy);
}

const struct tracker launchpad_tracker = {
	.name = "launchpad",
	.readers = { &launchpad_reader },
	.labels = LABELS(labels),
	.state_of = launchpad_state_of,
	.read_link = read_link,
};
