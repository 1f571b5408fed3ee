/* GitHub's own notifications, from github.com or an Enterprise server. */
#include "base/buf.h"
#include "base/pattern.h"
#include "event/subject.h"
#include "html/entity.h"
#include "tracker/forge.h"
#include "tracker/github/github.h"

enum kind { KIND_OPENED, KIND_COMMENT, KIND_EVENT, KIND_REVIEW, KIND_PUSH };

/* What follows the number in a Message-ID, or in the link of a page that shows no Message-ID. */
static const struct {
	const char *pattern;
	enum kind kind;
} kinds[] = {
	{ "/issue_event/", KIND_EVENT }, { "#event-", KIND_EVENT },
	{ "/review/", KIND_REVIEW },     { "#pullrequestreview-", KIND_REVIEW },
	{ "/push/", KIND_PUSH },         { "/before/", KIND_PUSH },
	{ "/files/", KIND_PUSH },        { "/commits/", KIND_PUSH },
	{ "/", KIND_COMMENT },           { "#", KIND_COMMENT },
};

static const struct {
	const char *pattern;
	enum action action;
} events[] = {
	{ "%_Closed #", ACTION_CLOSED },
	{ "%_Merged #", ACTION_MERGED },
	{ "%_Reopened #", ACTION_REOPENED },
	{ "%_Assigned #", ACTION_ASSIGNED },
};

/* What follows the login in a review's first line, or in that of a request for one. */
static const struct {
	const char *pattern;
	enum verdict verdict;
} verdicts[] = {
	{ "%_%w approved this pull request.", VERDICT_APPROVED },
	{ "%_%w requested changes on this pull request.", VERDICT_CHANGES_REQUESTED },
	{ "%_%w requested your review on:", VERDICT_REQUESTED },
	{ "%_%w requested review from %t on:", VERDICT_REQUESTED },
};

struct notes {
	enum kind kind;
	struct slice path; /* in the Message-ID, from the noun on: "/pull/12/c902" */
};

static enum kind kind_of(struct slice rest)
{
	for (size_t i = 0; i < COUNT(kinds); i++)
		if (pattern_match(kinds[i].pattern, rest, NULL))
			return kinds[i].kind;
	return KIND_OPENED;
}

static enum action action_of(struct notice *n, enum kind kind)
{
	static const enum action actions[] = {
		[KIND_OPENED] = ACTION_CREATED, [KIND_COMMENT] = ACTION_COMMENTED,
		[KIND_EVENT] = ACTION_UPDATED,  [KIND_REVIEW] = ACTION_REVIEWED,
		[KIND_PUSH] = ACTION_UPDATED,
	};

	for (size_t i = 0; kind == KIND_EVENT && i < COUNT(events); i++)
		if (pattern_match(events[i].pattern, notice_start(n), NULL))
			return events[i].action;
	return actions[kind];
}

/* "<acme/kelp/pull/12/c902@github.com>". The link's project lacks the host. */
static bool read_id(const struct notice *n, struct link *link, struct slice *host)
{
	static const struct slice nouns[] = { SLICE("issues"), SLICE("issue"), SLICE("pull"),
					      SLICE("repo-discussions"), SLICE("discussions") };
	struct slice noun;

	return forge_read_id(n, link, &noun, host) && slice_among(noun, nouns, COUNT(nouns));
}

/* The link in the footer. One that is quoted belongs to the mail that a person answers. */
static struct slice footer_link(struct notice *n)
{
	struct slice footer = slice_from(notice_body(n), notice_content(n).text.n);
	size_t at = slice_ifind(footer, S("it on GitHub"));
	struct match m;

	if (n->flags.html)
		return forge_footer_link(n, S("iew it on GitHub")).text;
	return pattern_match("it on GitHub:%_%w", slice_from(footer, at), &m) ? m.hole[0] : S("");
}

/* "[acme/kelp] TITLE (PR #12)" */
static bool read_subject(struct slice subject, struct slice *title)
{
	struct slice tag = S("");
	struct link link;

	while (slice_find_byte(tag, '/') == tag.n)
		if (!subject_take_tag(&subject, &tag))
			return false;
	if (!forge_chop_number(&subject, &link) || link.mark != '#')
		return false;
	*title = subject;
	return true;
}

/* Where there is no Message-ID of GitHub's, the sender or the subject makes it worth a look. */
static bool may_be_notification(const struct notice *n)
{
	struct slice title;

	if (slice_ends(n->address, S("@github.com")))
		return true;
	return n->layout != LAYOUT_MAIL && (!n->subject.n || read_subject(n->subject, &title));
}

/* A comment on another forge may hold a footer of GitHub's, which is then another issue's. */
static bool is_own_footer(struct slice url, const struct link *id)
{
	struct link link;

	if (!github_read_link(url, &link))
		return url.n > 0;
	return slice_eq(link.number, id->number) && slice_iends(link.project, id->project) &&
	       link.project.n > id->project.n;
}

