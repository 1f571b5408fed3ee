/* Gitea and Forgejo. Their text is made from HTML: bold words stand between asterisks, and a link
 * follows its words in brackets. */
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "tracker/common.h"
#include "tracker/forge.h"

enum { LONGEST_TAG = 200 };

static const struct label labels[] = {
	FORGE_LABELS,
	{ LABEL("Assignee"), .role = ROLE_ASSIGNEE },
};

/* What stands below a lead. */
enum below { BELOW_NOTHING, BELOW_TEXT, BELOW_REVIEW, BELOW_DISMISSAL, BELOW_COMMITS, BELOW_QUOTE };

struct form {
	struct slice step;   /* that follows the number in the Message-ID */
	const char *pattern; /* that follows the login; a number in its first hole is the issue's */
	enum action action;
	enum below below;
	enum verdict verdict;
	bool of_pull, has_number;
};

/* clang-format off */
#define COMMENT .step = SLICE("comment")
static const struct form forms[] = {
	{ SLICE(""), " created #%d.%$", ACTION_CREATED, .has_number = true },
	{ SLICE("close"), " closed #%d", ACTION_CLOSED, .has_number = true },
	{ SLICE("reopen"), " reopened #%d.%$", ACTION_REOPENED, .has_number = true },
	{ SLICE("merge"), " merged #%d into %w%$", ACTION_MERGED, .has_number = true },
	{ SLICE("ready"), " marked this pull request ready for review.", ACTION_UPDATED,
	  BELOW_QUOTE, .of_pull = true },
	{ COMMENT, " approved this pull request.", ACTION_REVIEWED, BELOW_REVIEW,
	  VERDICT_APPROVED, .of_pull = true },
	{ COMMENT, " requested changes on this pull request.", ACTION_REVIEWED, BELOW_REVIEW,
	  VERDICT_CHANGES_REQUESTED, .of_pull = true },
	{ COMMENT, " commented on this pull request.", ACTION_REVIEWED, BELOW_REVIEW,
	  .of_pull = true },
	{ COMMENT, " dismissed last review from %w for this pull request.", ACTION_UPDATED,
	  BELOW_DISMISSAL, .of_pull = true },
	{ COMMENT, " pushed %d commit%t", ACTION_UPDATED, BELOW_COMMITS, .of_pull = true },
	{ COMMENT, " force-pushed the %w from", ACTION_UPDATED, BELOW_COMMITS, .of_pull = true },
};

/* Those that have no such lead. */
static const struct form opening = { .action = ACTION_CREATED, .below = BELOW_TEXT },
	comment = { .action = ACTION_COMMENTED, .below = BELOW_TEXT },
	request = { .action = ACTION_UPDATED, .verdict = VERDICT_REQUESTED },
	assignment = { .action = ACTION_UPDATED },
	unread = { .action = ACTION_UPDATED };
/* clang-format on */

struct notes {
	struct link link;
	struct slice step, login;
	bool pull, foreign; /* in another language than English */
	const struct form *form;
	struct value lead, rest; /* from the lead on, and what follows it */
};

static bool read_link(struct slice text, struct link *link)
{
	static const struct forge_page pages[] = {
		{ SLICE("/issues/"), '#', .common = true },
		{ SLICE("/pulls/"), .mark = '#' },
		{ .mark = 0 },
	};

	return forge_read_link(text, pages, link);
}

static size_t find_footer(struct slice body)
{
	size_t end = forge_find_footer(&gitea_marks, S("( "), body);

	/* In HTML, the words have no link behind them. */
	return end < body.n
		       ? end
		       : footer_find(FOOTERS({ S("---"), PATTERNS("\nView it on "), false }), body);
}

static bool is_login_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '_' || c == '.';
}

/* Takes "*@ada*", which a force push has without the at sign. Anyone can type that in a block of
 * code, so it must be the sender's login, where that is known. */
static bool take_login(const struct notice *n, const struct notes *notes, struct slice *text,
		       struct slice *login)
{
	struct slice bold = n->flags.html ? S("") : S("*");

	*text = slice_ltrim(*text);
	if (!slice_eat(text, bold))
		return false;
	slice_eat(text, S("@"));
	*login = slice_head(*text, slice_run(*text, is_login_byte));
	*text = slice_from(*text, login->n);
	return login->n && slice_eat(text, bold) &&
	       (!notes->login.n || slice_eq(*login, notes->login));
}

/* "*@ada* mentioned you:" is for one recipient alone. */
static struct value without_mention(struct notice *n, struct notes *notes, struct value text)
{
	struct slice rest = text.text, login;
	struct match m;

	if (!take_login(n, notes, &rest, &login) ||
	    !pattern_match(notes->foreign ? "%t:%$" : " mentioned you:", rest, &m))
		return text;
	notes->login = login;
	return value_part(text, m.rest);
}

/* Where the Message-ID names no step, the lead may: a page has no id, and older releases gave a
 * closing that of the opening. */
static bool fits(const struct notice *n, const struct form *form, const struct notes *notes,
		 struct slice text, struct match *m)
{
	bool any_step = !notes->step.n && !slice_eq(form->step, S("comment"));

