/* Bugzilla's mail: a link, then a new bug's fields, or tables and comments, and a footer.
 * Until about 2010 some sites had the text first, the rest under "-- ", and the link last. */
#include "event/bugzilla.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/link.h"
#include "event/subject.h"

enum { MOST_TAGS = 4 };

#define RULE "\n-- \n"

struct notes {
	size_t start,
		end; /* the offsets in the body between which all but link and footer stands */
	bool link_last;
	struct slice project, title;
};

struct comment {
	struct slice above; /* all the text, if there is no comment */
	struct slice number, who, text;
};

/* "--- Comment #2 from Ada Quill <ada@example.org> ---", and its older forms. */
static struct comment find_comment(struct slice text)
{
	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("Comment"))) < text.n; i++) {
		struct slice above = slice_rtrim(slice_head(text, i)), rest = slice_from(text, i);
		struct comment found = { 0 };
		struct match m;

		if (pattern_match("Comment #%d from ", rest, &m))
			found.number = m.hole[0];
		else if (!slice_chop(&above, S(" Additional")) ||
			 !pattern_match("Comments From ", rest, &m))
			continue;
		if (!text_last_dash(above))
			continue;
		above = text_chop_dashes(above);
		found.above = above;
		rest = m.rest;
		if (pattern_match("%t %-%$", rest, &m) || pattern_match("%t --- ", rest, &m) ||
		    pattern_match("%t", rest, &m)) {
			found.who = m.hole[0];
			rest = m.rest;
		}
		found.text = slice_from(rest, slice_run(rest, is_blank));
		return found;
	}
	return (struct comment){ .above = text };
}

/* As find_comment, but `above` holds the tables or the new bug's fields wherever they stand. */
static struct comment find_parts(const struct notes *notes, struct slice text)
{
	struct comment comment;
	size_t rule;

	if (!notes->link_last)
		return find_comment(text);
	rule = slice_rfind(text, S(RULE));
	comment = find_comment(slice_head(text, rule));
	if (!comment.who.n)
		comment.text = comment.above;
	comment.above = slice_from(text, rule + sizeof(RULE) - 2);
	return comment;
}

static struct slice own_part(const struct notes *notes, struct slice body)
{
	return slice_from(slice_head(body, notes->end), notes->start);
}

struct subject {
	struct slice number, title;
	bool flag;
};

/* "[Bug 41] New: TITLE", "[Bug c++/41] TITLE" or "review granted: [Bug 41] TITLE". Sites may call
 * a bug something else. */
static struct subject read_subject(struct slice subject)
{
	struct slice rest = subject;
	struct match m;

	for (int tag = 0; tag < MOST_TAGS; tag++, rest = slice_from(rest, 1)) {
		rest = slice_from(rest, slice_find_byte(rest, '['));
		if (pattern_match("[%w %d]%_", rest, &m))
			return (struct subject){ m.hole[1], m.rest,
						 slice_ends(slice_before(subject, rest),
							    S("ed: ")) };
		if (pattern_match("[Bug %t/%d]%_", rest, &m))
			return (struct subject){ m.hole[1], m.rest, false };
	}
	return (struct subject){ 0 };
}

/* The link is the first word, or under the subject's number it may follow a preamble. */
static struct slice find_link(struct slice opening, struct slice number, bool anywhere,
			      struct link *link)
{
	do {
		struct slice word = slice_take_word(&opening);

		if (link_of_bugzilla(word, link) && (!number.n || slice_eq(link->number, number)))
			return slice_before(word, link->rest);
	} while (anywhere && opening.n);
	return S("");
}

/* The last line of the content, if it is the bug's link and a rule stands above it. */
static struct slice find_last_link(struct event *ev, struct slice number, struct link *link)
{
	struct slice content = event_content(ev),
		     line = slice_from(content, slice_line_start(content, content.n));

	if (slice_istarts(slice_ltrim(content), S("DO NOT REPLY")) || !slice_has(content, S(RULE)))
		return S("");
	return find_link(line, number, false, link);
}

