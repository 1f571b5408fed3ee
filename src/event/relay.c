#include "event/relay.h"
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/tracker.h"

enum { LONGEST_LOGIN = 64, LONGEST_TITLE = 1200 };

static const struct verb {
	const char *pattern;
	enum relay_form form;
	enum action action;
	bool on_diff;
} verbs[] = {
	/* A noun and a number follow these. */
	{ "commented on ", RELAY_GITBOX, ACTION_COMMENTED, false },
	{ "commented on a change in ", RELAY_GITBOX, ACTION_COMMENTED, true },
	{ "commented on code in ", RELAY_GITBOX, ACTION_COMMENTED, true },
	{ "commented on a diff in ", RELAY_GITBOX, ACTION_COMMENTED, true },
	{ "opened a new ", RELAY_GITBOX, ACTION_CREATED, false },
	{ "closed ", RELAY_GITBOX, ACTION_CLOSED, false },
	{ "merged ", RELAY_GITBOX, ACTION_MERGED, false },
	{ "reopened ", RELAY_GITBOX, ACTION_REOPENED, false },
	{ "edited a comment on ", RELAY_GITBOX, ACTION_COMMENT_EDITED, false },
	{ "removed a comment on ", RELAY_GITBOX, ACTION_COMMENT_DELETED, false },

	{ "commented on the issue:", RELAY_EARLY, ACTION_COMMENTED, false },
	{ "commented on the pull request:", RELAY_EARLY, ACTION_COMMENTED, false },
	{ "commented on a diff in the pull request:", RELAY_EARLY, ACTION_COMMENTED, true },
	{ "opened a pull request:", RELAY_EARLY, ACTION_CREATED, false },
	{ "reopened a pull request:", RELAY_EARLY, ACTION_REOPENED, false },
	{ "closed the pull request at:", RELAY_EARLY, ACTION_CLOSED, false },

	{ "created a discussion:", RELAY_DISCUSSION, ACTION_CREATED, false },
	{ "edited a discussion:", RELAY_DISCUSSION, ACTION_UPDATED, false },
	{ "closed a discussion:", RELAY_DISCUSSION, ACTION_CLOSED, false },
	{ "reopened a discussion:", RELAY_DISCUSSION, ACTION_REOPENED, false },
	{ "added a comment to the discussion:", RELAY_DISCUSSION, ACTION_COMMENTED, false },
	{ "edited a comment on the discussion:", RELAY_DISCUSSION, ACTION_COMMENT_EDITED, false },
	{ "deleted a comment on the discussion:", RELAY_DISCUSSION, ACTION_COMMENT_DELETED, false },
	/* The relay says this of any comment on a discussion that is closed. */
	{ "closed the discussion with a comment:", RELAY_DISCUSSION, ACTION_COMMENTED, false },
};

static bool take(const char *pattern, struct slice *text, bool cut, struct match *m)
{
	if (!(cut ? pattern_match_cut(pattern, *text, m) : pattern_match(pattern, *text, m)))
		return false;
	*text = m->rest;
	return true;
}

/* "pull request, #12:" */
static bool take_object(struct slice *text, bool cut, struct relay *relay)
{
	static const char *const nouns[] = { "issue", "pull request", "PR" };
	struct match m;

	for (size_t i = 0; i < COUNT(nouns); i++) {
		struct slice rest = *text;

		if (!take(nouns[i], &rest, cut, &m))
			continue;
		slice_eat(&rest, S(","));
		if (take(" #%d:", &rest, cut, &m)) {
			relay->number = m.hole[0];
			*text = rest;
			return true;
		}
	}
	return false;
}

static bool take_sentence(struct slice *text, bool cut, bool long_form, struct relay *relay)
{
	for (const struct verb *verb = verbs; verb < verbs + COUNT(verbs); verb++) {
		struct slice rest = *text;
		struct match m;

		if (long_form == (verb->form == RELAY_GITBOX) ||
		    (rest.n && rest.p[0] != verb->pattern[0]) ||
		    !take(verb->pattern, &rest, cut, &m) ||
		    (!long_form && !take_object(&rest, cut, relay)))
			continue;
		relay->form = verb->form;
		relay->action = verb->action;
		relay->on_diff = verb->on_diff;
		relay->sentence = slice_head(*text, text->n - rest.n);
		relay->whole = slice_chop(&relay->sentence, S(":"));
		*text = rest;
		return true;
	}
	return false;
}

