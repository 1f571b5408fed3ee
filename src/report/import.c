#include "report/import.h"
#include "base/json.h"
#include "base/text.h"
#include "base/utf8.h"
#include "report/markdown.h"

/* In characters. Both forges have these limits. */
enum { LONGEST_TITLE = 255, LONGEST_LABEL = 50, LONGEST_CELL = 2000 };

#define UNKNOWN "(unknown)"
#define DOT " \xc2\xb7 "

struct writer {
	const struct story *story;
	const struct stories *numbered;
	struct buf out;
};

uint64_t import_number(struct slice key, const struct tracker *tracker, struct slice *project)
{
	struct slice rest;
	uint64_t number;

	*project = tracker_project(tracker, key);
	rest = slice_from(key, project->n);
	if (tracker->project.n || !(slice_eat(&rest, S("#")) || slice_eat(&rest, S("-"))))
		return 0;
	return slice_at(rest, 0) != '0' && slice_take_number(&rest, &number) ? number : 0;
}

void import_add_date(struct buf *out, const char *name, struct date date)
{
	if (date.precision)
		json_date(out, name, date);
}

static struct slice shortened(struct arena *arena, struct slice text, size_t most)
{
	text = text_fold(arena, text);
	return utf8_head(text, most).n == text.n
		       ? text
		       : value_with_ellipsis(arena, slice_rtrim(utf8_head(text, most - 1)));
}

static struct date moment(struct date date, struct date otherwise)
{
	return date.precision ? (struct date){ date.time, DATE_SECOND, true } : otherwise;
}

static void put(struct writer *w, const char *markdown)
{
	buf_add(&w->out, slice_of(markdown));
}

static void put_words(struct writer *w, struct slice text)
{
	markdown_add_words(&w->out, shortened(w->story->arena, text, LONGEST_CELL));
}

static void put_bold(struct writer *w, struct slice name)
{
	put(w, "**");
	put_words(w, name.n ? name : S(UNKNOWN));
	put(w, "**");
}

/* "2020-03-03 10:00 UTC", as far as it is known. */
static void put_date(struct writer *w, struct date date)
{
	size_t start = w->out.n;

	date_add(&w->out, date);
	if (date.precision > DATE_DAY) {
		w->out.p[start + sizeof("2020-03-03") - 1] = ' ';
		w->out.n = start + sizeof("2020-03-03 10:00") - 1;
	}
	put(w, !date.precision ? "an unknown date" : date.utc ? " UTC" : "");
}

/* An issue that keeps its number is linked to by that. */
static void put_key(struct writer *w, struct slice key)
{
	struct slice project;
	uint64_t number = import_number(key, w->story->outcome.tracker, &project);

	if (w->numbered && number && slice_eq(project, w->story->project) &&
	    stories_have(w->numbered, key)) {
		put(w, "#");
		buf_add_number(&w->out, number, 1);
	} else {
		put_words(w, key);
	}
}

static void put_count(struct writer *w, uint64_t count, const char *one, const char *many)
{
	if (count) {
		put(w, "> ");
		buf_add_number(&w->out, count, 1);
		put(w, count == 1 ? one : many);
	}
}

static void put_losses(struct writer *w)
{
	const struct story *story = w->story;
	size_t start = w->out.n;

	if (story->description_cut)
		put(w, "> The archive has only the start of the description.\n");
	if (!story->outcome.creation)
		put(w,
		    story->description.n
			    ? "> The archive lacks this issue's creation, so it is older than its date here.\n"
			    : "> The archive lacks this issue's creation and description, so it is older than its date here.\n");
	if (!story->state && story->outcome.tracker->state_of)
		put(w, "> The archive does not tell whether it was closed.\n");
	if (state_is_closed(story->state) && !story->closed.precision)
		put(w, "> The archive does not tell when it was closed.\n");
	put_count(w, story->missing, " comment is missing from the archive.\n",
		  " comments are missing from the archive.\n");
	put_count(w, story->gaps, " change follows one that is missing from the archive.\n",
		  " changes follow ones that are missing from the archive.\n");
	put(w, w->out.n > start ? "\n" : "");
}

static bool fits_a_cell(const struct story_field *field)
{
	return field->value.n <= LONGEST_CELL &&
	       slice_find_byte(field->value, '\n') == field->value.n;
}

static void put_fields(struct writer *w)
{
	const struct story *story = w->story;
	size_t rows = 0;

	for (size_t i = 0; i < story->field_count; i++) {
		if (!fits_a_cell(&story->fields[i]))
			continue;
		put(w, rows++ ? "| " : "| Field | Value |\n|---|---|\n| ");
		put_words(w, story->fields[i].label);
		put(w, " | ");
		put_words(w, story->fields[i].value);
		put(w, " |\n");
	}
	put(w, rows ? "\n" : "");
	for (size_t i = 0; i < story->field_count; i++) {
		if (fits_a_cell(&story->fields[i]))
			continue;
		put_bold(w, story->fields[i].label);
		put(w, "\n\n");
		markdown_add_text(&w->out, story->fields[i].value);
	}
	for (size_t i = 0; i < story->refs.count; i++) {
		put(w, !i ? "Refers to " : i % 100 ? ", " : ",\n");
		put_key(w, story->refs.items[i]);
	}
	put(w, story->refs.count ? "\n\n" : "");
}

static bool tells_more_than_text(const struct story_event *event)
{
	return event->change_count || (event->action != ACTION_COMMENTED &&
				       event->action != ACTION_POSTED && !event->step->creates);
}

