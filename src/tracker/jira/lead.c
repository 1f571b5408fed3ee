/* How a Jira notification opens: its sender, its link, its lead and the line under that. */
#include "base/pattern.h"
#include "base/text.h"
#include "base/utf8.h"
#include "tracker/jira/jira.h"

enum { LONGEST_LINK = 600, LONGEST_LEAD = 300, LEAST_RULE = 8 };

struct phrase {
	struct slice words;
	enum action action;
};

/* What stands between the name and the key. */
static const struct phrase verbs[] = {
	{ SLICE("updated"), ACTION_UPDATED },
	{ SLICE("commented on"), ACTION_COMMENTED },
	{ SLICE("created"), ACTION_CREATED },
	{ SLICE("resolved"), ACTION_RESOLVED },
	{ SLICE("reassigned"), ACTION_ASSIGNED },
	{ SLICE("assigned"), ACTION_ASSIGNED },
	{ SLICE("closed"), ACTION_CLOSED },
	{ SLICE("reopened"), ACTION_REOPENED },
	{ SLICE("edited comment on"), ACTION_COMMENT_EDITED },
	{ SLICE("deleted"), ACTION_DELETED },
	{ SLICE("moved"), ACTION_MOVED },
	{ SLICE("logged work on"), ACTION_WORK_LOGGED },
	{ SLICE("mentioned you on"), ACTION_COMMENTED },
	{ SLICE("Work on"), ACTION_WORK_STARTED },
};

/* As a subject or an old sender names them. */
static const struct phrase events[] = {
	{ SLICE("Updated"), ACTION_UPDATED },
	{ SLICE("Commented"), ACTION_COMMENTED },
	{ SLICE("Created"), ACTION_CREATED },
	{ SLICE("Resolved"), ACTION_RESOLVED },
	{ SLICE("Assigned"), ACTION_ASSIGNED },
	{ SLICE("Closed"), ACTION_CLOSED },
	{ SLICE("Reopened"), ACTION_REOPENED },
	{ SLICE("Comment Edited"), ACTION_COMMENT_EDITED },
	{ SLICE("Issue Comment Edited"), ACTION_COMMENT_EDITED },
	{ SLICE("Issue Comment Deleted"), ACTION_COMMENT_DELETED },
	{ SLICE("Deleted"), ACTION_DELETED },
	{ SLICE("Moved"), ACTION_MOVED },
	{ SLICE("Work logged"), ACTION_WORK_LOGGED },
	{ SLICE("Issue Worklog Updated"), ACTION_WORK_LOGGED },
	{ SLICE("Issue Worklog Deleted"), ACTION_UPDATED },
	{ SLICE("Work started"), ACTION_WORK_STARTED },
	{ SLICE("Work stopped"), ACTION_WORK_STOPPED },
};

static const struct phrase *find_event(struct slice name)
{
	for (size_t i = 0; i < COUNT(events); i++)
		if (slice_ieq(events[i].words, name))
			return &events[i];
	return NULL;
}

enum action jira_action(struct slice event)
{
	const struct phrase *found = find_event(event);

	return found ? found->action : ACTION_UPDATED;
}

bool jira_sender(struct slice name, struct slice *person)
{
	struct slice event;

	name = slice_rtrim(name);
	if (!slice_iends(name, S("(jira)")))
		return false;
	*person = slice_rtrim(slice_head(name, name.n - S("(jira)").n));
	if (slice_last(*person) == ')') {
		size_t open = slice_rfind(*person, S("("));

		event = slice_from(slice_head(*person, person->n - 1), open + 1);
		if (find_event(event))
			person->n = open;
	}
	return true;
}

/* Takes "[ URL ]", also where a page has wrapped it or the cut falls within it. */
static struct slice take_link(struct slice *text)
{
	struct slice rest = slice_ltrim(*text), url;

	if (!slice_eat(&rest, S("[")))
		return S("");
	rest = slice_ltrim(rest);
	url = slice_head(rest, slice_find_byte(slice_head(rest, LONGEST_LINK), ']'));
	if (url.n == LONGEST_LINK ||
	    !(slice_starts(url, S("http")) || slice_starts(S("http"), rest)))
		return S("");
	*text = slice_from(rest, url.n + 1);
	return slice_rtrim(url);
}

/* Finds the verb that ends `before`, and the name before that. */
static bool read_verb(struct slice before, struct jira_lead *lead)
{
	before = slice_rtrim(before);
	for (size_t i = 0; i < COUNT(verbs); i++) {
		struct slice name = before;

		if (slice_chop(&name, verbs[i].words) && (!name.n || is_space(slice_last(name)))) {
			lead->name = name;
			lead->action = verbs[i].action;
			return true;
		}
	}
	return false;
}