	if ((!any_step && !slice_eq(form->step, notes->step)) || (form->of_pull && !notes->pull) ||
	    !pattern_match(form->pattern, text, m))
		return false;
	if (form->below == BELOW_COMMITS)
		return notes->lead.cut || n->flags.html || slice_has(text, S("/commit/"));
	return !form->has_number || (slice_eq(m->hole[0], notes->link.number) &&
				     slice_blank(slice_behind(m->rest, S("\n"))));
}

/* These go only to the person concerned. */
static const struct form *personal_form(struct notes *notes, struct slice text)
{
	struct match m;

	if (pattern_match_any(PATTERNS("%_Requested to review #%d%_( http%w ).%$",
				       "%_Requested to review #%d.%$"),
			      text, &m) &&
	    notes->pull && slice_eq(m.hole[0], notes->link.number) && slice_blank(m.rest))
		return &request;
	if (!pattern_match("%_@%w assigned you to %t#%d", text, &m) ||
	    !slice_eq(m.hole[2], notes->link.number) ||
	    (notes->login.n && !slice_eq(m.hole[0], notes->login)))
		return NULL;
	notes->login = m.hole[0];
	return &assignment;
}

static const struct form *find_form(struct notice *n, struct notes *notes)
{
	struct slice rest = notes->lead.text, login;
	bool has_login = take_login(n, notes, &rest, &login);
	const struct form *form;
	struct match m;

	notes->rest = notes->lead;
	for (form = forms; has_login && form < forms + COUNT(forms); form++) {
		if (fits(n, form, notes, rest, &m)) {
			notes->login = login;
			notes->rest = value_part(notes->lead, m.rest);
			return form;
		}
	}
	if (has_login && notes->foreign)
		notes->rest = value_whole(S(""));
	if (slice_eq(notes->step, S("comment"))) {
		form = personal_form(notes, notes->lead.text);
		return form ? form : has_login && notes->foreign ? &unread : &comment;
	}
	if (!notes->step.n)
		return has_login && notes->foreign && !notice_id(n).n ? &unread : &opening;
	notes->rest = value_whole(S(""));
	for (form = forms; form < forms + COUNT(forms); form++)
		if (slice_eq(form->step, notes->step))
			return form;
	return &unread;
}

/* "<acme/kelp/pulls/12/comment/902@git.example.org>" */
static bool read_id(const struct notice *n, struct notes *notes, struct slice *host)
{
	struct slice noun;

	if (!forge_read_id(n, &notes->link, &noun, host) || slice_ieq(*host, S("github.com")))
		return false;
	notes->pull = slice_eq(noun, S("pulls"));
	slice_eat(&notes->link.rest, S("/"));
	notes->step = slice_take(&notes->link.rest, '/');
	return notes->pull || slice_eq(noun, S("issues"));
}

/* "[acme/kelp] TITLE (#12)" gives all behind the tag. A site may put any words in front. */
static bool after_tag(struct slice subject, struct slice *rest)
{
	for (*rest = subject; (*rest = slice_behind(*rest, S("["))).n;) {
		struct slice tag = slice_head(*rest, LONGEST_TAG);
		size_t owner = slice_run(tag, is_login_byte);
		size_t end = owner + 1 + slice_run(slice_from(tag, owner + 1), is_login_byte);

		if (slice_at(tag, owner) == '/' && slice_at(tag, end) == ']') {
			*rest = slice_from(*rest, end + 1);
			return true;
		}
	}
	return false;
}

/* Without an id of Gitea's, the subject makes it worth a look. */
static bool may_be_notification(struct notice *n, struct link *link)
{
	struct slice subject = n->subject, id;

	if (!forge_chop_number(&subject, link) || link->mark != '#' ||
	    !after_tag(subject, &subject))
		return false;
	id = notice_id(n);
	return notice_header(n, S("X-Gitea-Issue-Link")).n ||
	       ((!id.n || forge_is_sender(n)) && !forge_is_passed_on(n));
}

static bool is_link_to(struct value url, struct slice number, struct link *link)
{
	return read_link(url.text, link) && slice_eq(link->number, number) &&
	       (link->rest.n || !url.cut);
}

/* The id lacks the path under which a site may run, so a link is better. */
static bool read_place(struct notice *n, struct notes *notes, struct slice host, struct value *url)
{
	struct link link;

	*url = forge_footer_link(n, S("View it on "));
	if (!is_link_to(*url, notes->link.number, &link))
		*url = value_whole(notice_header(n, S("X-Gitea-Issue-Link")));
	if (!is_link_to(*url, notes->link.number, &link)) {
		/* GitHub Enterprise gives a new issue the same id, and its comments a number. */
		if (!host.n || (!notes->pull && !is_alpha(slice_at(notes->step, 0))))
			return false;
		notes->link.project = forge_project(n->arena, host, notes->link.project);
		return true;
	}
	notes->link.project = link.project;
	notes->pull = slice_starts(slice_after(url->text, link.project), S("/pulls/"));
	if (!notes->step.n && link.rest.n)
		notes->step = S("comment");
	return true;
}

