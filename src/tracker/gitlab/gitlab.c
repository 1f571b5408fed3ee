/* GitLab: how its notifications are known, and which event each tells. */
#include "tracker/gitlab/gitlab.h"
#include "base/pattern.h"
#include "base/text.h"
#include "tracker/disguise.h"

enum { RANDOM_ID = 32, LEAD_REACH = 400 };

static const struct label labels[] = {
	FORGE_LABELS,
	{ LABEL("Author"), .role = ROLE_REPORTER },
	{ LABEL("Assignee"), .role = ROLE_ASSIGNEE, .list = LIST_OF_ITEMS,
	  .members = MEMBERS_BY_SEMICOLON },
	{ LABEL("Reviewer"), .list = LIST_OF_ITEMS, .members = MEMBERS_BY_SEMICOLON,
	  .people = true },
	{ LABEL("Approver"), .list = LIST_WHOLE, .members = MEMBERS_BY_SEMICOLON, .people = true },
	{ LABEL("Labels"), .filing = FILING_TAG, .list = LIST_OF_ITEMS },
	{ LABEL("Milestone"), .filing = FILING_MILESTONE },
};

/* What stands below a lead. */
enum below {
	BELOW_CHANGES,
	BELOW_BLOCK,
	BELOW_BLOCK_AND_TEXT,
	BELOW_BLOCK_AND_QUOTE,
	BELOW_COMMENT,
	BELOW_REVIEW,
	BELOW_COMMITS,
	BELOW_NOTHING,
};

struct form {
	const char *pattern;
	enum action action; /* posted for a reminder, which is no event */
	enum below below;
	int name; /* the hole that names the actor, from 1 */
	enum verdict verdict;
};

/* clang-format off */
#define FORM(lead, what, rest) .pattern = (lead), .action = ACTION_##what, .below = BELOW_##rest
static const struct form forms[] = {
	{ FORM("Merge request %w was merged", MERGED, BLOCK) },
	{ FORM("Merge request %w was closed by %t", CLOSED, BLOCK), .name = 2 },
	{ FORM("Merge request %w was reopened by %t", REOPENED, BLOCK), .name = 2 },
	{ FORM("Merge request %w was approved by %t", REVIEWED, BLOCK), .name = 2,
	  .verdict = VERDICT_APPROVED },
	{ FORM("Merge request %w was approved", REVIEWED, BLOCK), .verdict = VERDICT_APPROVED },
	{ FORM("Merge request %w was reviewed by %t --", REVIEWED, REVIEW), .name = 2 },
	{ FORM("Merge request %w was reviewed by %t", REVIEWED, REVIEW), .name = 2 },
	{ FORM("Merge request %w was ", UPDATED, BLOCK) },
	{ FORM("Merge request %w can no longer be merged", POSTED, NOTHING) },
	{ FORM("The following issue is due", POSTED, NOTHING) },
	{ FORM("Issue was closed by %t", CLOSED, NOTHING), .name = 1 },
	{ FORM("Issue was reopened by %t", REOPENED, NOTHING), .name = 1 },
	{ FORM("Issue was moved to another project", MOVED, NOTHING) },
	{ FORM("New Issue was created.", CREATED, BLOCK_AND_TEXT) },
	{ FORM("New Merge Request %w", CREATED, BLOCK_AND_TEXT) },
	{ FORM("New comment for %t %d", COMMENTED, BLOCK_AND_TEXT) },
	{ FORM("You have been mentioned in an issue.", UPDATED, BLOCK_AND_QUOTE) },
	{ FORM("You have been mentioned in merge request %w", UPDATED, BLOCK_AND_QUOTE) },
	{ FORM("Reassigned %t %d", UPDATED, CHANGES) },
	{ FORM("Label added:", UPDATED, CHANGES) },
	{ FORM("Labels added:", UPDATED, CHANGES) },
	{ FORM("Milestone changed to ", UPDATED, CHANGES) },
	{ FORM("Milestone removed", UPDATED, CHANGES) },
	{ FORM("%t pushed new commits to merge request ", UPDATED, COMMITS), .name = 1 },
	{ FORM("%t requested a new review on ", UPDATED, NOTHING), .name = 1,
	  .verdict = VERDICT_REQUESTED },
	{ FORM("%t created a%t: http%w", CREATED, BLOCK_AND_TEXT), .name = 1 },
	{ FORM("%t created a%t:%$", CREATED, BLOCK_AND_TEXT), .name = 1 },
};