static bool has_new_fields(struct slice text)
{
	return pattern_match("%_Bug ID:", text, NULL) || pattern_match("%_Bug #:", text, NULL) ||
	       pattern_match("%_Summary:", text, NULL);
}

static bool has_changes(struct slice text)
{
	return slice_has(text, S(" changed:")) || slice_has(text, S("|Removed")) ||
	       slice_has(text, S(" depends on "));
}

/* "Reporter: ada@example.org" or "ReportedBy: ada at example.org" */
static struct slice find_reporter(struct slice text)
{
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("Reporte"))) < text.n; i++) {
		struct slice field = slice_from(text, i), value;

		if (!pattern_match("Reporter: ", field, &m) &&
		    !pattern_match("ReportedBy: ", field, &m))
			continue;
		value = m.rest;
		return slice_head(value, bugzilla_word_length(value));
	}
	return (struct slice){ 0 };
}

/* Where the header is lost: who reported it, who heads the table, or who wrote the comment. */
static struct slice actor_in_body(struct event *ev, const struct comment *comment)
{
	struct slice who = bugzilla_table_head(comment->above);
	struct match m;

	if (ev->heading.action == ACTION_CREATED)
		who = find_reporter(comment->above);
	else if (!who.n && pattern_match("%_%t> has ", event_opening(ev), &m)) /* a flag's mail */
		who = m.hole[0];
	else if (!who.n)
		who = comment->who;
	return event_marked(ev, bugzilla_login(ev->arena, who),
			    who.n && event_reaches_cut(ev, who));
}

/* Some releases list a new bug's fields in any order, and users can turn "New:" off. */
static bool is_new(struct event *ev, const struct comment *comment, struct slice title)
{
	struct slice type = event_header(ev, S("X-Bugzilla-Type")),
		     first = slice_first_line(slice_ltrim(comment->above));

	if (slice_eq(type, S("new")) || has_new_fields(comment->above))
		return true;
	return !slice_eq(type, S("changed")) && slice_starts(title, S("New: ")) && first.n &&
	       !has_changes(first);
}

static enum action action_of(struct event *ev, struct slice text, const struct comment *comment,
			     const struct subject *subject)
{
	if (is_new(ev, comment, subject->title))
		return ACTION_CREATED;
	if (subject->flag || has_changes(comment->above))
		return ACTION_UPDATED;
	/* The cut may fall within the line that heads the comment. */
	return comment->who.n || text_dash(slice_ltrim(text)) ? ACTION_COMMENTED : ACTION_UPDATED;
}

/* A page shows no more of "bugzilla-daemon@" than "bu...@". */
static bool is_from_site(const struct event *ev)
{
	struct slice address = ev->rec->column[COLUMN_ADDRESS];

	return slice_istarts(address, S("bu")) || slice_has(address, S("bugzilla")) ||
	       slice_istarts(ev->name, S("bugzilla"));
}

/* Finds the link, and notes where the rest of the mail stands. */
static struct slice locate(struct event *ev, struct slice number, bool from_site, struct link *link,
			   struct notes *notes)
{
	struct slice opening = event_opening(ev), url = find_link(opening, number, false, link);

	if (!url.n && from_site && (url = find_last_link(ev, number, link)).n) {
		*notes = (struct notes){ .end = slice_before(event_content(ev), url).n,
					 .link_last = true };
		return url;
	}
	if (!url.n && from_site)
		url = find_link(opening, number, true, link);
	if (url.n)
		*notes = (struct notes){ .start = slice_before(opening, link->rest).n,
					 .end = SIZE_MAX };
	return url;
}

