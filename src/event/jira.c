/* Jira Server's text mail: a link, a lead, a change list, a comment, the quoted issue, a footer. */
#include "event/jira.h"
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/relay.h"
#include "event/subject.h"

struct notes {
	struct slice title; /* the subject's */
	size_t start;       /* the offset in the body behind the lead and its underline */
	size_t comment;     /* the offset behind the change list */
	bool flat, worklog, divided;
	struct slice own, quote; /* the content from `start` to the quoted issue, and that */
};

#define RELAY_NAME "ASF GitHub Bot"

/* The opening is the start of the body, in the same place, so this serves for a part of either. */
static size_t offset_in_body(struct event *ev, struct slice part)
{
	return part.p ? (size_t)(part.p - event_opening(ev).p) : 0;
}

/* A page may have broken the link over lines. */
static struct slice join_link(struct event *ev, struct slice url)
{
	struct buf joined = { .arena = ev->arena };

	if (slice_find_byte(url, ' ') == url.n && slice_find_byte(url, '\n') == url.n)
		return url;
	while (url.n)
		buf_add(&joined, slice_take_word(&url));
	return buf_slice(&joined);
}

/* ".../browse/KELP-7?page=all" */
static struct slice key_in_link(struct slice url)
{
	struct slice key = slice_from(url, slice_find(url, S("/browse/")) + sizeof("browse/"));

	return slice_head(key, pattern_key_length(key));
}

/* A new issue's "Key: KELP-7 URL: LINK". Before 2012 only the underlined title stood above it. */
static bool find_new_issue(struct slice opening, struct match *m)
{
	for (size_t i = 0; (i += slice_find(slice_from(opening, i), S("Key:"))) < opening.n; i++)
		if (pattern_match("Key: %k URL: %w", slice_from(opening, i), m)) {
			m->hole[2] = slice_from(opening, i);
			return true;
		}
	return false;
}

static bool is_old_created(struct slice opening, struct match *m)
{
	struct slice above;

	if (slice_at(slice_ltrim(opening), 0) == '>' || !find_new_issue(opening, m))
		return false;
	above = slice_trim(slice_before(opening, m->hole[2]));
	above = text_chop_dashes(above);
	return slice_find_byte(slice_rtrim(above), '\n') >= slice_rtrim(above).n ||
	       !slice_has(above, S("\n\n"));
}

static struct slice whole_key(struct event *ev, struct slice key)
{
	return event_reaches_cut(ev, key) ? S("") : key;
}

static enum action choose_action(const struct jira_lead *lead, struct slice event)
{
	enum action named;

	if (lead->action && lead->action != ACTION_UPDATED && lead->action != ACTION_WORK_STARTED)
		return lead->action;
	named = jira_action(event);
	if (!lead->action)
		return !event.n && slice_has(lead->url, S("comment")) ? ACTION_COMMENTED : named;
	if (lead->action == ACTION_WORK_STARTED)
		return named == ACTION_WORK_STOPPED ? named : lead->action;
	if (!event.n && pattern_match("%_Comment: was deleted", lead->rest, NULL))
		return ACTION_COMMENT_DELETED;
	return named == ACTION_COMMENT_DELETED ? named : ACTION_UPDATED;
}

/* What a person wrote in a worklog, to the end of the text. */
static struct slice work_description(struct slice text)
{
	return slice_from(text,
			  slice_find(text, S("Work Description:")) + sizeof("Work Description"));
}

static void read_relay(struct event *ev, struct slice text)
{
	struct heading *h = &ev->heading;
	struct relay relay;

	if (h->action == ACTION_WORK_LOGGED)
		text = work_description(text);
	if (!relay_read(text, event_reaches_cut(ev, text), &relay))
		return;
	h->via = S(RELAY_NAME);
	h->actor = event_marked(ev, relay.user, event_reaches_cut(ev, relay.user));
	h->relayed = event_marked(ev, text_fold(ev->arena, relay.sentence), !relay.whole);
	h->relayed_number = relay.whole ? relay.number : S("");
	h->relays_news = relay.action != ACTION_COMMENTED;
}