/* Those that are known without a lead. */
static const struct form comment = { FORM(NULL, COMMENTED, COMMENT) },
	opening = { FORM(NULL, CREATED, NOTHING) },
	other = { FORM(NULL, UPDATED, CHANGES) };
/* clang-format on */

/* What a Message-ID tells. */
enum id { ID_FOREIGN, ID_RANDOM, ID_OPENING, ID_NOTE };

struct notes {
	struct link link;
	struct slice heading; /* the subject up to the number */
	const struct form *form;
	struct slice name;
	struct value rest; /* what follows the lead */
};

static bool read_link(struct slice text, struct link *link)
{
	static const struct forge_page pages[] = {
		{ SLICE("/-/issues/"), .mark = '#' },
		{ SLICE("/-/merge_requests/"), .mark = '!' },
		{ SLICE("/-/work_items/"), .mark = '#' },
		{ SLICE("/-/issues/incident/"), .mark = '#' },
		{ SLICE("/issues/"), '#', .common = true },
		{ SLICE("/merge_requests/"), .mark = '!' },
		{ .mark = 0 },
	};

	return forge_read_link(text, pages, link);
}

static size_t find_footer(struct slice body)
{
	size_t end = forge_find_footer(&gitlab_marks, S("GitLab"), body);

	/* Some have no link. */
	return end < body.n ? end
			    : footer_find(FOOTERS({ S("You're"), PATTERNS(" receiving this email"),
						    false }),
					  body);
}

/* "PROJECT | TITLE (#12)", perhaps with a site's " | SUFFIX". */
static bool read_subject(struct slice subject, struct notes *notes)
{
	while (slice_find_byte(subject, '|') < subject.n) {
		size_t bar;

		if (forge_chop_number(&subject, &notes->link)) {
			notes->heading = subject;
			return true;
		}
		bar = slice_rfind(subject, S(") | "));
		subject.n = bar < subject.n ? bar + 1 : 0;
	}
	return false;
}

static enum id read_id(struct slice id)
{
	if (pattern_match("note_%d@", id, NULL))
		return ID_NOTE;
	if (pattern_match_any(PATTERNS("issue_%d@", "merge_request_%d@", "work_item_%d@"), id,
			      NULL))
		return ID_OPENING;
	return slice_find_byte(id, '@') == RANDOM_ID ? ID_RANDOM : ID_FOREIGN;
}

static void read_lead(struct notice *n, struct notes *notes, enum id id, struct value url)
{
	struct value text = notice_content(n);
	struct slice start = slice_ltrim(text.text);
	bool is_note = id == ID_NOTE || slice_has(url.text, S("#note_"));
	struct match m;

	notes->form = &comment;
	if (id != ID_OPENING) {
		notes->rest = gitlab_take_comment(n, text, &notes->name);
		if (notes->name.n && (is_note || !url.text.n || url.cut))
			return;
	}
	for (const struct form *form = forms; form < forms + COUNT(forms); form++) {
		if ((is_note && form->action != ACTION_COMMENTED) ||
		    (id == ID_OPENING && form->action != ACTION_CREATED) ||
		    slice_at(start, 0) == '>' || !pattern_match(form->pattern, start, &m))
			continue;
		notes->form = form;
		notes->name = form->name ? m.hole[form->name - 1] : S("");
		notes->rest = value_part(text, m.rest);
		return;
	}
	if (!is_note && !notes->name.n)
		notes->form = id == ID_OPENING ? &opening : &other;
}

