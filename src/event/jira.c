/* Jira Server's text mail: a link, a lead, a change list, a comment, the quoted issue, a footer. */
#include "event/jira.h"
#include "base/text.h"
#include "event/relay.h"

#define TIME_TRACKING "Issue Time Tracking"

struct slice jira_work_description(struct slice text)
{
	return slice_behind(text, S("Work Description:"));
}

/* Finds the quoted issue, which takes a pass over the whole body. */
static void divide(struct event *ev, struct jira_notes *notes)
{
	struct slice text = slice_from(event_content(ev), notes->start);
	size_t quote;

	if (notes->divided)
		return;
	notes->divided = true;
	quote = ev->heading.action == ACTION_CREATED ? text.n
						     : jira_find_quote(ev, text, notes->title);
	notes->own = slice_head(text, quote);
	notes->quote = slice_from(text, quote);
	if (notes->quote.n) {
		notes->flat |= !text_starts_line(text, quote);
	} else if (event_reaches_cut(ev, text) &&
		   (slice_chop(&notes->own, S(" >")) || slice_chop(&notes->own, S("\n>")))) {
		/* A last mark may begin the quoted issue, or be a part of the text. */
		notes->own = slice_rtrim(notes->own);
		ev->beyond = slice_after(event_body(ev), notes->own);
	}
}

static bool is_comment(enum action action)
{
	return action == ACTION_COMMENTED || action == ACTION_COMMENT_EDITED;
}

/* In mail, the opening nearly always holds the whole change list. */
static bool read_list_in_opening(struct event *ev, const struct jira_notes *notes,
				 struct slice *rest)
{
	struct slice text = slice_from(event_opening(ev), notes->start);

	if (ev->layout != LAYOUT_MAIL || notes->flat || notes->worklog)
		return false;
	if ((is_comment(ev->heading.action) || jira_has_columns(text)) &&
	    jira_read_columns(ev, text, false, rest))
		return true;
	ev->changes.count = 0;
	return false;
}

/* Gives what follows the list. In mail, what has no columns is a comment, unless it is all that
 * an update tells. */
static struct slice read_list(struct event *ev, struct jira_notes *notes)
{
	struct slice text;

	divide(ev, notes);
	text = notes->own;
	if (notes->worklog) {
		text = slice_behind_last(text, S(TIME_TRACKING));
		text = text_skip_dashes(slice_ltrim(text));
		slice_eat(&text, S("\n"));
	}
	if (!notes->flat && jira_has_columns(text))
		jira_read_columns(ev, text, true, &text);
	else if (!is_comment(ev->heading.action) &&
		 (ev->layout != LAYOUT_MAIL || notes->flat || ev->heading.action == ACTION_UPDATED))
		text = jira_read_loose(ev, text, notes->flat, notes->title);
	return text;
}

static void read_changes(struct event *ev)
{
	struct jira_notes *notes = ev->notes;
	enum action action = ev->heading.action;

	if (action == ACTION_CREATED || jira_is_work_timer(action) ||
	    (is_comment(action) && ev->layout != LAYOUT_MAIL))
		return;
	if (!read_list_in_opening(ev, notes, &notes->behind_list))
		notes->behind_list = read_list(ev, notes);
}

/* "(Restricted to staff group)" */
static struct slice without_visibility(struct slice text)
{
	struct slice rest = slice_rtrim(text);

	if (!slice_chop(&rest, S(" group)")) && !slice_chop(&rest, S(" role)")))
		return text;
	rest = slice_from(rest, slice_line_start(rest, rest.n));
	rest = slice_from(rest, slice_find(rest, S("(Restricted to ")));
	return rest.n ? slice_before(text, rest) : text;
}

/* Below an edited comment stands what it was. Where lines are kept, that starts one. */
static size_t find_old_comment(struct slice text, bool flat)
{
	size_t i = 0;

	for (; (i += slice_find(slice_from(text, i), S("was (Author:"))) < text.n; i++)
		if (flat || text_starts_line(text, i))
			break;
	return i;
}

static struct slice read_worklog(struct event *ev, const struct jira_notes *notes)
{
	struct slice spent = slice_first_line(slice_behind(notes->own, S("Worklog Time Spent:")));
	struct slice text = slice_head(notes->own, slice_rfind(notes->own, S(TIME_TRACKING)));

	if (!notes->flat)
		event_add_fact(ev, S("Worklog Time Spent"), spent, event_reaches_cut(ev, spent));
	text = slice_ltrim(jira_work_description(text));
	/* A deleted worklog's description was not written now. */
	return slice_head(text, ev->heading.action == ACTION_WORK_LOGGED
					? slice_rfind(text, S("Work Description was:"))
					: 0);
}

/* What the person wrote, among all that stands between the lead and the quoted issue. */
static struct slice own_words(struct event *ev, const struct jira_notes *notes)
{
	struct slice text = notes->own;
	enum action action = ev->heading.action;

	if (notes->worklog)
		return read_worklog(ev, notes);
	if (notes->behind_list.p)
		text = slice_from(text, slice_before(text, notes->behind_list).n);
	if (action == ACTION_CREATED)
		text = jira_read_facts(ev, text, false);
	else if (action == ACTION_COMMENT_EDITED)
		text = slice_head(text, find_old_comment(text, notes->flat));
	else if (action == ACTION_COMMENT_DELETED)
		text.n = 0;
	return without_visibility(notes->flat ? slice_ltrim(text) : text);
}

/* Where there is no subject: the quoted title, a new issue's Summary, or its underlined title. */
static struct slice title_in_body(struct event *ev, const struct jira_notes *notes,
				  struct slice quoted)
{
	struct slice above = slice_trim(slice_head(event_content(ev), notes->start));

	if (quoted.n || ev->heading.action != ACTION_CREATED)
		return event_marked(ev, slice_trim(quoted), event_reaches_cut(ev, quoted));
	if (ev->details.fact_count && slice_eq(ev->details.facts[0].label, S("Summary")))
		return ev->details.facts[0].value;
	above = text_chop_dashes(above);
	return slice_starts(notes->own, S("Key:")) ? above : S("");
}

static void read_details(struct event *ev)
{
	struct jira_notes *notes = ev->notes;
	struct slice text, fields, quoted;
	struct relay relay;

	divide(ev, notes);
	text = own_words(ev, notes);
	if (ev->heading.via.n && relay_read(text, true, &relay))
		relay_set_text(ev, &relay, S(""));
	else
		event_set_text(ev, text);
	quoted = jira_quoted_title(ev, notes->quote, &fields);
	jira_read_facts(ev, fields, true);
	ev->details.title = notes->title.n ? notes->title : title_in_body(ev, notes, quoted);
}

static struct wording read_wording(struct event *ev)
{
	struct jira_notes *notes = ev->notes;

	divide(ev, notes);
	return event_wording_of(ev, notes->own);
}

const struct tracker jira_tracker = {
	.source = SOURCE_JIRA,
	.footer = &jira_marks,
	.read_heading = jira_read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_wording = read_wording,
};
