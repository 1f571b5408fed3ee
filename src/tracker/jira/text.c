/* Jira Server's text mail: a link, a lead, a change list, a comment, the quoted issue, a footer. */
#include "base/text.h"
#include "tracker/github/github.h"
#include "tracker/jira/jira.h"

#define TIME_TRACKING "Issue Time Tracking"

/* Finds the quoted issue, which takes a pass over the whole body. */
static void divide(struct event *ev, struct jira_notes *notes)
{
	struct value text;
	size_t quote;

	if (notes->divided)
		return;
	notes->divided = true;
	text = value_from(notice_content(ev->notice), notes->start);
	quote = ev->action == ACTION_CREATED ? text.text.n
					     : jira_find_quote(ev, text, notes->title);
	notes->own = value_head(text, quote);
	notes->quote = value_from(text, quote);
	if (notes->quote.text.n)
		notes->flat |= !text_starts_line(text.text, quote);
	/* A last mark may begin the quoted issue, or be a part of the text. */
	else if (text.cut && (slice_chop(&text.text, S(" >")) || slice_chop(&text.text, S("\n>"))))
		notes->own.text = slice_rtrim(text.text);
}

static bool is_comment(enum action action)
{
	return action == ACTION_COMMENTED || action == ACTION_COMMENT_EDITED;
}

/* In mail, the opening nearly always holds the whole change list. */
static bool read_list_in_opening(struct event *ev, const struct jira_notes *notes,
				 struct slice *rest)
{
	struct value text;

	if (ev->notice->layout != LAYOUT_MAIL || notes->flat || notes->worklog)
		return false;
	text = value_from(notice_opening(ev->notice), notes->start);
	if ((is_comment(ev->action) || jira_has_columns(text.text)) &&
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
	text = notes->own.text;
	if (notes->worklog) {
		text = slice_behind_last(text, S(TIME_TRACKING));
		text = text_skip_dashes(slice_ltrim(text));
		slice_eat(&text, S("\n"));
	}
	if (!notes->flat && jira_has_columns(text))
		jira_read_columns(ev, value_part(notes->own, text), true, &text);
	else if (!is_comment(ev->action) &&
		 (ev->notice->layout != LAYOUT_MAIL || notes->flat || ev->action == ACTION_UPDATED))
		text = jira_read_loose(ev, value_part(notes->own, text), notes->flat, notes->title);
	return text;
}

static void read_changes(struct event *ev)
{
	struct jira_notes *notes = ev->notes;
	enum action action = ev->action;

	if (action == ACTION_CREATED || jira_is_work_timer(action) ||
	    (is_comment(action) && ev->notice->layout != LAYOUT_MAIL))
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
	struct slice own = notes->own.text;
	struct slice spent = slice_first_line(slice_behind(own, S("Worklog Time Spent:")));
	struct value above = value_head(notes->own, slice_rfind(own, S(TIME_TRACKING)));
	struct slice text = slice_ltrim(jira_work_description(above).text);

	if (!notes->flat)
		event_add_quoted(ev, S("Worklog Time Spent"), value_part(notes->own, spent));
	/* A deleted worklog's description was not written now. */
	return slice_head(text, ev->action == ACTION_WORK_LOGGED
					? slice_rfind(text, S("Work Description was:"))
					: 0);
}

/* What the person wrote, among all that stands between the lead and the quoted issue. */
static struct slice own_words(struct event *ev, const struct jira_notes *notes)
{
	struct slice text = notes->own.text;

	if (notes->worklog)
		return read_worklog(ev, notes);
	if (notes->behind_list.p)
		text = slice_from(text, slice_before(text, notes->behind_list).n);
	if (ev->action == ACTION_CREATED)
		text = jira_read_fields(ev, notes->own, false).text;
	else if (ev->action == ACTION_COMMENT_EDITED)
		text = slice_head(text, find_old_comment(text, notes->flat));
	else if (ev->action == ACTION_COMMENT_DELETED)
		text.n = 0;
	return without_visibility(notes->flat ? slice_ltrim(text) : text);
}

/* Where there is no subject: the quoted title, a new issue's Summary, or its underlined title. */
static struct value title_in_body(struct event *ev, const struct jira_notes *notes,
				  struct value quoted)
{
	struct slice above = slice_trim(slice_head(notice_content(ev->notice).text, notes->start));
	const struct changes *fields = &ev->details.quoted;

	if (quoted.text.n || ev->action != ACTION_CREATED)
		return quoted;
	if (fields->count && slice_eq(fields->items->field, S("Summary")))
		return fields->items->new;
	return value_whole(slice_starts(notes->own.text, S("Key:")) ? text_chop_dashes(above)
								    : S(""));
}

static void read_details(struct event *ev)
{
	struct jira_notes *notes = ev->notes;
	struct value text, fields, quoted;
	struct relay relay;

	divide(ev, notes);
	text = value_part(notes->own, own_words(ev, notes));
	if (ev->via.n && relay_read(text, true, &relay))
		relay_set_posted_text(ev, &relay);
	else
		event_set_text(ev, text);
	quoted = jira_quoted_title(ev, notes->quote, &fields);
	notes->behind_fields = jira_read_fields(ev, fields, true);
	jira_add_implied(ev);
	ev->details.title =
		notes->title.n ? value_whole(notes->title) : title_in_body(ev, notes, quoted);
}

static struct value read_description(struct event *ev)
{
	const struct jira_notes *notes = ev->notes;

	return jira_quoted_description(ev, notes->behind_fields, notes->flat);
}

/* A relayed pull request whose link is cut off is known from its sentence. */
static void read_refs(struct event *ev)
{
	const struct link *relayed = &((const struct jira_notes *)ev->notes)->relayed;
	struct slice bare = key_make(ev->arena, S(""), relayed->number);

	for (size_t i = 0; i < ev->refs.count; i++)
		if (slice_ends(ev->refs.items[i], bare))
			return;
	if (relayed->number.n)
		event_add_ref(ev, link_key(ev->arena, relayed));
}

static struct value read_wording(struct event *ev)
{
	struct jira_notes *notes = ev->notes;

	divide(ev, notes);
	return notes->own;
}

const struct reader jira_text_reader = {
	.read = jira_read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_refs = read_refs,
	.read_wording = read_wording,
	.read_description = read_description,
	.marks = &jira_marks,
};