static bool take_project(struct value url, struct link *own)
{
	struct link link;

	if (!read_link(url.text, &link) || link.mark != own->mark ||
	    !slice_eq(link.number, own->number) || (url.cut && !link.rest.n))
		return false;
	own->project = link.project;
	return true;
}

/* Where the footer is lost, a link near the lead may name the issue. */
static struct value lead_link(struct notice *n, struct notes *notes)
{
	struct value text = value_head(notice_content(n), LEAD_REACH);

	if (notes->form->action == ACTION_MOVED || (notes->form == &comment && !notes->name.n))
		return value_whole(S(""));
	for (struct slice rest = text.text; rest.n;) {
		struct value word = value_part(text, slice_take_word(&rest));

		if ((rest.n || text.text.n < LEAD_REACH) && take_project(word, &notes->link))
			return word;
	}
	return value_whole(S(""));
}

/* "Ada Quill (@ada)". Older releases give no login, and a list may put itself in their place. */
static struct person actor_of(const struct notice *n, const struct notes *notes)
{
	size_t open = slice_rfind(n->name, S("(@"));
	struct slice name = notes->name, sender = n->name;
	struct match m;

	if (pattern_match("(@%w)", slice_from(n->name, open), &m))
		return (struct person){ .login = m.hole[0],
					.name = slice_trim(slice_head(n->name, open)) };
	if (notes->form->action == ACTION_CLOSED) {
		name.n = slice_find(name, S(" via "));
		name.n = slice_find(name, S(" with "));
	}
	/* A name has no known end in text that is flattened, or cut there. */
	if (name.n == notes->name.n &&
	    (n->layout == LAYOUT_FLAT || (notes->rest.cut && !notes->rest.text.n)))
		name = S("");
	if (!name.n && !slice_ieq(sender, S("GitLab")))
		name = sender;
	return (struct person){ .name = disguise_mend(name, sender) };
}

/* The headers give the project's path, and an id that is GitLab's gives its host. */
static bool read_headers(struct notice *n, struct link *link, enum id id)
{
	struct slice path = notice_header(n, S("X-GitLab-Project-Path"));

	if (!path.n || id == ID_FOREIGN)
		return false;
	link->project = forge_project(n->arena, slice_behind(notice_id(n), S("@")), path);
	return true;
}

static struct slice own_header(struct notice *n, const struct link *link, struct slice name)
{
	struct slice prefix =
		link->mark == '!' ? S("X-GitLab-MergeRequest-") : S("X-GitLab-Issue-");

	return notice_header(n, text_join(n->arena, prefix, name));
}

/* Without a sure sign, a person may be answering it or passing it on. */
static bool is_likely(struct notice *n, const struct notes *notes, bool has_link)
{
	bool has_lead = notes->form->pattern || notes->name.n;

	if (forge_is_sender(n))
		return has_link || has_lead;
	return has_link && (has_lead || !notice_id(n).n) && !forge_is_passed_on(n);
}

static bool read_notice(struct notice *n, struct notes *notes)
{
	enum id id = read_id(notice_id(n));
	struct value url = forge_footer_link(n, S("iew it on GitLab"));
	bool has_link, sure;
	struct event *ev;

	/* Early releases wrote "#" before a request's number too. */
	if (slice_has(url.text, S("/merge_requests/")))
		notes->link.mark = '!';
	has_link = take_project(url, &notes->link);
	sure = id >= ID_OPENING || slice_has(n->name, S(" (@")) ||
	       own_header(n, &notes->link, S("IID")).n;
	read_lead(n, notes, id, has_link ? url : value_whole(S("")));
	if (notes->form->action == ACTION_POSTED)
		return false;
	if (!sure && !is_likely(n, notes, has_link))
		return false;
	if (!has_link)
		url = lead_link(n, notes);
	if (!notes->link.project.n && !(sure && read_headers(n, &notes->link, id)))
		return false;
	ev = event_add(n, notes->form->action, link_key(n->arena, &notes->link));
	ev->notes = notes;
	ev->actor = actor_of(n, notes);
	ev->url = url;
	if (ev->action == ACTION_MOVED)
		ev->state = STATE_MOVED;
	if (id == ID_NOTE) {
		struct slice number = slice_from(notice_id(n), S("note_").n);

		ev->comment = slice_take(&number, '@');
	}
	return true;
}

