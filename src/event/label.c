#include "event/label.h"
#include <assert.h>

static const struct label *row_at(const struct labels *labels, size_t number)
{
	return (const void *)((const char *)labels->rows + (number - 1) * labels->size);
}

static void make_chains(const struct labels *labels, struct label_chains *chains)
{
	assert(labels->count < MOST_LABELS);
	for (size_t i = labels->count; i; i--) {
		uint8_t *first = &chains->first[row_at(labels, i)->name.n % LABEL_LENGTHS];

		chains->next[i] = *first;
		*first = (uint8_t)i;
	}
	chains->made = true;
}

const struct label *label_find(const struct labels *labels, struct slice name)
{
	static const struct label unknown;
	struct label_chains *chains = labels->chains;

	if (!labels->count || !name.n)
		return &unknown;
	if (!chains->made)
		make_chains(labels, chains);
	for (size_t i = chains->first[name.n % LABEL_LENGTHS]; i; i = chains->next[i]) {
		const struct label *label = row_at(labels, i);

		if (to_lower(label->name.p[0]) == to_lower(name.p[0]) &&
		    (slice_eq(label->name, name) || slice_ieq(label->name, name)))
			return label;
	}
	return &unknown;
}

struct slice label_usual(const struct label *label, struct slice name)
{
	static const struct slice roles[] = {
		[ROLE_STATUS] = SLICE("Status"),     [ROLE_RESOLUTION] = SLICE("Resolution"),
		[ROLE_ASSIGNEE] = SLICE("Assignee"), [ROLE_REPORTER] = SLICE("Reporter"),
		[ROLE_PRIORITY] = SLICE("Priority"), [ROLE_TYPE] = SLICE("Issue Type"),
	};

	if (label->role)
		return roles[label->role];
	return label->usual.n ? label->usual : name;
}

static bool is_member_byte(char c)
{
	return !is_space(c) && c != ',';
}

static bool is_parting_byte(char c)
{
	return !is_member_byte(c);
}

struct slice label_take_member(const struct label *label, struct slice *list, bool quoted)
{
	struct slice member = *list;

	if (label->list && label->members == MEMBERS_BY_SPACE) {
		member = slice_from(member, slice_run(member, is_parting_byte));
		member.n = slice_run(member, is_member_byte);
		*list = slice_after(*list, member);
		*list = slice_from(*list, slice_run(*list, is_parting_byte));
		return member;
	}
	if (label->list && (quoted || label->members != MEMBERS_ONE_A_CHANGE))
		member.n = slice_find(member, label_joint(label));
	*list = slice_from(*list, member.n + label_joint(label).n);
	return member;
}

struct slice label_joint(const struct label *label)
{
	return label->members == MEMBERS_BY_SEMICOLON ? S("; ") : S(", ");
}