static bool read_heading(struct event *ev)
{
	struct subject subject = read_subject(ev->subject);
	struct slice url, text, who;
	struct comment comment;
	struct notes *notes;
	struct link link;

	if (!subject.number.n && event_has_subject(ev))
		return false;
	who = event_header(ev, S("X-Bugzilla-Who"));
	if (!who.n && subject_is_reply(ev->subject))
		return false;
	ev->notes = notes = arena_alloc(ev->arena, sizeof(*notes));
	url = locate(ev, subject.number, subject.number.n && (who.n || is_from_site(ev)), &link,
		     notes);
	if (!url.n || (!subject.number.n && event_reaches_cut(ev, url)))
		return false;
	notes->project = link.project;
	notes->title = subject.title;
	/* Without the header, the actor may be named anywhere. */
	text = own_part(notes, who.n && !notes->link_last ? event_opening(ev) : event_body(ev));
	comment = find_parts(notes, text);
	ev->heading = (struct heading){
		.action = action_of(ev, text, &comment, &subject),
		.key = link_key(ev->arena, link.project, link.number),
		.url = url,
	};
	ev->heading.actor = who.n ? bugzilla_login(ev->arena, who) : actor_in_body(ev, &comment);
	return true;
}

static void read_changes(struct event *ev)
{
	const struct notes *notes = ev->notes;

	if (ev->heading.action == ACTION_UPDATED)
		bugzilla_read_tables(ev,
				     find_parts(notes, own_part(notes, event_content(ev))).above);
}

/* The headers tell the bug's state. */
static void read_headers(struct event *ev)
{
	static const struct {
		const char *label, *header;
	} fields[] = {
		{ "Product", "X-Bugzilla-Product" },
		{ "Component", "X-Bugzilla-Component" },
		{ "Version", "X-Bugzilla-Version" },
		{ "Keywords", "X-Bugzilla-Keywords" },
		{ "Severity", "X-Bugzilla-Severity" },
		{ "Status", "X-Bugzilla-Status" },
		{ "Resolution", "X-Bugzilla-Resolution" },
		{ "Priority", "X-Bugzilla-Priority" },
		{ "Assignee", "X-Bugzilla-Assigned-To" },
		{ "Target Milestone", "X-Bugzilla-Target-Milestone" },
		{ "Flags", "X-Bugzilla-Flags" },
	};

	for (size_t i = 0; i < COUNT(fields); i++) {
		struct slice label = slice_of(fields[i].label),
			     value = event_header(ev, slice_of(fields[i].header));

		event_add_fact(ev, label, bugzilla_value(ev->arena, label, value), false);
	}
}

/* The subject's title, else a new bug's Summary. */
static struct slice title_of(const struct event *ev, struct slice title)
{
	if (ev->heading.action == ACTION_CREATED)
		slice_eat(&title, S("New: "));
	/* Release 2 puts a dash before it. */
	if (slice_starts(slice_ltrim(title), S("- ")))
		title = slice_from(slice_ltrim(title), 2);
	title = slice_head(title, slice_find(title, S(" : [Attachment ")));
	for (size_t i = 0; !title.n && i < ev->details.fact_count; i++)
		if (slice_eq(ev->details.facts[i].label, S("Summary")))
			title = ev->details.facts[i].value;
	return title;
}

static void read_details(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct slice text = own_part(notes, event_content(ev));
	struct comment comment = find_parts(notes, text);
	struct match m;

	if (ev->heading.action == ACTION_CREATED) {
		text = bugzilla_read_new(ev, notes->link_last ? comment.above : text);
		if (notes->link_last)
			text = comment.text;
	} else {
		if (pattern_match("%w %d,", slice_behind(comment.above, S("depends on ")), &m))
			ev->details.depends_on = link_key(ev->arena, notes->project, m.hole[1]);
		ev->details.comment_number = comment.number;
		text = comment.text;
	}
	text = slice_head(text, slice_rfind(text, S("\nReferenced Bugs:\n")));
	text = slice_head(text, slice_find(text, S("-------------- next part --------------")));
	event_set_text(ev, text);
	read_headers(ev);
	ev->details.title = title_of(ev, notes->title);
}

static struct wording read_wording(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct wording wording = event_wording_of(ev, own_part(notes, event_content(ev)));

	wording.text = bugzilla_addresses(ev->arena, wording.text);
	return wording;
}

const struct tracker bugzilla_tracker = {
	.source = SOURCE_BUGZILLA,
	.footer = &bugzilla_marks,
	.read_heading = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_wording = read_wording,
};
