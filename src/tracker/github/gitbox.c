/* GitHub activity as the ASF's relays mail it: GitBox, and the relay before it. */
#include "base/pattern.h"
#include "base/text.h"
#include "event/subject.h"
#include "tracker/github/github.h"

/* The relay's tags: the one of its older subjects, and then those of the short ones. */
static const struct slice tags[] = { SLICE("GitHub"), SLICE("PR"), SLICE("I"), SLICE("D"),
				     SLICE("GH") };

/* A person can paste a notification too, so the sender or the subject must be the relay's. */
static bool is_from_relay(const struct notice *n, const struct relay *relay)
{
	struct slice rest;

	if (notice_is_unsigned(n) || slice_starts(n->address, S("git@")) ||
	    slice_starts(n->address, S("gi...@")) || slice_has(n->name, S("GitBox")) ||
	    slice_has(n->name, S("via GitHub")))
		return true;
	return !subject_is_reply(n->subject) &&
	       (slice_eq(n->name, relay->user.text) ||
		subject_after_tag(n->subject, tags, COUNT(tags), &rest));
}

/* What follows the relay's tag, if that is the long one. A title may start with one too. */
static bool after_long_tag(struct slice subject, struct slice *rest)
{
	return subject_after_tag(subject, tags, COUNT(tags), rest) &&
	       slice_iends(slice_rtrim(slice_before(subject, *rest)), S("[GitHub]"));
}

/* "[GitHub] [kelp] bo closed issue #4: TITLE" repeats the lead. */
static bool read_subject_lead(const struct notice *n, struct relay *relay)
{
	struct slice rest, tag;

	if (subject_is_reply(n->subject) || !after_long_tag(n->subject, &rest))
		return false;
	subject_take_tag(&rest, &tag);
	return relay_read(value_whole(rest), false, relay);
}

/* A discussion has its link below the text. */
static struct value discussion_link(struct value content)
{
	struct slice rest = slice_behind_last(content.text, S("GitHub link:"));

	return value_part(content, slice_take_word(&rest));
}

/* Where the link is cut, the sentence may still have the number. */
static struct slice key_of(struct arena *arena, struct value url, struct slice number)
{
	struct slice repository = github_repository(url.text);
	struct link link;

	if (github_read_link(url.text, &link) && (link.rest.n || !url.cut))
		number = link.number;
	return repository.n && number.n ? key_make(arena, repository, number) : S("");
}

static bool read_heading(struct notice *n)
{
	struct value url = { 0 };
	struct relay relay;
	struct event *ev;

	if (relay_read(notice_opening(n), false, &relay)) {
		url = relay.form == RELAY_DISCUSSION ? discussion_link(notice_content(n))
						     : relay.url;
		if (!url.text.n && !relay.rest.cut)
			return false;
	} else if (n->layout == LAYOUT_MAIL || !relay_read(notice_opening(n), true, &relay) ||
		   !read_subject_lead(n, &relay)) {
		return false;
	}
	if (!is_from_relay(n, &relay))
		return false;
	ev = event_add(n, relay.action, key_of(n->arena, url, relay.number));
	ev->actor.login = relay.user.text;
	ev->url = url;
	ev->no_comment = relay.action == ACTION_UPDATED;
	return true;
}

/* "TITLE [kelp]" or "TITLE (kelp)" */
static struct slice without_repository(struct slice title, struct slice key)
{
	struct slice name = slice_behind_last(key_project(key), S("/")), rest = title;

	if (!slice_chop(&rest, S("]")) && !slice_chop(&rest, S(")")))
		return title;
	if (name.n && slice_chop(&rest, name) &&
	    (slice_chop(&rest, S(" [")) || slice_chop(&rest, S(" ("))))
		return rest;
	return title;
}

/* A subject that a project chose freely may hold no title at all. */
static struct value subject_title(const struct event *ev, enum relay_form form)
{
	struct slice subject = text_fold(ev->arena, ev->notice->subject), title;
	struct match m;

	if (after_long_tag(subject, &title)) {
		title = slice_behind(title, S(": "));
		if (form == RELAY_EARLY && slice_chop(&title, S("...")))
			title = value_with_ellipsis(ev->arena, title);
		return value_whole(title);
	}
	if (subject_after_tag(subject, tags, COUNT(tags), &title))
		return value_whole(without_repository(title, ev->key));
	return value_whole(pattern_match("%t#%d: ", subject, &m) ? m.rest : S(""));
}

/* Flattened, a discussion's title runs into its text, and only the subject tells them apart. */
static struct relay read_content(struct event *ev)
{
	struct relay relay;

	relay_read(notice_content(ev->notice), true, &relay);
	if (relay.form == RELAY_DISCUSSION && !relay.rest.text.n) {
		relay.rest = relay.title;
		slice_eat(&relay.rest.text, subject_title(ev, relay.form).text);
		relay.rest.text = slice_ltrim(relay.rest.text);
		relay.title.text.n = 0;
	}
	return relay;
}

static void read_details(struct event *ev)
{
	struct relay relay = read_content(ev);
	struct value title = subject_title(ev, relay.form);
	struct value own =
		relay_set_text(ev, &relay, ev->notice->layout == LAYOUT_FLAT ? title.text : S(""));

	if (relay.form != RELAY_EARLY)
		own = relay.title;
	ev->details.title = own.text.n && !(own.cut && title.text.n) ? own : title;
	github_add_type(ev, ev->url.text);
}

/* The early relay's last footer was a rule alone. */
static bool is_whole(const struct notice *n, struct slice body)
{
	(void)n;
	return pattern_match("%_GitHub user ", body, NULL) &&
	       (slice_ends(body, S("\n---")) || slice_ends(body, S(" ---")));
}

static struct value read_wording(struct event *ev)
{
	return read_content(ev).rest;
}

const struct reader github_relay_reader = {
	.read = read_heading,
	.read_details = read_details,
	.read_wording = read_wording,
	.marks = &gitbox_marks,
	.is_whole = is_whole,
};