static bool read_heading(struct notice *n)
{
	struct notes *notes;

	if (slice_find_byte(n->subject, '|') == n->subject.n)
		return false;
	notes = arena_alloc(n->arena, sizeof(*notes));
	*notes = (struct notes){ 0 };
	return read_subject(n->subject, notes) && read_notice(n, notes);
}

static void read_changes(struct event *ev)
{
	const struct notes *notes = ev->notes;

	forge_add_verdict(ev, notes->form->verdict);
	if (notes->form->below == BELOW_COMMITS)
		forge_add_listed_commits(ev, notes->rest);
	else if (notes->form->below == BELOW_CHANGES)
		gitlab_add_changes(ev, notice_content(ev->notice));
}

/* Whether a name is that of a step of a path: "Sea Floor" and "sea-floor". */
static bool is_spelt(struct slice name, struct slice step)
{
	if (name.n != step.n)
		return false;
	for (size_t i = 0; i < name.n; i++)
		if (to_lower(name.p[i]) != to_lower(step.p[i]) && name.p[i] != ' ')
			return false;
	return true;
}

/* The name of the project's group may stand before the title, which may have bars of its own. */
static struct slice title_of(const struct notes *notes)
{
	struct slice title = slice_behind(notes->heading, S("| ")), path = notes->link.project;
	struct slice first = slice_head(title, slice_find(title, S(" | ")));

	for (slice_take(&path, '/'); first.n < title.n && path.n;)
		if (is_spelt(first, slice_take(&path, '/')) && path.n)
			return slice_from(title, first.n + S(" | ").n);
	return title;
}

static void read_details(struct event *ev)
{
	const struct notes *notes = ev->notes;
	enum below below = notes->form->below;
	bool of_request = notes->link.mark == '!';
	struct value rest = notes->rest;

	ev->details.title = value_whole(title_of(notes));
	ev->details.markdown = true;
	if (below == BELOW_BLOCK || below == BELOW_BLOCK_AND_TEXT || below == BELOW_BLOCK_AND_QUOTE)
		rest = gitlab_take_block(ev, rest, of_request, below != BELOW_BLOCK);
	if (below == BELOW_BLOCK_AND_TEXT || below == BELOW_COMMENT)
		event_set_text(ev, rest);
	else if (below == BELOW_REVIEW)
		event_set_text(ev, gitlab_review_text(ev->notice, rest));
	else if (below == BELOW_BLOCK_AND_QUOTE)
		event_add_quoted(ev, S("Description"), rest);
	event_add_quoted(ev, S("Issue Type"),
			 value_whole(of_request ? S("merge request") : S("issue")));
	event_add_quoted(ev, S("Status"),
			 value_whole(own_header(ev->notice, &notes->link, S("State"))));
}

/* The request that closed an issue had no link at first. */
static void read_refs(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct link link = { .project = notes->link.project, .mark = '!' };
	struct slice name = notes->name;

	if (ev->action == ACTION_CLOSED && !slice_has(name, S("(http")) && !notes->rest.cut &&
	    link_end(slice_behind(name, S(" merge request !")), &link))
		event_add_ref(ev, link_key(ev->arena, &link));
}

static struct value read_wording(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct value text = notice_content(ev->notice);

	if (notes->form->below == BELOW_BLOCK_AND_QUOTE)
		text = value_head(text, text.text.n - notes->rest.text.n);
	return text;
}

static const struct reader reader = {
	.read = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_refs = read_refs,
	.read_wording = read_wording,
	.marks = &gitlab_marks,
	.find_footer = find_footer,
};

const struct tracker gitlab_tracker = {
	.name = "gitlab",
	.readers = { &reader },
	.labels = LABELS(labels),
	.state_of = forge_state_of,
	.read_link = read_link,
	.comment_anchors = PATTERNS("note_"),
};
