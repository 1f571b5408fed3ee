/* The values that GitLab quotes, and those that it says have changed. */
#include "base/pattern.h"
#include "base/text.h"
#include "tracker/common.h"
#include "tracker/gitlab/gitlab.h"

enum { MOST_COMPARED = 100 };

/* "A", "A and B" or "A, B, and C". A name may hold a comma, which only the last form hides. */
static struct texts members_of(struct arena *arena, struct slice list, bool several)
{
	struct texts members = { .arena = arena };
	struct slice joint = slice_has(list, S(", and ")) ? S(", and ") : S(" and ");
	size_t end = several ? slice_rfind(list, joint) : list.n;
	struct slice first = slice_head(list, end), last = slice_from(list, end + joint.n);

	while (first.n) {
		size_t n = end < list.n && joint.p[0] == ',' ? slice_find(first, S(", ")) : first.n;

		if (n)
			texts_add(&members, slice_head(first, n));
		first = slice_from(first, n + 2);
	}
	if (last.n)
		texts_add(&members, last);
	return members;
}

static struct texts people_of(struct arena *arena, struct slice list)
{
	list = slice_trim(list);
	return members_of(arena, slice_eq(list, S("Unassigned")) ? S("") : list, true);
}

/* The lines of the block, in their order. */
static const struct line {
	const char *const *labels;
	struct slice field;
	bool people;
} lines[] = {
	{ .labels = PATTERNS("Issue %w: http", "Merge request URL: http", "http") },
	{ PATTERNS("Branches:", "Project:Branches:"), SLICE("Branches"), false },
	{ PATTERNS("Author:"), SLICE("Author"), false },
	{ PATTERNS("Assignee:", "Assignees:", "Asignee:"), SLICE("Assignee"), true },
	{ PATTERNS("Reviewer:", "Reviewers:"), SLICE("Reviewer"), true },
	{ PATTERNS("Approver:", "Approvers:"), SLICE("Approver"), true },
};

enum { LINE_LINK, LINE_AUTHOR = 2, LINE_ASSIGNEE };

static void quote(struct event *ev, const struct line *line, struct value value)
{
	if (line->people) {
		struct texts people = people_of(ev->arena, value.text);

		value.text = texts_join(&people, S("; "));
	}
	if (line->field.n)
		event_add_quoted(ev, line->field, value);
}

/* A line that has no value is empty, so a description starts at a known line, whatever it says. */
struct value gitlab_take_block(struct event *ev, struct value text, bool of_request, bool has_text)
{
	size_t next = 0, end = of_request ? COUNT(lines) : LINE_ASSIGNEE + 1;
	struct slice rest = text.text;
	bool may_skip = true;
	struct match m;

	/* Where the text is flattened, nothing shows where a value ends. */
	if (ev->notice->layout == LAYOUT_FLAT) {
		for (size_t i = 0; i < end; i++)
			if (pattern_match_any(lines[i].labels, slice_ltrim(rest), NULL))
				return value_whole(S(""));
		return value_trim(text);
	}
	for (slice_take_line(&rest); rest.n && next < end; slice_take_line(&rest)) {
		struct slice line = slice_first_line(rest);
		size_t i = next;

		if (slice_blank(line) && !has_text)
			continue;
		if (slice_blank(line)) {
			if (!may_skip && next <= LINE_AUTHOR)
				break;
			next += !may_skip;
			may_skip = false;
			continue;
		}
		while (i < end && !pattern_match_any(lines[i].labels, line, &m))
			i++;
		if (i == end)
			break;
		quote(ev, &lines[i], value_part(text, m.rest));
		may_skip = i == LINE_LINK;
		next = i + 1;
	}
	return value_part(text, rest);
}

static void add_members(struct event *ev, struct slice field, const struct texts *members,
			bool removed, bool cut)
{
	for (size_t i = 0; i < members->count; i++)
		common_add_member(
			ev, field,
			(struct value){ members->items[i], cut && i + 1 == members->count },
			removed);
}

static struct texts only_in(const struct texts *these, const struct texts *those)
{
	struct texts only = { .arena = these->arena };

	for (size_t i = 0; i < these->count; i++)
		if (those->count > MOST_COMPARED ||
		    !slice_among(these->items[i], those->items, those->count))
			texts_add(&only, these->items[i]);
	return only;
}

/* Both lists are whole. One person in the place of another is one change. The start of the new
 * list tells neither who came nor who went. */
static void replace_people(struct event *ev, struct slice field, struct slice from, struct value to)
{
	struct texts old = people_of(ev->arena, from), new = people_of(ev->arena, to.text);
	struct texts removed = only_in(&old, &new), added = only_in(&new, &old);

	if (to.cut)
		return;
	if (old.count <= 1 && new.count <= 1) {
		event_add_change(ev, field, value_whole(texts_join(&old, S(""))),
				 value_whole(texts_join(&new, S(""))));
	} else {
		add_members(ev, field, &removed, true, false);
		add_members(ev, field, &added, false, false);
	}
	event_add_implied(ev, field, texts_join(&new, S("; ")));
}