/* Whether the body or the subject shows a notification, and the sender does not speak against it.
 */
static bool is_notification(struct event *ev, const struct jira_subject *subject, bool from_jira,
			    const struct jira_lead *lead)
{
	if (lead->url.n || lead->underlined)
		return true;
	if (lead->action)
		return from_jira || event_is_unsigned(ev) ||
		       pattern_match("%_Summary:", lead->rest, NULL);
	return subject->event.n && (from_jira || (subject->tagged && event_is_unsigned(ev)));
}

static bool read_heading(struct event *ev)
{
	struct jira_subject subject = subject_of_jira(ev->subject);
	struct slice sender = S(""), opening;
	bool named = jira_sender(ev->name, &sender);
	bool from_jira = named || slice_starts(ev->rec->column[COLUMN_ADDRESS], S("jira@"));
	struct heading *h = &ev->heading;
	struct jira_lead lead;
	struct notes *notes;
	struct match m;

	if (ev->flags.html ||
	    (!from_jira && !subject.key.n && ev->subject.n &&
	     (ev->layout == LAYOUT_MAIL || !event_is_unsigned(ev))) ||
	    (!named && subject.reply))
		return false;
	opening = event_opening(ev);
	lead = jira_read_lead(opening);
	if (!lead.url.n && !lead.action && is_old_created(opening, &m))
		lead = (struct jira_lead){ .action = ACTION_CREATED,
					   .key = m.hole[0],
					   .underlined = true,
					   .rest = m.hole[2] };
	if (!is_notification(ev, &subject, from_jira, &lead))
		return false;

	*h = (struct heading){ .action = choose_action(&lead, subject.event), .key = subject.key };
	if (!h->key.n)
		h->key = whole_key(ev, lead.key);
	if (!h->key.n)
		h->key = whole_key(ev, key_in_link(lead.url));
	if (h->action == ACTION_CREATED && !lead.url.n && find_new_issue(opening, &m))
		lead.url = m.hole[1];
	h->url = event_marked(ev, join_link(ev, lead.url), event_reaches_cut(ev, lead.url));
	if (!named && !from_jira)
		sender = ev->name;
	/* Work is started by the sender; its lead names the assignee. */
	if (slice_blank(lead.name) || (sender.n && h->action >= ACTION_WORK_STARTED))
		h->actor = sender;
	else
		h->actor =
			event_marked(ev, slice_trim(lead.name), event_reaches_cut(ev, lead.name));

	ev->notes = notes = arena_alloc(ev->arena, sizeof(*notes));
	*notes = (struct notes){
		.title = subject.title,
		.start = offset_in_body(ev, lead.rest),
		.flat = lead.flat || ev->layout == LAYOUT_FLAT,
		.worklog = h->action == ACTION_WORK_LOGGED ||
			   slice_ieq(subject.event, S("Issue Worklog Deleted")),
	};
	/* All that a cut lead leaves is the lead's own start. */
	if (!lead.action && !lead.underlined && event_reaches_cut(ev, lead.rest) &&
	    !slice_has(lead.rest, S(":")))
		notes->start = opening.n;
	notes->comment = notes->start;
	if (slice_eq(h->actor, S(RELAY_NAME)) &&
	    (h->action == ACTION_COMMENTED || h->action == ACTION_COMMENT_EDITED || notes->worklog))
		read_relay(ev, slice_from(opening, notes->start));
	return true;
}

/* Finds the quoted issue, which takes a pass over the whole body. */
static void divide(struct event *ev, struct notes *notes)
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
		struct slice line = slice_from(notes->own, slice_line_start(notes->own, quote));

		notes->flat |= !slice_blank(line);
	} else if (event_reaches_cut(ev, text) &&
		   (slice_chop(&notes->own, S(" >")) || slice_chop(&notes->own, S("\n>")))) {
		/* A last mark may begin the quoted issue, or be a part of the text. */
		notes->own = slice_rtrim(notes->own);
		ev->edge = notes->own.p + notes->own.n;
	}
}

