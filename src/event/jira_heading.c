/* Whether a record is Jira's text mail, and who did what in it. */
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/jira.h"
#include "event/link.h"
#include "event/relay.h"
#include "event/subject.h"

#define RELAY_NAME "ASF GitHub Bot"

/* What a record tells before its body is looked at. */
struct cover {
	struct jira_subject subject;
	struct slice person;
	bool from_jira;
};

/* False where the sender or the subject speaks against a notification. */
static bool read_cover(struct event *ev, struct cover *cover)
{
	bool named = jira_sender(ev->name, &cover->person);

	cover->subject = subject_of_jira(ev->subject);
	cover->from_jira = named || slice_starts(ev->rec->column[COLUMN_ADDRESS], S("jira@"));
	if (!named)
		cover->person = cover->from_jira ? S("") : ev->name;
	if (cover->subject.reply && !named)
		return false;
	return cover->from_jira || cover->subject.key.n || !event_has_subject(ev);
}

/* A new issue's "Key: KELP-7 URL: LINK", as a lead whose rest starts there. */
static bool find_new_issue(struct slice opening, struct jira_lead *lead)
{
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(opening, i), S("Key:"))) < opening.n; i++) {
		if (pattern_match("Key: %k URL: %w", slice_from(opening, i), &m)) {
			*lead = (struct jira_lead){ .url = m.hole[1],
						    .key = m.hole[0],
						    .action = ACTION_CREATED,
						    .underlined = true,
						    .rest = slice_from(opening, i) };
			return true;
		}
	}
	return false;
}

/* Until 2012 a new issue had no lead, but only its underlined title, which can read like one. */
static struct jira_lead read_opening(struct slice opening, bool lines, struct slice key)
{
	struct jira_lead lead = jira_read_lead(opening, lines), fields;
	struct slice title;

	if (lead.url.n || slice_at(slice_ltrim(opening), 0) == '>' ||
	    !find_new_issue(opening, &fields))
		return lead;
	if (lead.action == ACTION_CREATED && (!key.n || slice_eq(lead.key, key))) {
		lead.url = fields.url;
		return lead;
	}
	title = slice_rtrim(text_chop_dashes(slice_trim(slice_before(opening, fields.rest))));
	return slice_has(title, S("\n\n")) ? lead : fields;
}

static bool is_notification(struct event *ev, const struct cover *cover,
			    const struct jira_lead *lead)
{
	if (lead->url.n || lead->underlined)
		return true;
	if (lead->action)
		return cover->from_jira || event_is_unsigned(ev) ||
		       pattern_match("%_Summary:", lead->rest, NULL);
	/* Release 2, whose mail is not read, named no person as the sender. */
	return cover->subject.event.n && ((cover->from_jira && cover->person.n) ||
					  (cover->subject.tagged && event_is_unsigned(ev)));
}

/* The lead tells, but for the events that it words as it does another. */
static enum action choose_action(const struct jira_lead *lead, struct slice event)
{
	switch (lead->action) {
	case ACTION_POSTED:
		return !event.n && slice_has(lead->url, S("comment")) ? ACTION_COMMENTED
								      : jira_action(event);
	case ACTION_WORK_STARTED:
		return jira_action(event) == ACTION_WORK_STOPPED ? ACTION_WORK_STOPPED
								 : lead->action;
	case ACTION_UPDATED:
		if (slice_iends(event, S("Comment Deleted")) ||
		    slice_starts(slice_ltrim(lead->rest), S("Comment: was deleted")))
			return ACTION_COMMENT_DELETED;
		return ACTION_UPDATED;
	default:
		return lead->action;
	}
}

/* The subject's key, else the lead's, else the one in ".../browse/KELP-7?page=all". */
static struct slice choose_key(struct event *ev, const struct cover *cover,
			       const struct jira_lead *lead)
{
	struct slice key = lead->key;

	if (cover->subject.key.n)
		return cover->subject.key;
	if (!key.n || event_reaches_cut(ev, key)) {
		key = slice_behind(lead->url, S("/browse/"));
		key.n = pattern_key_length(key);
	}
	return event_reaches_cut(ev, key) ? S("") : key;
}

/* Work is started by the sender; its lead names the assignee. */
static struct slice choose_actor(struct event *ev, const struct cover *cover,
				 const struct jira_lead *lead)
{
	if (slice_blank(lead->name) || (cover->person.n && jira_is_work_timer(lead->action)))
		return cover->person;
	return event_marked(ev, slice_trim(lead->name), event_reaches_cut(ev, lead->name));
}

/* A page may have broken the link over lines. */
static struct slice whole_link(struct event *ev, struct slice url)
{
	struct buf joined = { .arena = ev->arena };
	bool cut = event_reaches_cut(ev, url);

	if (ev->layout == LAYOUT_MAIL ||
	    (slice_find_byte(url, ' ') == url.n &&
	     (ev->layout == LAYOUT_FLAT || slice_find_byte(url, '\n') == url.n)))
		return event_marked(ev, url, cut);
	while (url.n)
		buf_add(&joined, slice_take_word(&url));
	return event_marked(ev, buf_slice(&joined), cut);
}

static void read_relay(struct event *ev, struct slice text)
{
	struct heading *h = &ev->heading;
	struct relay relay;

	if (h->action == ACTION_WORK_LOGGED)
		text = jira_work_description(text);
	else if (h->action != ACTION_COMMENTED && h->action != ACTION_COMMENT_EDITED)
		return;
	if (!relay_read(text, event_reaches_cut(ev, text), &relay))
		return;
	h->via = S(RELAY_NAME);
	h->actor = event_marked(ev, relay.user, event_reaches_cut(ev, relay.user));
	h->relayed = event_marked(ev, text_fold(ev->arena, relay.sentence), !relay.whole);
	h->relayed_number = relay.whole ? relay.number : S("");
	h->relayed_project = link_repository(relay.url);
	h->relays_news = relay.action != ACTION_COMMENTED;
}

bool jira_read_heading(struct event *ev)
{
	struct slice opening;
	struct jira_notes *notes;
	struct jira_lead lead;
	struct cover cover;

	if (ev->flags.html || !read_cover(ev, &cover))
		return false;
	opening = event_opening(ev);
	lead = read_opening(opening, ev->layout != LAYOUT_FLAT, cover.subject.key);
	if (!is_notification(ev, &cover, &lead))
		return false;
	ev->heading = (struct heading){
		.action = choose_action(&lead, cover.subject.event),
		.key = choose_key(ev, &cover, &lead),
		.actor = choose_actor(ev, &cover, &lead),
		.url = whole_link(ev, lead.url),
	};
	/* All that a cut lead leaves is the lead's own start. */
	if (!lead.action && !lead.underlined && event_reaches_cut(ev, lead.rest) &&
	    !slice_has(lead.rest, S(":")))
		lead.rest = slice_from(lead.rest, lead.rest.n);
	ev->notes = notes = arena_alloc(ev->arena, sizeof(*notes));
	*notes = (struct jira_notes){
		.title = cover.subject.title,
		.start = slice_before(opening, lead.rest).n,
		.flat = lead.flat || ev->layout == LAYOUT_FLAT,
		.worklog = ev->heading.action == ACTION_WORK_LOGGED ||
			   slice_ieq(cover.subject.event, S("Issue Worklog Deleted")),
	};
	if (slice_eq(ev->heading.actor, S(RELAY_NAME)))
		read_relay(ev, lead.rest);
	return true;
}