/* "v2 (expires on Mar 1, 2024)" */
static struct value without_dates(struct value name)
{
	size_t open = slice_rfind(name.text, S(" ("));

	return pattern_match(" (%t %d, %d)%$", slice_from(name.text, open), NULL)
		       ? value_head(name, open)
		       : name;
}

enum how { ADDS, ADDS_SEVERAL, REMOVES, REMOVES_SEVERAL, REPLACES, FILLS, CLEARS, NAMES };

static const struct sentence {
	const char *pattern;
	struct slice field;
	enum how how;
} sentences[] = {
	{ "Assignee changed from %t to %t", SLICE("Assignee"), REPLACES },
	{ "Assignee changed to %t", SLICE("Assignee"), FILLS },
	{ "Reviewer changed from %t to %t", SLICE("Reviewer"), REPLACES },
	{ "Reviewer changed to %t", SLICE("Reviewer"), FILLS },
	{ "All assignees were removed.", SLICE("Assignee"), CLEARS },
	{ "All reviewers were removed.", SLICE("Reviewer"), CLEARS },
	{ "Label added: %t", SLICE("Labels"), ADDS },
	{ "Labels added: %t", SLICE("Labels"), ADDS_SEVERAL },
	{ "New Labels: %t", SLICE("Labels"), ADDS_SEVERAL },
	{ "Milestone changed to %t", SLICE("Milestone"), NAMES },
	{ "Milestone removed", SLICE("Milestone"), CLEARS },
	{ "%t was added as an assignee.", SLICE("Assignee"), ADDS },
	{ "%t were added as assignees.", SLICE("Assignee"), ADDS_SEVERAL },
	{ "%t was removed as an assignee.", SLICE("Assignee"), REMOVES },
	{ "%t were removed as assignees.", SLICE("Assignee"), REMOVES_SEVERAL },
	{ "%t was added as a reviewer.", SLICE("Reviewer"), ADDS },
	{ "%t were added as reviewers.", SLICE("Reviewer"), ADDS_SEVERAL },
	{ "%t was removed as a reviewer.", SLICE("Reviewer"), REMOVES },
	{ "%t were removed as reviewers.", SLICE("Reviewer"), REMOVES_SEVERAL },
};

/* A link may follow a value on its line. */
static struct value before_link(struct value value)
{
	struct slice text = slice_head(value.text, slice_find(value.text, S(" http")));

	if (text.n < value.text.n)
		slice_chop(&text, S(" ("));
	return value_trim(value_head(value, text.n));
}

static void add_change(struct event *ev, const struct sentence *s, struct value text,
		       const struct match *m)
{
	struct value none = value_whole(S(""));
	struct value value = s->how == CLEARS
				     ? none
				     : before_link(value_part(text, m->hole[s->how == REPLACES]));

	if (s->how == NAMES) {
		event_add_change(ev, s->field, none, without_dates(value));
	} else if (s->how == REPLACES || s->how == FILLS || s->how == CLEARS) {
		replace_people(ev, s->field, s->how == REPLACES ? m->hole[0] : S(""), value);
	} else {
		struct texts members = members_of(
			ev->arena, value.text, s->how == ADDS_SEVERAL || s->how == REMOVES_SEVERAL);

		add_members(ev, s->field, &members, s->how == REMOVES || s->how == REMOVES_SEVERAL,
			    value.cut);
	}
}

/* Takes the sentence that ends first, since flattened text has several on a line. */
static bool take_sentence(struct event *ev, struct value text, struct slice *rest)
{
	const struct sentence *first = NULL;
	struct match m, best;

	for (const struct sentence *s = sentences; s < sentences + COUNT(sentences); s++) {
		if (pattern_match(s->pattern, *rest, &m) && (!first || m.rest.n > best.rest.n)) {
			first = s;
			best = m;
		}
	}
	if (!first)
		return false;
	add_change(ev, first, text, &best);
	*rest = best.rest;
	return true;
}

void gitlab_add_changes(struct event *ev, struct value text)
{
	for (struct slice all = text.text; (all = slice_ltrim(all)).n;) {
		struct value part = value_part(text, common_take_paragraph(&all));
		struct match m;

		/* A page may have wrapped it. */
		if (ev->notice->layout == LAYOUT_PAGE)
			part = value_fold(ev->arena, part);
		for (struct slice rest = part.text; (rest = slice_ltrim(rest)).n;) {
			if (pattern_match_any(PATTERNS("Reassigned %t %d", "http%w"), rest, &m))
				rest = m.rest;
			else if (!take_sentence(ev, part, &rest))
				slice_take_line(&rest);
		}
	}
}