static void put_history(struct writer *w)
{
	size_t rows = 0;

	for (size_t i = 0; i < w->story->event_count; i++) {
		const struct story_event *event = &w->story->events[i];

		if (!tells_more_than_text(event))
			continue;
		put(w, rows++ ? "- " : "<details><summary>History</summary>\n\n- ");
		put_date(w, event->date);
		put(w, DOT);
		put_bold(w, event->actor);
		put(w, DOT);
		put_words(w, event->action == ACTION_COMMENT_DELETED ? action_name(event->action)
								     : event->summary);
		put(w, "\n");
	}
	put(w, rows ? "\n</details>\n" : "");
}

static struct slice take_body(struct writer *w)
{
	struct slice body = slice_rtrim(buf_slice(&w->out));

	w->out = (struct buf){ .arena = w->story->arena };
	return body;
}

static struct slice issue_body(struct writer *w, struct slice title)
{
	const struct story *story = w->story;

	put(w, "Imported from ");
	markdown_add_link(&w->out, story->key, story->url);
	put(w, DOT "reported by ");
	put_bold(w, story->reporter);
	put(w, " on ");
	put_date(w, story->created);
	put(w, "\n\n");
	if (story->moved_to.n) {
		put(w, "> This issue was moved to ");
		put_key(w, story->moved_to);
		put(w, ".\n\n");
	}
	if (story->title.n > title.n)
		markdown_add_text(&w->out, story->title);
	markdown_add_text(&w->out, story->description);
	put(w, "---\n\n");
	put_losses(w);
	put_fields(w);
	put_history(w);
	return take_body(w);
}

/* Where the forge shows the author and the date, a plain comment needs no line above it. */
static struct slice comment_body(struct writer *w, const struct story_event *event)
{
	const struct story_comment *comment = event->comment;
	struct slice text = comment ? comment->text : event->text;

	if (!w->numbered || !event->date.utc || !text.n) {
		put_bold(w, event->actor);
		put(w, " on ");
		put_date(w, event->date);
	}
	if (!w->numbered) {
		put(w, DOT);
		markdown_add_link(&w->out, w->story->key, event->url);
	}
	if (event->action == ACTION_POSTED) {
		put(w, w->out.n ? DOT "by mail" : "By mail");
	} else if (tells_more_than_text(event)) {
		put(w, w->out.n ? DOT : "");
		put_words(w, event->summary);
	}
	if (w->out.n) {
		struct slice line = take_body(w);

		put(w, "<sub>");
		buf_add(&w->out, line);
		put(w, "</sub>\n\n");
	}
	markdown_add_text(&w->out, text);
	if (comment ? comment->cut : event->cut)
		put(w, "> The archive has only the start of this text.");
	return take_body(w);
}

static void add_label(struct import *import, const struct story_field *field, struct slice value)
{
	struct buf name = { .arena = import->labels.arena };

	if (field->filing != FILING_TAG) {
		buf_add(&name, field->label);
		buf_add(&name, S(": "));
	}
	buf_add(&name, value);
	value = shortened(name.arena, buf_slice(&name), LONGEST_LABEL);
	if (value.n)
		texts_add(&import->labels, value);
}

/* The earliest version that is not cut. */
static struct slice milestone_of(const struct story_field *field)
{
	struct slice first = S("");

	for (size_t i = 0; field->filing == FILING_MILESTONE && i < field->members.count; i++)
		if (!slice_ends(field->members.items[i], S(ELLIPSIS)) &&
		    (!first.n || slice_natural_cmp(field->members.items[i], first) < 0))
			first = field->members.items[i];
	return first;
}

/* An issue has one milestone, and any others become labels. */
static void file_issue(struct import *import, const struct story *story, bool has_milestones)
{
	for (size_t f = 0; f < story->field_count; f++) {
		const struct story_field *field = &story->fields[f];
		struct slice milestone =
			has_milestones && !import->milestone.n ? milestone_of(field) : S("");

		if (!field->filing && field->role != ROLE_RESOLUTION &&
		    field->role != ROLE_PRIORITY && field->role != ROLE_TYPE)
			continue;
		for (size_t i = 0; i < field->members.count; i++) {
			struct slice value = field->members.items[i];

			if (slice_eq(value, milestone))
				import->milestone = shortened(story->arena, value, LONGEST_TITLE);
			else if (!slice_ends(value, S(ELLIPSIS)))
				add_label(import, field, value);
		}
	}
	texts_drop_repeats(&import->labels);
}

static struct slice author(struct slice name)
{
	return name.n ? utf8_head(name, LONGEST_TITLE) : S(UNKNOWN);
}

struct import import_story(const struct story *story, const struct stories *numbered)
{
	struct arena *arena = story->arena;
	struct writer w = { story, numbered, { .arena = arena } };
	struct date none = { 0 }, last = moment(story->last, none);
	struct date date = moment(story->created, moment(story->first, none));
	struct import import = {
		.title =
			shortened(arena, story->title.n ? story->title : story->key, LONGEST_TITLE),
		.labels = { .arena = arena },
		.closed = story->state > STATE_OPEN,
		.posts = arena_alloc(arena, (story->event_count + 1) * sizeof(struct post)),
	};

	if (import.closed)
		import.closed_at =
			moment(story->closed, moment(step_date(&story->outcome.move), last));
	if (import.closed_at.precision && import.closed_at.time > last.time)
		last = import.closed_at;
	file_issue(&import, story, numbered != NULL);
	import.posts[import.post_count++] =
		(struct post){ author(story->reporter), date, last, issue_body(&w, import.title) };
	for (const struct story_event *e = story->events; e < story->events + story->event_count;
	     e++) {
		const struct story_event *edit =
			e->comment && e->comment->edit ? e->comment->edit : e;

		date = moment(e->date, date);
		if (e->comment || e->aside)
			import.posts[import.post_count++] =
				(struct post){ author(e->actor), date, moment(edit->date, date),
					       comment_body(&w, e) };
	}
	return import;
}
