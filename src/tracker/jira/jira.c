/* Jira Server's words: its labels and statuses. */
#include "tracker/jira/jira.h"
#include "tracker/common.h"

#define CHANGED .in_changes = true
#define NAME(text) .is.name = SLICE(text)
#define ROLE(name) .is.role = ROLE_##name
#define FILING(name) .is.filing = FILING_##name
#define ITEMS .is.list = LIST_OF_ITEMS, .is.members = MEMBERS_ONE_A_CHANGE
#define WHOLE .is.list = LIST_WHOLE
#define FOR(other) .is.usual = SLICE(other)
#define VERSIONS ITEMS, .shape = SHAPE_VERSION

/* The most frequent come first. */
static const struct jira_label labels[] = {
	{ NAME("Status"), ROLE(STATUS), CHANGED },
	{ NAME("Key"), CHANGED, .rank = 2 },
	{ NAME("URL"), .rank = 3 },
	{ NAME("Project"), CHANGED, .rank = 4 },
	{ NAME("Issue Type"), ROLE(TYPE), CHANGED, .rank = 5 },
	{ NAME("Reporter"), ROLE(REPORTER), CHANGED, .shape = SHAPE_PERSON, .rank = 10 },
	{ NAME("Assignee"), ROLE(ASSIGNEE), CHANGED, .shape = SHAPE_PERSON, .rank = 11 },
	{ NAME("Priority"), ROLE(PRIORITY), CHANGED, .shape = SHAPE_PRIORITY, .rank = 12 },
	{ NAME("Sprint"), CHANGED, WHOLE },
	{ NAME("Resolution"), ROLE(RESOLUTION), CHANGED, .shape = SHAPE_RESOLUTION },
	{ NAME("Summary"), CHANGED, .shape = SHAPE_SENTENCE, .rank = 1 },
	{ NAME("Fix Version/s"), FILING(MILESTONE), CHANGED, VERSIONS },
	{ NAME("Attachment"), CHANGED, ITEMS, .shape = SHAPE_FILE },
	{ NAME("Description"), CHANGED, .shape = SHAPE_PARAGRAPHS },
	{ NAME("Labels"), FILING(TAG), CHANGED, WHOLE, .is.members = MEMBERS_BY_SPACE, .rank = 13 },
	{ NAME("Environment"), CHANGED, .shape = SHAPE_PARAGRAPHS, .rank = 9 },
	{ NAME("Affects Version/s"), CHANGED, VERSIONS },
	{ NAME("Component/s"), FILING(CATEGORY), CHANGED, ITEMS },

	/* As the quoted issue, or a release before 3.7, words them. */
	{ NAME("Components"), FOR("Component/s"), ITEMS, .rank = 7 },
	{ NAME("Affects Versions"), FOR("Affects Version/s"), VERSIONS, .rank = 8 },
	{ NAME("Fix For"), FOR("Fix Version/s"), VERSIONS, .rank = 13 },
	{ NAME("Attachments"), FOR("Attachment"), ITEMS, .shape = SHAPE_FILE, .rank = 14 },
	{ NAME("Type"), ROLE(TYPE), .rank = 5 },
	{ NAME("Security Level"), FOR("Security"), .rank = 6 },
	{ NAME("Versions"), FOR("Affects Version/s"), VERSIONS, .rank = 8 },
	{ NAME("Fix Version"), FOR("Fix Version/s"), CHANGED, VERSIONS },
	{ NAME("Assigned to"), ROLE(ASSIGNEE), .shape = SHAPE_PERSON, .rank = 11 },
	{ NAME("Assign To"), ROLE(ASSIGNEE), CHANGED, .shape = SHAPE_PERSON },

	{ NAME("Original Estimate"), CHANGED, .rank = 15 },
	{ NAME("Time Spent"), CHANGED, .rank = 15 },
	{ NAME("Remaining Estimate"), CHANGED, .rank = 15 },
	{ NAME("Worklog Id"), CHANGED },
	{ NAME("Worklog Time Spent"), CHANGED },
	{ NAME("Comment"), CHANGED, .shape = SHAPE_PARAGRAPHS },
	{ NAME("Link"), CHANGED, ITEMS },
	{ NAME("Remote Link"), CHANGED, ITEMS },
	{ NAME("Due Date"), CHANGED },
	{ NAME("Workflow"), CHANGED },
	{ NAME("Parent"), CHANGED },
	{ NAME("Security"), CHANGED },

	/* Custom fields that many sites have. */
	{ NAME("Story Points"), CHANGED },
	{ NAME("Epic Link"), CHANGED },
	{ NAME("Epic Name"), CHANGED },
	{ NAME("Rank"), CHANGED },
	{ NAME("Target Version/s"), CHANGED, WHOLE },
	{ NAME("Flags"), CHANGED, WHOLE },
	{ NAME("Hadoop Flags"), CHANGED, WHOLE },
	{ NAME("Tags"), CHANGED, WHOLE },
	{ NAME("Reviewer"), CHANGED, .is.people = true, .shape = SHAPE_PERSON },
	{ NAME("Reviewers"), CHANGED, WHOLE, .is.people = true },
	{ NAME("Patch Info"), CHANGED },
	{ NAME("Release Note"), CHANGED, .shape = SHAPE_PARAGRAPHS },
	{ NAME("Docs Text"), CHANGED, .shape = SHAPE_PARAGRAPHS },
};

const struct jira_label *jira_label(struct slice name)
{
	static const struct jira_label unknown;
	const struct label *label = label_find(&jira_tracker.labels, name);

	return label->name.n ? (const struct jira_label *)label : &unknown;
}

const struct jira_label *jira_label_ending(struct slice text)
{
	const struct jira_label *found = NULL;
	char last = slice_last(text);

	for (const struct jira_label *label = labels; label < labels + COUNT(labels); label++) {
		struct slice name = label->is.name, before = text;

		if (name.p[name.n - 1] != last || !slice_chop(&before, name))
			continue;
		if ((!before.n || is_space(slice_last(before)) || slice_last(before) == '>') &&
		    (!found || name.n > found->is.name.n))
			found = label;
	}
	return found;
}

void jira_add_implied(struct event *ev)
{
	if (ev->action == ACTION_RESOLVED || ev->action == ACTION_CLOSED) {
		event_add_implied(ev, S("Status"),
				  ev->action == ACTION_CLOSED ? S("Closed") : S("Resolved"));
	} else if (ev->action == ACTION_REOPENED) {
		event_add_implied(ev, S("Status"), S("Reopened"));
		event_add_implied(ev, S("Resolution"), S(""));
	}
	for (size_t i = 0; i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];

		if (slice_eq(c->field, S("Key")) && !c->old.cut &&
		    jira_key_length(c->old.text) == c->old.text.n)
			ev->details.moved_from = c->old.text;
	}
}

static bool read_reply(struct slice subject, struct slice *key, struct slice *title)
{
	struct jira_subject found = jira_read_subject(subject);

	*key = found.key;
	*title = found.title;
	return found.key.n && (found.tagged || found.reply);
}

const struct tracker jira_tracker = {
	.name = "jira",
	.readers = { &jira_text_reader, &jira_html_reader },
	.labels = LABELS(labels),
	.state_of = common_state_of,
	.read_link = jira_read_link,
	.read_key = jira_read_key,
	.read_reply = read_reply,
	.comment_anchors = PATTERNS("comment-", "action_"),
};
