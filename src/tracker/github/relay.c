#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "tracker/github/github.h"

enum { LONGEST_LOGIN = 64, LONGEST_TITLE = 1200, MOST_JIRA_LINE_ENDS = 3 };

static const struct verb {
	struct slice words;
	enum relay_form form;
	enum action action;
	bool on_diff;
} verbs[] = {
	/* A noun and a number follow these. */
	{ SLICE("commented on "), RELAY_GITBOX, ACTION_COMMENTED, false },
	{ SLICE("commented on a change in "), RELAY_GITBOX, ACTION_COMMENTED, true },
	{ SLICE("commented on code in "), RELAY_GITBOX, ACTION_COMMENTED, true },
	{ SLICE("commented on a diff in "), RELAY_GITBOX, ACTION_COMMENTED, true },
	{ SLICE("opened a new "), RELAY_GITBOX, ACTION_CREATED, false },
	{ SLICE("closed "), RELAY_GITBOX, ACTION_CLOSED, false },
	{ SLICE("merged "), RELAY_GITBOX, ACTION_MERGED, false },
	{ SLICE("reopened "), RELAY_GITBOX, ACTION_REOPENED, false },
	{ SLICE("edited a comment on "), RELAY_GITBOX, ACTION_COMMENT_EDITED, false },
	{ SLICE("removed a comment on "), RELAY_GITBOX, ACTION_COMMENT_DELETED, false },

	{ SLICE("commented on the issue:"), RELAY_EARLY, ACTION_COMMENTED, false },
	{ SLICE("commented on the pull request:"), RELAY_EARLY, ACTION_COMMENTED, false },
	{ SLICE("commented on a diff in the pull request:"), RELAY_EARLY, ACTION_COMMENTED, true },
	{ SLICE("opened a pull request:"), RELAY_EARLY, ACTION_CREATED, false },
	{ SLICE("reopened a pull request:"), RELAY_EARLY, ACTION_REOPENED, false },
	{ SLICE("closed the pull request at:"), RELAY_EARLY, ACTION_CLOSED, false },

	{ SLICE("created a discussion:"), RELAY_DISCUSSION, ACTION_CREATED, false },
	{ SLICE("edited a discussion:"), RELAY_DISCUSSION, ACTION_UPDATED, false },
	{ SLICE("closed a discussion:"), RELAY_DISCUSSION, ACTION_CLOSED, false },
	{ SLICE("reopened a discussion:"), RELAY_DISCUSSION, ACTION_REOPENED, false },
	{ SLICE("added a comment to the discussion:"), RELAY_DISCUSSION, ACTION_COMMENTED, false },
	{ SLICE("edited a comment on the discussion:"), RELAY_DISCUSSION, ACTION_COMMENT_EDITED,
	  false },
	{ SLICE("deleted a comment on the discussion:"), RELAY_DISCUSSION, ACTION_COMMENT_DELETED,
	  false },
	/* The relay says this of any comment on a discussion that is closed. */
	{ SLICE("closed the discussion with a comment:"), RELAY_DISCUSSION, ACTION_COMMENTED,
	  false },
};

/* As a rule the words are there letter for letter. Else they may be wrapped, in another letter
 * case, or with `cut` end early. */
static inline bool take_words(struct slice words, struct slice *text, bool cut)
{
	struct match m;

	if (text->n && to_lower(text->p[0]) != to_lower(words.p[0]))
		return false;
	if (slice_eat(text, words)) {
		*text = slice_last(words) == ' ' ? slice_ltrim(*text) : *text;
		return true;
	}
	if (cut && slice_starts(words, *text)) {
		*text = slice_from(*text, text->n);
		return true;
	}
	if (!(cut ? pattern_match_cut : pattern_match)(words.p, *text, &m))
		return false;
	*text = m.rest;
	return true;
}

/* "pull request, #12:" */
static bool take_object(struct slice *text, bool cut, struct relay *relay)
{
	static const struct slice nouns[] = { SLICE("issue"), SLICE("pull request"), SLICE("PR") };

	for (size_t i = 0; i < COUNT(nouns); i++) {
		struct slice rest = *text, number;

		if (!take_words(nouns[i], &rest, cut))
			continue;
		slice_eat(&rest, S(","));
		if (rest.n && !is_space(rest.p[0]))
			return false;
		rest = slice_ltrim(rest);
		if (!take_words(S("#"), &rest, cut))
			return false;
		number = slice_head(rest, slice_run(rest, is_digit));
		rest = slice_from(rest, number.n);
		if ((!number.n && rest.n) || !take_words(S(":"), &rest, cut))
			return false;
		relay->number = number;
		*text = rest;
		return true;
	}
	return false;
}

static bool take_sentence(struct slice *text, bool cut, bool long_form, struct relay *relay)
{
	for (const struct verb *verb = verbs; verb < verbs + COUNT(verbs); verb++) {
		struct slice rest = *text;

		if (long_form == (verb->form == RELAY_GITBOX) ||
		    !take_words(verb->words, &rest, cut) ||
		    (!long_form && !take_object(&rest, cut, relay)))
			continue;
		relay->form = verb->form;
		relay->action = verb->action;
		relay->on_diff = verb->on_diff;
		relay->sentence.text = slice_head(*text, text->n - rest.n);
		relay->sentence.cut = !slice_chop(&relay->sentence.text, S(":"));
		*text = rest;
		return true;
	}
	return false;
}