static bool read_heading(struct notice *n)
{
	struct link link;
	struct slice host, url;
	bool has_id = read_id(n, &link, &host);
	struct notes *notes;
	struct event *ev;

	if (!has_id && !may_be_notification(n))
		return false;
	url = footer_link(n);
	if (!has_id && !github_read_link(url, &link))
		return false;
	notes = arena_alloc(n->arena, sizeof(*notes));
	*notes = (struct notes){ kind_of(link.rest),
				 has_id ? slice_after(notice_id(n), link.project) : url };
	/* Other forges make such ids too, so another host needs GitHub's footer as well. */
	if (has_id && !slice_ieq(host, S("github.com"))) {
		if (!is_own_footer(url, &link))
			return false;
		link.project = forge_project(n->arena, host, link.project);
	}
	ev = event_add(n, action_of(n, notes->kind), link_key(n->arena, &link));
	ev->notes = notes;
	ev->actor =
		(struct person){ .login = notice_header(n, S("X-GitHub-Sender")), .name = n->name };
	ev->url = value_whole(url);
	return true;
}

/* "@ada pushed 2 commits.", and a line for each: its hash, two spaces and its title. */
static void read_commits(struct event *ev, struct value text)
{
	struct slice rest = slice_ltrim(text.text);

	for (slice_take_line(&rest); rest.n;) {
		struct slice line = slice_take_line(&rest);

		forge_add_commit(ev, value_part(text, slice_take_word(&line)));
	}
}

static void read_changes(struct event *ev)
{
	const struct notes *notes = ev->notes;

	if (notes->kind == KIND_PUSH)
		read_commits(ev, notice_content(ev->notice));
	if (notes->kind != KIND_REVIEW && notes->kind != KIND_EVENT)
		return;
	for (size_t i = 0; i < COUNT(verdicts); i++)
		if (pattern_match(verdicts[i].pattern, notice_start(ev->notice), NULL))
			forge_add_verdict(ev, verdicts[i].verdict);
}

/* Only the first line of a piece of the diff is quoted. A person quotes every line. */
static bool opens_diff(struct slice line, struct slice below)
{
	return slice_starts(line, S("> ")) &&
	       ((line.n > 2 && strchr("@+- ", line.p[2]) && !slice_starts(below, S(">"))) ||
		(below.n && strchr("+- ", below.p[0])));
}

/* A review opens with its verdict, and shows each piece of the diff as a paragraph. */
static struct slice review_text(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };
	bool in_diff = false, in_quote = false;
	struct match m;

	if (pattern_match_any(PATTERNS("%_%w approved this pull request.",
				       "%_%w commented on this pull request.",
				       "%_%w requested changes on this pull request."),
			      text, &m))
		text = m.rest;
	while (text.n) {
		struct slice line = slice_take_line(&text);

		if (in_diff || (!in_quote && opens_diff(line, text)) ||
		    slice_starts(line, S("> @@"))) {
			in_diff = line.n > 0;
		} else {
			in_quote = slice_starts(line, S(">"));
			buf_add(&out, line);
			buf_add_byte(&out, '\n');
		}
	}
	return buf_slice(&out);
}

static struct slice unescaped(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };

	while (text.n) {
		if (text.p[0] != '&' || !entity_take(&text, &out)) {
			buf_add_byte(&out, text.p[0]);
			text = slice_from(text, 1);
		}
	}
	return buf_slice(&out);
}

/* Some years' mail of a new pull request is escaped as if it were HTML, which its footer shows. */
static struct value description(struct event *ev, struct value text)
{
	struct slice footer = slice_from(notice_body(ev->notice), text.text.n);
	struct match m;

	if (slice_has(footer, S("Message ID: &lt;")))
		text = ev->own = value_whole(unescaped(ev->arena, text.text));
	text = value_head(
		text,
		slice_rfind(text.text,
			    S("You can view, comment on, or merge this pull request online at:")));
	return pattern_match("%_%w created an issue (%w#%d)", text.text, &m)
		       ? value_part(text, m.rest)
		       : text;
}

static void read_text(struct event *ev, enum kind kind, struct value text)
{
	struct match m;

	if (kind == KIND_OPENED)
		event_set_text(ev, description(ev, text));
	else if (kind == KIND_COMMENT)
		event_set_text(ev, pattern_match("%_%w left a comment (%w#%d)", text.text, &m)
					   ? value_part(text, m.rest)
					   : text);
	else if (kind == KIND_REVIEW)
		event_set_text(ev, (struct value){ review_text(ev->arena, text.text), text.cut });
	else if (pattern_match("%_Assigned #%d to @%w.%$", text.text, &m))
		event_add_quoted(ev, S("Assignee"), value_whole(m.hole[1]));
}

static void read_details(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct notice *n = ev->notice;
	struct slice status = notice_header(n, S("X-GitHub-PullRequestStatus"));
	struct link link;

	read_subject(n->subject, &ev->details.title.text);
	read_text(ev, notes->kind, notice_content(n));
	ev->details.markdown = true;
	/* A gateway may have rewritten the link. */
	github_add_type(ev, github_read_link(ev->url.text, &link) ? ev->url.text : notes->path);
	event_add_quoted(
		ev, S("Status"),
		value_whole(status.n ? status : notice_header(n, S("X-GitHub-IssueState"))));
	event_add_quoted(ev, S("Assignee"), value_whole(notice_header(n, S("X-GitHub-Assignees"))));
	event_add_quoted(ev, S("Labels"), value_whole(notice_header(n, S("X-GitHub-Labels"))));
}

/* As it was sent, since a page's copy need not show that it is escaped. */
static struct value read_wording(struct event *ev)
{
	return notice_content(ev->notice);
}

const struct reader github_own_reader = {
	.read = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_wording = read_wording,
	.copies_by_name = true,
	.marks = &github_marks,
};
