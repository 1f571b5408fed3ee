/* Whether a record is Jira's text mail, and who did what in it. */
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "tracker/github/github.h"
#include "tracker/jira/jira.h"

#define RELAY_NAME "ASF GitHub Bot"

/* What a record tells before its body is looked at. */
struct envelope {
	struct jira_subject subject;
	struct slice person;
	bool from_jira;
};

/* False where the sender or the subject speaks against a notification. */
static bool read_envelope(const struct notice *n, struct envelope *envelope)
{
	bool named = jira_sender(n->name, &envelope->person);

	envelope->subject = jira_read_subject(n->subject);
	envelope->from_jira = named || slice_starts(n->address, S("jira@"));
	if (!named)
		envelope->person = envelope->from_jira ? S("") : n->name;
	if (envelope->subject.reply && !named)
		return false;
	return envelope->from_jira || envelope->subject.key.n || !notice_has_subject(n);
}

/* A new issue's "Key: KELP-7 URL: LINK", as a lead whose rest starts there. */
static bool find_new_issue(struct slice opening, struct jira_lead *lead)
{
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(opening, i), S("Key:"))) < opening.n; i++) {
		if (pattern_match("Key: %w URL: %w", slice_from(opening, i), &m) &&
		    jira_key_length(m.hole[0]) == m.hole[0].n) {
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

static bool is_notification(const struct notice *n, const struct envelope *envelope,
			    const struct jira_lead *lead)
{
	if (lead->url.n || lead->underlined)
		return true;
	if (lead->action)
		return envelope->from_jira || notice_is_unsigned(n) ||
		       pattern_match("%_Summary:", lead->rest, NULL);
	/* Release 2, whose mail is not read, named no person as the sender. */
	return envelope->subject.event.n && ((envelope->from_jira && envelope->person.n) ||
					     (envelope->subject.tagged && notice_is_unsigned(n)));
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
static struct slice choose_key(struct value opening, const struct envelope *envelope,
			       const struct jira_lead *lead)
{
	struct slice key = lead->key;

	if (envelope->subject.key.n)
		return envelope->subject.key;
	if (!key.n || value_part(opening, key).cut) {
		key = slice_behind(lead->url, S("/browse/"));
		key.n = jira_key_length(key);
	}
	return value_part(opening, key).cut ? S("") : key;
}

/* Work is started by the sender; its lead names the assignee. */
static struct person choose_actor(struct value opening, const struct envelope *envelope,
				  const struct jira_lead *lead)
{
	if (slice_blank(lead->name) || (envelope->person.n && jira_is_work_timer(lead->action)))
		return (struct person){ .name = envelope->person };
	return (struct person){ .name = slice_trim(lead->name),
				.cut = value_part(opening, lead->name).cut };
}

/* A page may have broken the link over lines. */
static struct value whole_link(const struct notice *n, struct value url)
{
	struct buf joined = { .arena = n->arena };

	if (n->layout == LAYOUT_MAIL ||
	    (slice_find_byte(url.text, ' ') == url.text.n &&
	     (n->layout == LAYOUT_FLAT || slice_find_byte(url.text, '\n') == url.text.n)))
		return url;
	while (url.text.n)
		buf_add(&joined, slice_take_word(&url.text));
	return (struct value){ buf_slice(&joined), url.cut };
}

/* A page may have wrapped the name. */
static bool is_relay(struct arena *arena, struct slice name)
{
	return slice_eq(name, S(RELAY_NAME)) ||
	       (slice_ends(name, S("Bot")) && slice_eq(text_fold(arena, name), S(RELAY_NAME)));
}

static void read_relay(struct event *ev, struct jira_notes *notes, struct value text)
{
	struct relay relay;

	if (ev->action == ACTION_WORK_LOGGED)
		text = jira_work_description(text);
	else if (ev->action != ACTION_COMMENTED && ev->action != ACTION_COMMENT_EDITED)
		return;
	if (!relay_read(text, text.cut, &relay))
		return;
	ev->via = S(RELAY_NAME);
	ev->actor = (struct person){ .login = relay.user.text, .cut = relay.user.cut };
	ev->phrase = value_fold(ev->arena, relay.sentence);
	ev->no_comment = relay.action != ACTION_COMMENTED;
	notes->relayed.project = github_repository(relay.url.text);
	notes->relayed.number = relay.sentence.cut ? S("") : relay.number;
}

bool jira_read_heading(struct notice *n)
{
	struct envelope envelope;
	struct jira_notes *notes;
	struct jira_lead lead;
	struct value opening;
	struct event *ev;

	if (n->flags.html || !read_envelope(n, &envelope))
		return false;
	opening = notice_opening(n);
	lead = read_opening(opening.text, n->layout != LAYOUT_FLAT, envelope.subject.key);
	if (!is_notification(n, &envelope, &lead))
		return false;
	ev = event_add(n, choose_action(&lead, envelope.subject.event),
		       choose_key(opening, &envelope, &lead));
	ev->actor = choose_actor(opening, &envelope, &lead);
	if (lead.moved_from.n && !value_part(opening, lead.moved_from).cut &&
	    !slice_eq(lead.moved_from, ev->key))
		ev->details.moved_from = lead.moved_from;
	ev->url = whole_link(n, value_part(opening, lead.url));
	/* All that a cut lead leaves is the lead's own start. */
	if (!lead.action && !lead.underlined && opening.cut && !slice_has(lead.rest, S(":")))
		lead.rest = slice_from(lead.rest, lead.rest.n);
	ev->notes = notes = arena_alloc(n->arena, sizeof(*notes));
	*notes = (struct jira_notes){
		.title = envelope.subject.title,
		.start = slice_before(opening.text, lead.rest).n,
		.flat = lead.flat || n->layout == LAYOUT_FLAT,
		.worklog = ev->action == ACTION_WORK_LOGGED ||
			   slice_ieq(envelope.subject.event, S("Issue Worklog Deleted")),
	};
	if (is_relay(n->arena, ev->actor.name))
		read_relay(ev, notes, value_from(opening, notes->start));
	return true;
}
