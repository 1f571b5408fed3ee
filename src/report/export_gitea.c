/* What `gitea restore-repo` reads. The files are YAML, of which JSON is nearly a part. */
#include "base/json.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/utf8.h"
#include "report/export.h"
#include "report/import.h"

struct milestone {
	struct date created, closed;
	bool open;
};

struct dump {
	struct folder *folder;
	struct folder_file issues;
	size_t issue_count;
	struct intern labels, milestone_titles;
	struct milestone *milestones; /* by the title's number, less one */
	size_t milestone_room;
	struct buf json, yaml;
};

/* Ends the JSON so far, and gives it with the characters escaped that YAML refuses or takes for
 * line ends. They can only stand in strings. */
static struct slice take_yaml(struct dump *d)
{
	static const struct slice escapes[][2] = {
		{ SLICE("\xe2\x80\xa8"), SLICE("\\u2028") },
		{ SLICE("\xe2\x80\xa9"), SLICE("\\u2029") },
		{ SLICE(UTF8_BOM), SLICE("\\ufeff") },
		{ SLICE("\xef\xbf\xbe"), SLICE("\\ufffe") },
		{ SLICE("\xef\xbf\xbf"), SLICE("\\uffff") },
	};
	struct slice rest = buf_slice(&d->json);

	d->json.n = d->yaml.n = 0;
	while (rest.n) {
		size_t plain = slice_run(rest, is_ascii), i = 0;

		buf_add(&d->yaml, slice_head(rest, plain));
		rest = slice_from(rest, plain);
		while (i < COUNT(escapes) && !slice_starts(rest, escapes[i][0]))
			i++;
		buf_add(&d->yaml, i < COUNT(escapes) ? escapes[i][1] : slice_head(rest, 1));
		rest = slice_from(rest, i < COUNT(escapes) ? escapes[i][0].n : 1);
	}
	return buf_slice(&d->yaml);
}

/* An array has an object on each line. */
static void begin_object(struct dump *d, size_t index)
{
	buf_add(&d->json, index ? S(",\n{") : S("[\n{"));
}

static struct slice end_array(struct dump *d, size_t count)
{
	buf_add(&d->json, count ? S("\n]\n") : S("[]\n"));
	return take_yaml(d);
}

static void add_post(struct buf *json, const struct post *post)
{
	json_string(json, "poster_name", post->author);
	import_add_date(json, "created", post->created);
	import_add_date(json, "updated", post->updated);
	json_string(json, "content", post->body);
}

static void note_milestone(struct dump *d, const struct import *import)
{
	uint32_t known = d->milestone_titles.count;
	uint32_t number = intern_add(&d->milestone_titles, import->milestone);
	struct date created = import->posts->created;
	struct milestone *m;

	if (!number)
		return;
	d->milestones = mem_grow(d->milestones, &d->milestone_room, number, sizeof(*m));
	m = &d->milestones[number - 1];
	if (number > known)
		*m = (struct milestone){ 0 };
	if (created.precision && (!m->created.precision || created.time < m->created.time))
		m->created = created;
	if (import->closed_at.time > m->closed.time)
		m->closed = import->closed_at;
	m->open |= !import->closed;
}

static void write_issue(struct dump *d, const struct import *import, uint64_t number)
{
	struct buf *json = &d->json;

	begin_object(d, d->issue_count++);
	json_number(json, "number", number);
	json_string(json, "title", import->title);
	json_string(json, "state", import->closed ? S("closed") : S("open"));
	import_add_date(json, "closed", import->closed_at);
	json_string(json, "milestone", import->milestone);
	json_raw(json, "labels", "[");
	for (size_t i = 0; i < import->labels.count; i++) {
		json_raw(json, NULL, "{");
		json_string(json, "name", import->labels.items[i]);
		buf_add_byte(json, '}');
		intern_add(&d->labels, import->labels.items[i]);
	}
	buf_add_byte(json, ']');
	add_post(json, import->posts);
	buf_add_byte(json, '}');
	folder_add(d->folder, &d->issues, take_yaml(d));
	note_milestone(d, import);
}

