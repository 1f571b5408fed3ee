/* GitHub activity as the ASF's relays mail it: GitBox, and the relay before it. */
#include "base/pattern.h"
#include "base/text.h"
#include "event/link.h"
#include "event/relay.h"
#include "event/subject.h"
#include "event/tracker.h"

static const struct slice long_tag[] = { SLICE("GitHub") };
static const struct slice short_tags[] = { SLICE("PR"), SLICE("I"), SLICE("D"), SLICE("GH") };

/* A person can paste a notification too, so the sender or the subject must be the relay's. */
static bool is_from_relay(struct event *ev, const struct relay *relay)
{
	struct slice address = ev->rec->column[COLUMN_ADDRESS], rest;

	if (event_is_unsigned(ev) || slice_starts(address, S("git@")) ||
	    slice_starts(address, S("gi...@")) || slice_has(ev->name, S("GitBox")) ||
	    slice_has(ev->name, S("via GitHub")))
		return true;
	return !subject_is_reply(ev->subject) &&
	       (slice_eq(ev->name, relay->user) ||
		subject_after_tag(ev->subject, long_tag, COUNT(long_tag), &rest) ||
		subject_after_tag(ev->subject, short_tags, COUNT(short_tags), &rest));
}

/* "[GitHub] [kelp] bo closed issue #4: TITLE" repeats the lead. */
static bool read_subject_lead(const struct event *ev, struct relay *relay)
{
	struct slice rest, tag;

	if (subject_is_reply(ev->subject) ||
	    !subject_after_tag(ev->subject, long_tag, COUNT(long_tag), &rest))
		return false;
	subject_take_tag(&rest, &tag);
	return relay_read(rest, false, relay);
}

/* A discussion has its link below the text. */
static struct slice discussion_link(struct event *ev)
{
	struct slice content = slice_behind_last(event_content(ev), S("GitHub link:"));
	return slice_take_word(&content);
}

/* Where the link is cut, the sentence may still have the number. */
static struct slice key_of(struct event *ev, struct slice url, struct slice number)
{
	struct slice repository = link_repository(url);
	struct link link;

	if (link_of_github(url, &link) && (link.rest.n || !event_reaches_cut(ev, link.number)))
		number = link.number;
	return repository.n && number.n ? link_key(ev->arena, repository, number) : S("");
}

static bool read_heading(struct event *ev)
{
	struct slice opening = event_opening(ev);
	struct relay relay;
	struct slice url = { 0 };

	if (relay_read(opening, false, &relay)) {
		url = relay.form == RELAY_DISCUSSION ? discussion_link(ev) : relay.url;
		if (!url.n && !event_reaches_cut(ev, relay.rest))
			return false;
	} else if (ev->layout == LAYOUT_MAIL || !relay_read(opening, true, &relay) ||
		   !read_subject_lead(ev, &relay)) {
		return false;
	}
	if (!is_from_relay(ev, &relay))
		return false;
	ev->heading = (struct heading){
		.action = relay.action,
		.actor = relay.user,
		.key = key_of(ev, url, relay.number),
		.url = event_marked(ev, url, event_reaches_cut(ev, url)),
	};
	return true;
}

/* "TITLE [kelp]" or "TITLE (kelp)" */
static struct slice without_repository(struct slice title, struct slice key)
{
	struct slice name = link_project(key), rest = title;

	slice_take(&name, '/');
	if (!slice_chop(&rest, S("]")) && !slice_chop(&rest, S(")")))
		return title;
	if (name.n && slice_chop(&rest, name) &&
	    (slice_chop(&rest, S(" [")) || slice_chop(&rest, S(" ("))))
		return rest;
	return title;
}

/* A subject that a project chose freely may hold no title at all. */
static struct slice subject_title(struct event *ev, enum relay_form form)
{
	struct slice subject = text_fold(ev->arena, ev->subject), title;
	struct match m;

	if (subject_after_tag(subject, long_tag, COUNT(long_tag), &title)) {
		title = slice_from(title, slice_find(title, S(": ")) + 2);
		if (form == RELAY_EARLY && slice_chop(&title, S("...")))
			return event_marked(ev, title, true);
		return title;
	}
	if (subject_after_tag(subject, short_tags, COUNT(short_tags), &title))
		return without_repository(title, ev->heading.key);
	return pattern_match("%t#%d: ", subject, &m) ? m.rest : S("");
}

/* Flattened, a discussion's title runs into its text, and only the subject tells them apart. */
static struct relay read_content(struct event *ev)
{
	struct relay relay;

	relay_read(event_content(ev), true, &relay);
	if (relay.form == RELAY_DISCUSSION && !relay.rest.n) {
		relay.rest = relay.title;
		slice_eat(&relay.rest, subject_title(ev, relay.form));
		relay.rest = slice_ltrim(relay.rest);
		relay.title.n = 0;
	}
	return relay;
}

static void read_details(struct event *ev)
{
	struct relay relay = read_content(ev);
	struct slice title = subject_title(ev, relay.form), own = relay.title;
	struct link link;

	if (relay.form == RELAY_EARLY)
		own = relay_set_text(ev, &relay, ev->layout == LAYOUT_FLAT ? title : S(""));
	else
		relay_set_text(ev, &relay, title);
	if (own.n && own.p != title.p && !(event_reaches_cut(ev, own) && title.n))
		title = event_marked(ev, own, event_reaches_cut(ev, own));
	ev->details.title = title;
	ev->details.text_is_edit = relay.action == ACTION_UPDATED;
	if (link_of_github(ev->heading.url, &link))
		event_add_fact(ev, S("Issue Type"), link.type, false);
}

/* The early relay's last footer was a rule alone. */
static bool is_whole(struct event *ev)
{
	return pattern_match("%_GitHub user ", ev->content, NULL) &&
	       (slice_ends(ev->content, S("\n---")) || slice_ends(ev->content, S(" ---")));
}

static struct wording read_wording(struct event *ev)
{
	return event_wording_of(ev, read_content(ev).rest);
}

const struct tracker gitbox_tracker = {
	.source = SOURCE_GITHUB,
	.footer = &gitbox_marks,
	.read_heading = read_heading,
	.read_details = read_details,
	.read_wording = read_wording,
	.is_whole = is_whole,
};