static bool read_heading(struct notice *n)
{
	struct notes found, *notes;
	struct slice host, footer;
	struct value url, content;
	struct event *ev;

	if (!read_id(n, &found, &host)) {
		if (!may_be_notification(n, &found.link))
			return false;
		host = found.step = found.link.rest = S("");
	}
	notes = arena_alloc(n->arena, sizeof(*notes));
	*notes = (struct notes){ .link = found.link,
				 .step = found.step,
				 .pull = host.n && found.pull };
	if (!read_place(n, notes, host, &url))
		return false;
	content = notice_content(n);
	footer = slice_from(notice_body(n), content.text.n);
	notes->foreign = pattern_match("%_--- %t( http", footer, NULL) &&
			 !pattern_match("%_--- View it on", footer, NULL);
	notes->login = notice_header(n, S("X-Gitea-Sender"));
	notes->lead = without_mention(n, notes, content);
	notes->form = find_form(n, notes);
	ev = event_add(n, notes->form->action, link_key(n->arena, &notes->link));
	ev->notes = notes;
	ev->actor = (struct person){ .login = notes->login, .name = n->name };
	ev->url = url;
	if (slice_eq(notes->step, S("comment")))
		ev->comment = notes->link.rest;
	return true;
}

static void read_changes(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct match m;

	forge_add_verdict(ev, notes->form->verdict);
	if (notes->form->below != BELOW_COMMITS)
		return;
	/* A force push: "*65b50a7f55* ( LINK ) to *e80b6f2007* ( LINK )." */
	if (pattern_match(" *%w* ( %w ) to *%w*", notes->rest.text, &m))
		forge_add_commit(ev, value_whole(m.hole[2]));
	else if (pattern_match(" %w to %w.", notes->rest.text, &m))
		forge_add_commit(ev, value_whole(m.hole[1]));
	else
		forge_add_listed_commits(ev, notes->lead);
}

/* Takes the text above the next comment on a line, and that comment's heading:
 *
 *	In src/tide.c:
 *	diff --git a/src/tide.c b/src/tide.c
 *	+int tide; */
static struct slice take_above_diff(struct slice *text)
{
	struct slice all = *text;
	struct match m;

	for (struct slice rest = all; (rest = slice_behind(rest, S("In "))).n;) {
		struct slice above = slice_head(all, all.n - rest.n - S("In ").n);

		if ((!above.n || is_space(slice_last(above))) &&
		    pattern_match("%t: diff --git ", rest, &m)) {
			*text = m.rest;
			common_take_paragraph(text);
			return above;
		}
	}
	*text = S("");
	return all;
}

/* A dismissal repeats the comments on lines that the review had. Where the text is flattened,
 * nothing shows where a diff ends. */
static struct value review_text(struct event *ev, struct value text, bool with_lines)
{
	struct buf out = { .arena = ev->arena };
	struct slice rest = text.text, own = take_above_diff(&rest);

	if (!with_lines)
		return value_head(text, own.n);
	if (ev->notice->layout == LAYOUT_FLAT)
		return (struct value){ own, text.cut || own.n < text.text.n };
	for (buf_add(&out, text_trim_lines(own)); rest.n;)
		buf_add_item(&out, S("\n\n"), text_trim_lines(take_above_diff(&rest)));
	return (struct value){ buf_slice(&out), text.cut };
}

static void read_details(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct notice *n = ev->notice;
	struct value rest = value_from(notes->rest, slice_run(notes->rest.text, is_blank));
	enum below below = notes->form->below;
	struct value *title = &ev->details.title;
	struct link link;

	/* A long subject is cut off. */
	if (after_tag(n->subject, &title->text))
		title->cut = !forge_chop_number(&title->text, &link);
	if (below == BELOW_TEXT)
		event_set_text(ev, rest);
	else if (below == BELOW_REVIEW || below == BELOW_DISMISSAL)
		event_set_text(ev, review_text(ev, rest, below == BELOW_REVIEW));
	else if (below == BELOW_QUOTE)
		event_add_quoted(ev, S("Description"), rest);
	if (notes->form == &assignment)
		event_add_quoted(ev, S("Assignee"),
				 value_whole(notice_header(n, S("X-Gitea-Recipient"))));
	event_add_quoted(ev, S("Issue Type"),
			 value_whole(notes->pull ? S("pull request") : S("issue")));
}

static struct value read_wording(struct event *ev)
{
	const struct notes *notes = ev->notes;
	size_t quoted = notes->form->below == BELOW_QUOTE ? notes->rest.text.n : 0;

	return value_head(notes->lead, notes->lead.text.n - quoted);
}

static const struct reader reader = {
	.read = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_wording = read_wording,
	.copies_by_name = true,
	.marks = &gitea_marks,
	.find_footer = find_footer,
};

const struct tracker gitea_tracker = {
	.name = "gitea",
	.readers = { &reader },
	.labels = LABELS(labels),
	.state_of = forge_state_of,
	.read_link = read_link,
	.comment_anchors = PATTERNS("issuecomment-"),
};
