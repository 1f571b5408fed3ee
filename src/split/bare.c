/* A notification's body with nothing above it, wrapped or flattened. */
#include "base/text.h"
#include "split/containers.h"

enum { END_SIZE = 600, LINK_LINES = 3 };

/* The last lines of the draft's body. */
static struct slice body_end(const struct dump *dump)
{
	struct slice body = buf_slice(&dump->body);

	return slice_rtrim(slice_from(body, body.n > END_SIZE ? body.n - END_SIZE : 0));
}

/* "ASF GitHub Bot commented on KELP-7:" or its underline, above what the relay posted. */
static bool is_below_lead(struct dump *dump)
{
	struct slice end = body_end(dump);

	return dump_owner(dump) == MARK_JIRA && (slice_last(end) == ':' || text_last_dash(end));
}

/* Jira's link, which takes three lines where it was wrapped. */
static bool is_below_link(const struct dump *dump)
{
	return dump->draft.text_lines <= LINK_LINES && slice_last(body_end(dump)) == ']';
}

/* "Bug 12 depends on bug 7, which changed state.", above the link of bug 7. */
static bool is_below_dependency(const struct dump *dump)
{
	struct slice end = body_end(dump);

	return mark_find(MARK_DEPENDENCY, end) < end.n;
}

/* Whether an opening is part of the bare body above it, which has not reached its footer. */
static bool is_nested(struct dump *dump, enum mark_owner owner, struct slice opening)
{
	if (owner == MARK_GITBOX)
		return is_below_lead(dump);
	if (owner == MARK_BUGZILLA)
		return is_below_dependency(dump);
	return opening.p[0] != '[' && is_below_link(dump);
}

static bool opens_body(struct dump *dump)
{
	bool at_rest;
	struct slice passage;
	enum mark_owner owner;

	/* Below a subject or a head, it is their body. */
	if (dump->draft.page && !dump->draft.text_lines)
		return false;
	at_rest = dump_at_rest(dump);
	if (!at_rest && dump->draft.page != PAGE_BARE)
		return false;
	passage = lines_passage(&dump->lines, 0);
	owner = mark_sure_opening(passage);
	if (!owner)
		return at_rest && passage.p[0] != '>' && mark_match(MARK_JIRA_LEAD, passage, NULL);
	if (at_rest && (dump->draft.page != PAGE_BARE || dump_has_footer(dump) ||
			mark_sure_opening(dump_line(dump, 0)->text)))
		return true;
	return !is_nested(dump, owner, passage);
}

bool bare_read(struct dump *dump)
{
	if (!opens_body(dump))
		return false;
	dump_begin(dump, PAGE_BARE);
	dump_take_text(dump);
	return true;
}