/* A title can hold "URL:" too. The relay's own starts a line, or leads to the issue that the
 * sentence names, or is cut. */
static bool is_own_link(struct slice before, struct slice url, struct slice after,
			struct slice number)
{
	struct link link;

	if (!is_space(slice_last(before)) || !slice_starts(S("http"), slice_head(url, 4)))
		return false;
	return text_starts_line(before, before.n) || !after.n ||
	       (github_read_link(url, &link) && slice_eq(link.number, number));
}

/* The title, if there is one, and "URL: LINK". */
static void take_title_and_link(struct slice *text, struct relay *relay)
{
	struct slice reach = slice_head(*text, LONGEST_TITLE);

	for (size_t i = 0; (i += slice_find(slice_from(reach, i), S("URL:"))) < reach.n; i++) {
		struct slice link = slice_from(*text, i + 4);
		struct slice url = slice_take_word(&link);

		if (is_own_link(slice_head(reach, i), url, link, relay->number)) {
			relay->title.text = slice_trim(slice_head(reach, i));
			relay->url.text = url;
			*text = link;
			return;
		}
	}
	relay->title.text = slice_trim(slice_take_line(text));
}

bool relay_read(struct value all, bool partly, struct relay *relay)
{
	struct slice text = slice_ltrim(all.text);
	bool long_form;

	*relay = (struct relay){ 0 };
	long_form = take_words(S("GitHub user "), &text, partly);
	relay->user = value_part(all, slice_take_word(&text));
	text = slice_ltrim(text);
	if (relay->user.text.n > LONGEST_LOGIN || !take_sentence(&text, partly, long_form, relay))
		return false;
	if (relay->form == RELAY_GITBOX)
		take_title_and_link(&text, relay);
	else if (relay->form == RELAY_DISCUSSION)
		relay->title.text = slice_trim(slice_take_line(&text));
	else if (pattern_match_cut("%_http", text, NULL))
		relay->url.text = slice_take_word(&text);
	/* In a worklog, a comment on a diff is worded like any other. */
	relay->on_diff |= relay->form == RELAY_GITBOX &&
			  slice_starts(slice_ltrim(text), S("##########")) &&
			  slice_has(relay->url.text, S("#discussion_r"));
	relay->title = value_part(all, relay->title.text);
	relay->url = value_part(all, relay->url.text);
	relay->rest = value_part(all, text);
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
		if (ev->notice->layout != LAYOUT_MAIL || slice_last(before) == '\n')
			return i;
	}
	return text.n;
}

/* Each comment of a review stands under its piece of the diff. Gives the last one. */
static struct slice add_review(const struct event *ev, struct buf *out, struct slice text)
{
	struct slice comment = { 0 };

	while ((text = slice_from(text, find_marker(ev, text, S("Review ")))).n) {
		text = slice_from(text, S("Review ").n);
		if (!slice_ieat(&text, S("comment:")) ||
		    (ev->notice->layout == LAYOUT_MAIL && !slice_blank(slice_first_line(text))))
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
	return S("");
}

struct value relay_set_text(struct event *ev, const struct relay *relay, struct slice title)
{
	struct slice text = relay->rest.text, found = S("");
	struct buf out = { .arena = ev->arena };
	bool opening = relay->action == ACTION_CREATED || relay->action == ACTION_REOPENED;

	if (relay->form == RELAY_DISCUSSION) {
		text = slice_head(text, slice_rfind(text, S("GitHub link:")));
		add_unindented(&out, text, 0);
	} else if (relay->form == RELAY_EARLY) {
		struct slice ruled = slice_rtrim(text);

		if (slice_chop(&ruled, S("\n---")) ||
		    (ev->notice->layout == LAYOUT_FLAT && slice_chop(&ruled, S(" ---"))))
			text = ruled;
		if (opening)
			found = take_repeated_title(&text, title);
		else if (relay->on_diff)
			text = slice_behind(text, S("End diff --"));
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
	ev->details.text = (struct value){ buf_slice(&out), value_part(relay->rest, text).cut };
	ev->details.markdown = true;
	return value_part(relay->rest, found);
}

/* Since 2022 the relay drops all from the first "-- " on, which is meant to be its footer. Three
 * line ends stand above that, and Jira adds up to three. Since archives drop empty lines too, the
 * last byte must also be one that can stand before such dashes. */
static bool is_cut_at_dashes(const struct event *ev, const struct relay *relay)
{
	struct slice text = relay->rest.text;

	while (slice_chop(&text, S("\n")))
		continue;
	return ev->notice->layout == LAYOUT_MAIL && relay->form == RELAY_GITBOX &&
	       !slice_blank(text) && relay->rest.text.n - text.n <= MOST_JIRA_LINE_ENDS &&
	       !slice_has(text, S("-- ")) &&
	       (strchr(" -|", slice_last(text)) || slice_ends(text, S("<!")) ||
		slice_ends(text, S("|:")));
}

void relay_set_posted_text(struct event *ev, const struct relay *relay)
{
	struct relay above_footer = *relay;

	above_footer.rest =
		value_head(relay->rest, footer_find(gitbox_marks.footers, relay->rest.text));
	if (above_footer.rest.text.n == relay->rest.text.n)
		above_footer.rest.cut |= is_cut_at_dashes(ev, relay);
	relay_set_text(ev, &above_footer, S(""));
}
