/* GitHub's own notifications. */
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/link.h"
#include "event/subject.h"
#include "event/tracker.h"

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

struct notes {
	enum kind kind;
};

static enum kind kind_of(struct slice rest)
{
	for (size_t i = 0; i < COUNT(kinds); i++)
		if (pattern_match(kinds[i].pattern, rest, NULL))
			return kinds[i].kind;
	return KIND_OPENED;
}

static enum action action_of(struct event *ev, enum kind kind)
{
	static const enum action actions[] = {
		[KIND_OPENED] = ACTION_CREATED, [KIND_COMMENT] = ACTION_COMMENTED,
		[KIND_EVENT] = ACTION_UPDATED,  [KIND_REVIEW] = ACTION_REVIEWED,
		[KIND_PUSH] = ACTION_UPDATED,
	};

	for (size_t i = 0; kind == KIND_EVENT && i < COUNT(events); i++)
		if (pattern_match(events[i].pattern, event_opening(ev), NULL))
			return events[i].action;
	return actions[kind];
}

/* "<acme/kelp/pull/12/c902@github.com>" */
static bool read_id(struct event *ev, struct link *link)
{
	static const struct slice nouns[] = { SLICE("issues"), SLICE("issue"), SLICE("pull"),
					      SLICE("repo-discussions"), SLICE("discussions") };
	struct slice id = ev->rec->column[COLUMN_ID];
	struct match m;

	slice_eat(&id, S("<"));
	slice_chop(&id, S(">"));
	if (!slice_chop(&id, S("@github.com")) || !pattern_match("%w/%w/%w/%d", id, &m) ||
	    !slice_among(m.hole[2], nouns, COUNT(nouns)))
		return false;
	link->project = slice_head(id, m.hole[0].n + 1 + m.hole[1].n);
	link->number = m.hole[3];
	link->rest = m.rest;
	return true;
}

/* The link in the footer. One that is quoted belongs to the mail that a person answers. */
static struct slice footer_link(struct event *ev)
{
	struct slice body = event_body(ev), footer = slice_from(body, event_content(ev).n);
	size_t at = slice_ifind(footer, S("it on GitHub"));
	struct match m;

	if (ev->flags.html) {
		struct slice source = event_source(ev);

		source = slice_head(source, slice_rfind(source, S("iew it on GitHub")));
		source = slice_behind_last(source, S("href=\""));
		return slice_take(&source, '"');
	}
	return pattern_match("it on GitHub:%_%w", slice_from(footer, at), &m) ? m.hole[0] : S("");
}

/* "[acme/kelp] TITLE (PR #12)" */
static bool read_subject(struct slice subject, struct slice *title)
{
	struct slice tag = S("");
	size_t open;

	while (slice_find_byte(tag, '/') == tag.n)
		if (!subject_take_tag(&subject, &tag))
			return false;
	open = slice_rfind(subject, S("("));
	if (!pattern_match("(#%d)%$", slice_from(subject, open), NULL) &&
	    !pattern_match("(%w #%d)%$", slice_from(subject, open), NULL))
		return false;
	*title = slice_head(subject, open);
	return true;
}

/* Where there is no Message-ID of GitHub's, the sender or the subject makes it worth a look. */
static bool may_be_notification(struct event *ev)
{
	struct slice title;

	if (slice_ends(ev->rec->column[COLUMN_ADDRESS], S("@github.com")))
		return true;
	return ev->layout != LAYOUT_MAIL && (!ev->subject.n || read_subject(ev->subject, &title));
}

static bool read_heading(struct event *ev)
{
	struct link link;
	bool has_id = read_id(ev, &link);
	struct slice url, login;
	struct notes *notes;

	if (!has_id && !may_be_notification(ev))
		return false;
	url = footer_link(ev);
	if (!has_id && (!link_of_github(url, &link) || event_reaches_cut(ev, url)))
		return false;
	ev->notes = notes = arena_alloc(ev->arena, sizeof(*notes));
	notes->kind = kind_of(link.rest);
	login = event_header(ev, S("X-GitHub-Sender"));
	ev->heading = (struct heading){
		.action = action_of(ev, notes->kind),
		.actor = login.n ? login : ev->name,
		.key = link_key(ev->arena, link.project, link.number),
		.url = url,
	};
	return true;
}

/* A review opens with its verdict, and shows each piece of the diff as a quoted paragraph. */
static void set_review_text(struct event *ev, struct slice text)
{
	struct buf out = { .arena = ev->arena };
	bool cut = event_reaches_cut(ev, text), in_diff = false;
	struct match m;

	if (pattern_match("%_%w %t this pull request.", text, &m))
		text = m.rest;
	while (text.n) {
		struct slice line = slice_take_line(&text);

		if (in_diff || pattern_match("> @@", line, NULL) ||
		    pattern_match("> +", line, NULL) || pattern_match("> -", line, NULL) ||
		    slice_starts(line, S(">  "))) {
			in_diff = line.n > 0;
		} else {
			buf_add(&out, line);
			buf_add_byte(&out, '\n');
		}
	}
	ev->details.text = event_marked(ev, text_trim_lines(buf_slice(&out)), cut);
}

static void read_text(struct event *ev, enum kind kind, struct slice text)
{
	struct match m;

	if (kind == KIND_OPENED) {
		text = slice_head(
			text,
			slice_find(
				text,
				S("You can view, comment on, or merge this pull request online at:")));
		if (pattern_match("%_%w created an issue (%w#%d)", text, &m))
			text = m.rest;
		event_set_text(ev, text);
	} else if (kind == KIND_COMMENT) {
		event_set_text(ev, pattern_match("%_%w left a comment (%w#%d)", text, &m) ? m.rest
											  : text);
	} else if (kind == KIND_REVIEW) {
		set_review_text(ev, text);
	} else if (pattern_match("%_Assigned #%d to @%w.%$", text, &m)) {
		event_add_fact(ev, S("Assignee"), m.hole[1], false);
	}
}

static void read_details(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct slice status = event_header(ev, S("X-GitHub-PullRequestStatus"));
	struct link link;

	read_subject(ev->subject, &ev->details.title);
	read_text(ev, notes->kind, event_content(ev));
	if (link_of_github(ev->heading.url, &link))
		event_add_fact(ev, S("Issue Type"), link.type, false);
	event_add_fact(ev, S("Status"),
		       status.n ? status : event_header(ev, S("X-GitHub-IssueState")), false);
	event_add_fact(ev, S("Assignee"), event_header(ev, S("X-GitHub-Assignees")), false);
	event_add_fact(ev, S("Labels"), event_header(ev, S("X-GitHub-Labels")), false);
}

const struct tracker github_tracker = {
	.source = SOURCE_GITHUB,
	.footer = &github_marks,
	.read_heading = read_heading,
	.read_details = read_details,
};