/* The title, if there is one, and "URL: LINK". */
static void take_title_and_link(struct slice *text, struct relay *relay)
{
	struct slice reach = slice_head(*text, LONGEST_TITLE);

	for (size_t i = 0; (i += slice_find(slice_from(reach, i), S("URL:"))) < reach.n; i++) {
		struct slice link = slice_from(*text, i + 4);
		struct slice url = slice_take_word(&link);

		if (is_space(slice_at(reach, i - 1)) &&
		    slice_starts(S("http"), slice_head(url, 4))) {
			relay->title = slice_trim(slice_head(reach, i));
			relay->url = url;
			*text = link;
			return;
		}
	}
	relay->title = slice_trim(slice_take_line(text));
}

bool relay_read(struct slice text, bool cut, struct relay *relay)
{
	struct match m;
	bool long_form;

	*relay = (struct relay){ 0 };
	text = slice_ltrim(text);
	long_form = take("GitHub user ", &text, cut, &m);
	relay->user = slice_take_word(&text);
	text = slice_ltrim(text);
	if (relay->user.n > LONGEST_LOGIN || !take_sentence(&text, cut, long_form, relay))
		return false;
	if (relay->form == RELAY_GITBOX)
		take_title_and_link(&text, relay);
	else if (relay->form == RELAY_DISCUSSION)
		relay->title = slice_trim(slice_take_line(&text));
	else if (pattern_match_cut("%_http", text, NULL))
		relay->url = slice_take_word(&text);
	relay->rest = text;
	return true;
}

/* Adds the lines without the relay's indent, as a paragraph of their own. */
static void add_unindented(struct buf *out, struct slice text, size_t indent)
{
	text = text_trim_lines(text);
	if (out->n && text.n)
		buf_add(out, S("\n\n"));
	while (text.n) {
		struct slice line = slice_take_line(&text);

		buf_add(out, slice_from(line, slice_run(slice_head(line, indent), is_blank)));
		if (text.n)
			buf_add_byte(out, '\n');
	}
}

/* The offset of one of the relay's own markers. In mail it has at most one space before it,
 * while a person's text has three. */
static size_t find_marker(const struct event *ev, struct slice text, struct slice marker)
{
	for (size_t i = 0; (i += slice_find(slice_from(text, i), marker)) < text.n; i += marker.n) {
		struct slice before = slice_head(text, i);

		slice_chop(&before, S(" "));
		if (ev->layout != LAYOUT_MAIL || slice_last(before) == '\n')
			return i;
	}
	return text.n;
}

/* Each comment of a review stands under its piece of the diff. Gives the last one. */
static struct slice add_review(const struct event *ev, struct buf *out, struct slice text)
{
	struct slice comment = { 0 };

	while ((text = slice_from(text, find_marker(ev, text, S("Review ")))).n) {
		text = slice_from(text, sizeof("Review"));
		if (!slice_ieat(&text, S("comment:")))
			continue;
		comment = slice_head(text, find_marker(ev, text, S("##########")));
		text = slice_from(text, comment.n);
		add_unindented(out, slice_ltrim(comment), 3);
	}
	return comment;
}

static struct slice before(struct slice text, struct slice marker)
{
	return slice_head(text, slice_find(text, marker));
}

/* An early opening has its title, its description, and how to merge it. */
static struct slice take_repeated_title(struct slice *text, struct slice title)
{
	*text = slice_ltrim(
		before(*text, S("You can merge this pull request into a Git repository")));
	if (slice_find_byte(*text, '\n') < text->n || !title.n)
		return slice_take_line(text);
	slice_eat(text, title);
	return title;
}

struct slice relay_set_text(struct event *ev, const struct relay *relay, struct slice title)
{
	struct slice text = slice_head(relay->rest, mark_footer(MARK_GITBOX, relay->rest));
	struct buf out = { .arena = ev->arena };
	bool opening = relay->action == ACTION_CREATED || relay->action == ACTION_REOPENED;

	if (relay->form == RELAY_DISCUSSION) {
		text = slice_head(text, slice_rfind(text, S("GitHub link:")));
		add_unindented(&out, text, 0);
	} else if (relay->form == RELAY_EARLY) {
		struct slice ruled = slice_rtrim(text);

		if (slice_chop(&ruled, S("\n---")) ||
		    (ev->layout == LAYOUT_FLAT && slice_chop(&ruled, S(" ---"))))
			text = ruled;
		if (opening)
			title = take_repeated_title(&text, title);
		else if (relay->on_diff)
			text = slice_from(text, slice_find(text, S("End diff --")) +
							sizeof("End diff --"));
		add_unindented(&out, text, 4);
	} else if (relay->on_diff) {
		text = add_review(ev, &out, text);
	} else {
		if (relay->action == ACTION_CLOSED || relay->action == ACTION_MERGED)
			text = before(
				before(text, S("This is a PR merged from a forked repository")),
				S("As this is a foreign pull request"));
		add_unindented(&out, text, 3);
	}
	ev->details.text = event_marked(ev, buf_slice(&out), event_reaches_cut(ev, text));
	return title;
}