static void write_comments(struct dump *d, const struct import *import, uint64_t number)
{
	struct buf name = { .arena = import->labels.arena };

	for (size_t i = 1; i < import->post_count; i++) {
		begin_object(d, i - 1);
		json_number(&d->json, "issue_index", number);
		add_post(&d->json, &import->posts[i]);
		buf_add_byte(&d->json, '}');
	}
	buf_add(&name, S("comments/"));
	buf_add_number(&name, number, 1);
	buf_add(&name, S(".yml"));
	if (import->post_count > 1)
		folder_write(d->folder, buf_slice(&name), end_array(d, 1));
}

/* Labels of one field share a colour, and the first is for those of none. */
static void write_labels(struct dump *d)
{
	static const char *const colours[] = { "ededed", "c5def5", "c2e0c6", "fef2c0", "f9d0c4",
					       "d4c5f9", "bfdadc", "e9c8dd", "dde3b5" };
	uint32_t *sorted = intern_sorted(&d->labels);
	struct intern fields = { 0 };

	for (uint32_t i = 0; i < d->labels.count; i++) {
		struct slice name = intern_text(&d->labels, sorted[i]);
		struct slice field = slice_head(name, slice_find(name, S(": ")));
		uint32_t number = field.n < name.n ? intern_add(&fields, field) : 0;

		begin_object(d, i);
		json_string(&d->json, "name", name);
		json_string(&d->json, "color", slice_of(colours[number % COUNT(colours)]));
		buf_add_byte(&d->json, '}');
	}
	intern_free(&fields);
	folder_write(d->folder, S("label.yml"), end_array(d, d->labels.count));
	free(sorted);
}

/* Mail does not tell of milestones themselves: one lasts as long as its issues do. */
static void write_milestones(struct dump *d)
{
	uint32_t *sorted = intern_sorted(&d->milestone_titles);

	for (uint32_t i = 0; i < d->milestone_titles.count; i++) {
		const struct milestone *m = &d->milestones[sorted[i] - 1];

		begin_object(d, i);
		json_string(&d->json, "title", intern_text(&d->milestone_titles, sorted[i]));
		json_string(&d->json, "state", m->open ? S("open") : S("closed"));
		import_add_date(&d->json, "created", m->created);
		if (!m->open)
			import_add_date(&d->json, "closed", m->closed);
		buf_add_byte(&d->json, '}');
	}
	folder_write(d->folder, S("milestone.yml"), end_array(d, d->milestone_titles.count));
	free(sorted);
}

static struct slice find_project(const struct stories *stories)
{
	struct slice key, project, found = { 0 }, series = { 0 };
	const struct tracker *tracker;
	size_t left_out = 0;

	for (size_t cursor = 0; stories_next_key(stories, &cursor, &key, &tracker);) {
		if (!import_number(key, tracker, &project)) {
			left_out++;
			continue;
		}
		key = slice_head(key, project.n + 1);
		if (series.n && !slice_eq(series, key))
			msg_die("--gitea keeps the issues' numbers, so it takes one project, but the input has "
				"%.*s and %.*s; choose one with mxpick 'project=%.*s', and list them all with mxstat project issues",
				SLICE_ARG(found), SLICE_ARG(project), SLICE_ARG(found));
		series = key;
		found = project;
	}
	if (left_out)
		msg_note(
			"left out %zu wiki page%s or merge request%s, for lack of a number among the issues",
			left_out, left_out == 1 ? "" : "s", left_out == 1 ? "" : "s");
	if (!series.n)
		msg_note("the input has no issue with a number, so Gitea will get none");
	return found;
}

void export_gitea(struct folder *folder, struct stories *stories)
{
	struct slice project = find_project(stories), own;
	struct dump d = { .folder = folder, .issues = folder_create(folder, S("issue.yml")) };

	for (const struct story *story; (story = stories_next(stories)) != NULL;) {
		uint64_t number = import_number(story->key, story->outcome.tracker, &own);
		struct import import;

		if (!number)
			continue;
		import = import_story(story, stories);
		write_issue(&d, &import, number);
		write_comments(&d, &import, number);
	}
	folder_add(folder, &d.issues, end_array(&d, d.issue_count));
	folder_close(folder, &d.issues);
	write_labels(&d);
	write_milestones(&d);
	json_raw(&d.json, NULL, "{");
	json_string(&d.json, "name", project);
	buf_add(&d.json, S("}\n"));
	folder_finish(folder, take_yaml(&d));

	intern_free(&d.labels);
	intern_free(&d.milestone_titles);
	free(d.milestones);
	buf_free(&d.json);
	buf_free(&d.yaml);
}