/* "Work on KELP-7 started by Cy Marsh." names the assignee. A name can hold dots, so it ends at
 * the last one before the underline or the quoted issue. */
static struct slice read_worker(struct slice text, struct jira_lead *lead)
{
	struct slice name;
	struct match m;

	if (pattern_match(" stopped", text, NULL))
		lead->action = ACTION_WORK_STOPPED;
	if (!pattern_match(" %w by ", text, &m))
		return text;
	name = slice_first_line(utf8_head(m.rest, LONGEST_LEAD));
	name = slice_head(name, slice_find(name, S(" >")));
	name = slice_head(name, slice_find(name, S(" -")));
	lead->name = slice_head(name, slice_rfind(name, S(".")));
	return slice_from(m.rest, lead->name.n);
}

/* Takes what follows the key, up to the lead's colon or full stop. */
static struct slice skip_tail(struct slice text, struct jira_lead *lead)
{
	struct match m;

	if (lead->action == ACTION_MOVED)
		lead->moved_from = lead->key;
	if (lead->action == ACTION_WORK_STARTED) {
		text = read_worker(text, lead);
	} else if (lead->action == ACTION_MOVED && pattern_match(" to ", text, &m) &&
		   jira_key_length(m.rest)) {
		lead->key = slice_head(m.rest, jira_key_length(m.rest));
		text = slice_from(m.rest, lead->key.n);
	} else if (lead->action == ACTION_MOVED) {
		lead->key.n = 0;
	} else if (lead->action == ACTION_COMMENT_EDITED) {
		/* " at 3/8/18 6:57 PM:" */
		while (text.n && !(text.p[0] == ':' && (text.n == 1 || is_space(text.p[1]))))
			text = slice_from(text, 1);
	} else if (is_space(slice_at(text, 0)) && pattern_match(" to %t:%$", text, &m)) {
		return m.rest;
	}
	return slice_from(text, slice_at(text, 0) == ':' || slice_at(text, 0) == '.');
}

static struct slice skip_sentence(struct slice text, struct jira_lead *lead)
{
	struct slice start = slice_ltrim(text),
		     line = slice_first_line(slice_head(start, LONGEST_LEAD));

	for (size_t dash = 0; (dash += slice_find_byte(slice_from(line, dash), '-')) < line.n;
	     dash++) {
		size_t from = dash;

		while (from && jira_is_project_byte(line.p[from - 1]))
			from--;
		lead->key = slice_from(start, from);
		lead->key.n = jira_key_length(lead->key);
		if (lead->key.n && read_verb(slice_head(line, from), lead))
			return skip_tail(slice_after(start, lead->key), lead);
	}
	lead->key = S("");
	return text;
}

/* Skips the rest of a line that is blank. Says whether it was. */
static bool skip_line_end(struct slice *text)
{
	*text = slice_from(*text, slice_run(*text, is_blank));
	return slice_eat(text, S("\n")) || !text->n;
}

/* An integration can add words to the lead, or put its own in the lead's place. */
static struct slice skip_underlined(struct slice text, bool has_lead)
{
	struct slice start = has_lead ? text : slice_ltrim(text),
		     below = slice_head(start, LONGEST_LEAD);
	struct slice line = slice_take_line(&below), rule = slice_rtrim(slice_first_line(below));

	if (rule.n < LEAST_RULE || text_skip_dashes(rule).n || text_dash(slice_ltrim(line)))
		return text;
	return slice_from(start, line.n);
}

struct jira_lead jira_read_lead(struct slice all, bool lines)
{
	struct slice text = all;
	struct jira_lead lead = { .url = take_link(&text) };
	struct slice under, after;

	text = skip_sentence(text, &lead);
	/* With no lead behind it, a link must be one to an issue, or be cut. */
	if (!lead.action && (!lead.url.n || (text.n && !slice_has(lead.url, S("/browse/")))))
		return (struct jira_lead){ .rest = all };
	if (lines)
		text = skip_underlined(text, lead.action);
	lead.flat = !skip_line_end(&text);
	under = slice_ltrim(text);
	after = text_skip_dashes(under);
	lead.rest = text;
	if (after.n < under.n && (!after.n || is_space(after.p[0]))) {
		bool alone = skip_line_end(&after);

		/* On a line of its own, "- item" is the comment. */
		if (alone || lead.flat || under.n - after.n > 3) {
			lead.underlined = true;
			lead.flat = !alone;
			lead.rest = after;
		}
	}
	return lead;
}
