#include "event/label.h"

enum { SLOTS = 256 }; /* of the hash table; several times the number of labels */

#define CHANGED .in_changes = true
#define ITEMS .list = LIST_OF_ITEMS
#define WHOLE .list = LIST_WHOLE
#define FOR(other) .usual = SLICE(other)

static const struct label labels[] = {
	{ .name = SLICE("Status"), CHANGED },
	{ .name = SLICE("Summary"), CHANGED, .shape = SHAPE_SENTENCE, .rank = 1 },
	{ .name = SLICE("Key"), CHANGED, .rank = 2 },
	{ .name = SLICE("URL"), .rank = 3 },
	{ .name = SLICE("Project"), CHANGED, .rank = 4 },
	{ .name = SLICE("Issue Type"), CHANGED, .rank = 5 },
	{ .name = SLICE("Reporter"), CHANGED, .shape = SHAPE_PERSON, .rank = 10 },
	{ .name = SLICE("Assignee"), CHANGED, .shape = SHAPE_PERSON, .rank = 11 },
	{ .name = SLICE("Priority"), CHANGED, .shape = SHAPE_PRIORITY, .rank = 12 },
	{ .name = SLICE("Resolution"), CHANGED, .shape = SHAPE_RESOLUTION },
	{ .name = SLICE("Description"), CHANGED, .shape = SHAPE_PARAGRAPHS },
	{ .name = SLICE("Environment"), CHANGED, .shape = SHAPE_PARAGRAPHS, .rank = 9 },
	{ .name = SLICE("Sprint"), CHANGED, WHOLE },
	{ .name = SLICE("Labels"), CHANGED, WHOLE, .rank = 13 },
	{ .name = SLICE("Fix Version/s"), CHANGED, ITEMS, .shape = SHAPE_VERSION },
	{ .name = SLICE("Affects Version/s"), CHANGED, ITEMS, .shape = SHAPE_VERSION },
	{ .name = SLICE("Component/s"), CHANGED, ITEMS },
	{ .name = SLICE("Attachment"), CHANGED, ITEMS, .shape = SHAPE_FILE },

	/* As the quoted issue, or a release before 3.7, words them. */
	{ .name = SLICE("Type"), FOR("Issue Type"), .rank = 5 },
	{ .name = SLICE("Security Level"), FOR("Security"), .rank = 6 },
	{ .name = SLICE("Components"), FOR("Component/s"), ITEMS, .rank = 7 },
	{ .name = SLICE("Affects Versions"),
	  FOR("Affects Version/s"),
	  ITEMS,
	  .shape = SHAPE_VERSION,
	  .rank = 8 },
	{ .name = SLICE("Versions"),
	  FOR("Affects Version/s"),
	  ITEMS,
	  .shape = SHAPE_VERSION,
	  .rank = 8 },
	{ .name = SLICE("Fix For"),
	  FOR("Fix Version/s"),
	  ITEMS,
	  .shape = SHAPE_VERSION,
	  .rank = 13 },
	{ .name = SLICE("Attachments"), FOR("Attachment"), ITEMS, .shape = SHAPE_FILE, .rank = 14 },
	{ .name = SLICE("Fix Version"),
	  FOR("Fix Version/s"),
	  CHANGED,
	  ITEMS,
	  .shape = SHAPE_VERSION },
	{ .name = SLICE("Assigned to"), FOR("Assignee"), .shape = SHAPE_PERSON, .rank = 11 },
	{ .name = SLICE("Assign To"), FOR("Assignee"), CHANGED, .shape = SHAPE_PERSON },

	{ .name = SLICE("Original Estimate"), CHANGED, .rank = 15 },
	{ .name = SLICE("Time Spent"), CHANGED, .rank = 15 },
	{ .name = SLICE("Remaining Estimate"), CHANGED, .rank = 15 },
	{ .name = SLICE("Worklog Id"), CHANGED },
	{ .name = SLICE("Worklog Time Spent"), CHANGED },
	{ .name = SLICE("Comment"), CHANGED, .shape = SHAPE_PARAGRAPHS },
	{ .name = SLICE("Link"), CHANGED, ITEMS },
	{ .name = SLICE("Remote Link"), CHANGED, ITEMS },
	{ .name = SLICE("Due Date"), CHANGED },
	{ .name = SLICE("Workflow"), CHANGED },
	{ .name = SLICE("Parent"), CHANGED },
	{ .name = SLICE("Security"), CHANGED },

	/* Custom fields that many sites have. */
	{ .name = SLICE("Story Points"), CHANGED },
	{ .name = SLICE("Epic Link"), CHANGED },
	{ .name = SLICE("Epic Name"), CHANGED },
	{ .name = SLICE("Rank"), CHANGED },
	{ .name = SLICE("Target Version/s"), CHANGED, WHOLE },
	{ .name = SLICE("Hadoop Flags"), CHANGED, WHOLE },
	{ .name = SLICE("Tags"), CHANGED, WHOLE },
	{ .name = SLICE("Reviewer"), CHANGED, .shape = SHAPE_PERSON },
	{ .name = SLICE("Reviewers"), CHANGED, WHOLE },
	{ .name = SLICE("Patch Info"), CHANGED },
	{ .name = SLICE("Release Note"), CHANGED, .shape = SHAPE_PARAGRAPHS },
	{ .name = SLICE("Docs Text"), CHANGED, .shape = SHAPE_PARAGRAPHS },

	/* Bugzilla's. */
	{ .name = SLICE("Flags"), CHANGED, ITEMS },
	{ .name = SLICE("CC"), ITEMS },
	{ .name = SLICE("Keywords"), ITEMS },
	{ .name = SLICE("Blocks"), ITEMS },
	{ .name = SLICE("Depends on"), ITEMS },
	{ .name = SLICE("See Also"), ITEMS },
	{ .name = SLICE("AssignedTo"), FOR("Assignee"), .shape = SHAPE_PERSON },
	{ .name = SLICE("ReportedBy"), FOR("Reporter"), .shape = SHAPE_PERSON },
};

static size_t first_slot(struct slice name)
{
	size_t first = (unsigned char)to_lower(slice_at(name, 0)),
	       last = (unsigned char)to_lower(slice_last(name));

	return (name.n * 31 + first * 7 + last) % SLOTS;
}

/* The slot that holds the label, or the free one where it would be. */
static const struct label **find_slot(struct slice name)
{
	static const struct label *slots[SLOTS];
	size_t i = first_slot(name);

	while (slots[i] && !slice_eq(slots[i]->name, name) && !slice_ieq(slots[i]->name, name))
		i = (i + 1) % SLOTS;
	return &slots[i];
}

const struct label *label_find(struct slice name)
{
	static const struct label unknown;
	static bool indexed;
	const struct label *found;

	for (size_t i = 0; !indexed && i < COUNT(labels); i++)
		*find_slot(labels[i].name) = &labels[i];
	indexed = true;
	found = *find_slot(name);
	return found ? found : &unknown;
}

const struct label *label_ending(struct slice text)
{
	const struct label *found = NULL;
	char last = slice_last(text);

	for (const struct label *label = labels; label < labels + COUNT(labels); label++) {
		struct slice before = text;

		if (label->name.p[label->name.n - 1] != last || !slice_chop(&before, label->name))
			continue;
		if ((!before.n || is_space(slice_last(before)) || slice_last(before) == '>') &&
		    (!found || label->name.n > found->name.n))
			found = label;
	}
	return found;
}

struct slice label_usual(struct slice name)
{
	const struct label *label = label_find(name);

	if (label->usual.n)
		return label->usual;
	return label->name.n ? label->name : name;
}