#define TIME_TRACKING "Issue Time Tracking"

static void read_changes(struct event *ev)
{
	struct notes *notes = ev->notes;
	enum action action = ev->heading.action;
	bool comment = action == ACTION_COMMENTED || action == ACTION_COMMENT_EDITED;
	struct slice text = slice_from(event_opening(ev), notes->start), rest;

	if (action == ACTION_CREATED || action >= ACTION_WORK_STARTED ||
	    (comment && ev->layout != LAYOUT_MAIL))
		return;
	if (ev->layout != LAYOUT_MAIL || notes->flat || notes->worklog ||
	    (!comment && !jira_has_columns(text)) || !jira_read_columns(ev, text, false, &rest)) {
		ev->changes.count = 0;
		divide(ev, notes);
		rest = text = notes->own;
		if (notes->worklog) {
			text = slice_from(text, slice_rfind(text, S(TIME_TRACKING)) +
							sizeof(TIME_TRACKING));
			text = text_skip_dashes(slice_ltrim(text));
			slice_eat(&text, S("\n"));
		}
		if (!notes->flat && jira_has_columns(text))
			jira_read_columns(ev, text, true, &rest);
		else if (!comment &&
			 (ev->layout != LAYOUT_MAIL || notes->flat || action == ACTION_UPDATED))
			rest = jira_read_loose(ev, text, notes->flat, notes->title);
	}
	notes->comment = offset_in_body(ev, rest);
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

/* What the person wrote, among all that stands between the lead and the quoted issue. */
static struct slice own_words(struct event *ev, const struct notes *notes)
{
	struct slice text = slice_from(notes->own, notes->comment - notes->start);
	enum action action = ev->heading.action;

	if (notes->worklog) {
		struct match m;

		text = notes->own;
		if (pattern_match("Worklog Time Spent: %t%$",
				  slice_from(text, slice_find(text, S("Worklog Time Spent:"))),
				  &m) &&
		    !notes->flat)
			event_add_fact(ev, S("Worklog Time Spent"), m.hole[0],
				       event_reaches_cut(ev, m.hole[0]));
		text = work_description(slice_head(text, slice_rfind(text, S(TIME_TRACKING))));
		text = slice_head(text, slice_rfind(text, S("Work Description was:")));
		return action == ACTION_WORK_LOGGED ? slice_ltrim(text) : slice_head(text, 0);
	}
	if (action == ACTION_CREATED)
		text = jira_read_facts(ev, text, false);
	else if (action == ACTION_COMMENT_EDITED)
		text = slice_head(text, slice_find(text, S("was (Author:")));
	else if (action == ACTION_COMMENT_DELETED)
		text.n = 0;
	return without_visibility(notes->flat ? slice_ltrim(text) : text);
}

/* Where there is no subject: the quoted title, a new issue's Summary, or its underlined title. */
static struct slice title_in_body(struct event *ev, const struct notes *notes, struct slice quoted)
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
	struct notes *notes = ev->notes;
	struct slice text, fields, quoted;
	struct relay relay;

	divide(ev, notes);
	event_set_wording(ev, notes->own);
	text = own_words(ev, notes);
	if (ev->heading.via.n && relay_read(text, true, &relay))
		relay_set_text(ev, &relay, S(""));
	else
		event_set_text(ev, text);
	quoted = jira_quoted_title(ev, notes->quote, &fields);
	jira_read_facts(ev, fields, true);
	ev->details.title = notes->title.n ? notes->title : title_in_body(ev, notes, quoted);
}

const struct tracker jira_tracker = {
	.source = SOURCE_JIRA,
	.footer = MARK_JIRA,
	.read_heading = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
};
