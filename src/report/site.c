/* The stories are gone through twice: for what pages tell of each other, and to write them. */
#include "base/hash.h"
#include "base/mem.h"
#include "base/text.h"
#include "base/utf8.h"
#include "report/site_mask.h"
#include "report/site_parts.h"

enum { MOST_TAGS = 3, LONGEST_TAG = 30, LONGEST_WORDS = 60, MOST_WORDS = 300 };

struct entry *site_entry(const struct site *site, struct slice key)
{
	uint32_t number = intern_find(&site->keys, key);

	return number ? &site->entries[number - 1] : NULL;
}

/* A wiki's page can have an address in its key, and the file's name must not give that away. */
static struct slice file_of(struct site *site, struct slice key)
{
	struct buf name = { .arena = &site->scratch }, stem = name;

	buf_add(&stem, mask_addresses(&site->scratch, key));
	if (!slice_eq(buf_slice(&stem), key))
		buf_add_number(&stem, hash_fixed(key), 1);
	folder_add_name(&name, buf_slice(&stem));
	buf_add(&name, S(".html"));
	return arena_copy(&site->kept, buf_slice(&name));
}

/* Gives the number of projects. */
static uint32_t list_keys(struct site *site, const struct stories *stories)
{
	const struct tracker *tracker;
	struct intern projects = { 0 };
	size_t room = 0, sizes_room = 0, most = 0, *sizes = NULL;
	struct slice key;
	uint32_t count;

	for (size_t cursor = 0; stories_next_key(stories, &cursor, &key, &tracker);) {
		struct slice project = tracker_project(tracker, key);
		uint32_t number = intern_add(&site->keys, key);
		bool is_new = intern_is_new(&projects, project) || !sizes;
		uint32_t rank = intern_find(&projects, project);

		site->entries = mem_grow(site->entries, &room, number, sizeof(*site->entries));
		site->entries[number - 1] =
			(struct entry){ .key = key, .file = file_of(site, key) };
		sizes = mem_grow(sizes, &sizes_room, (size_t)rank + 1, sizeof(*sizes));
		sizes[0] = 0;
		sizes[rank] = is_new ? 1 : sizes[rank] + 1;
		if (sizes[rank] > most) {
			most = sizes[rank];
			site->project = project;
		}
		arena_reset(&site->scratch);
	}
	count = projects.count;
	intern_free(&projects);
	free(sizes);
	return count;
}

static void add_backlink(struct site *site, const struct entry *from, struct slice key, bool moved)
{
	struct entry *to = site_entry(site, key);
	struct backlink *link;

	if (!to)
		return;
	link = arena_alloc(&site->kept, sizeof(*link));
	*link = (struct backlink){ from, moved, to->backlinks };
	to->backlinks = link;
}

static bool is_tag(const struct story_field *field)
{
	return field->role == ROLE_TYPE || field->filing == FILING_TAG ||
	       field->filing == FILING_CATEGORY;
}

/* Of the people, the filter knows the assignee. Lists of those who get mail would drown the rest.
 */
static void note_fields(struct site *site, struct entry *entry, const struct story *story)
{
	struct buf tags = { .arena = &site->scratch }, words = tags;
	size_t tag_count = 0;

	if (!slice_eq(page_key(site, story->key), story->key))
		buf_add(&words, story->key);
	for (size_t i = 0; i < story->field_count; i++) {
		const struct story_field *field = &story->fields[i];

		if (field->people && field->role != ROLE_ASSIGNEE)
			continue;
		for (size_t m = 0; m < field->members.count; m++) {
			struct slice member = page_mask(site, field->members.items[m]);

			if (is_tag(field) && tag_count < MOST_TAGS && member.n <= LONGEST_TAG) {
				buf_add_item(&tags, S("\n"), member);
				tag_count++;
			} else if (member.n <= LONGEST_WORDS && words.n < MOST_WORDS) {
				buf_add_item(&words, S(" "), member);
			}
		}
	}
	entry->tags = arena_copy(&site->kept, buf_slice(&tags));
	entry->words = arena_copy(&site->kept, buf_slice(&words));
}

static void note_name(struct site *site, const struct story_event *e)
{
	uint32_t number;

	if (!e->name.n || slice_eq(e->name, e->actor) ||
	    slice_eq(page_mask(site, e->actor), e->actor))
		return;
	number = intern_find(&site->addresses, e->actor);
	if (!number) {
		number = intern_add(&site->addresses, e->actor);
		site->names = mem_grow(site->names, &site->name_room, (size_t)number + 1,
				       sizeof(*site->names));
		site->names[number] = arena_copy(&site->kept, e->name);
	} else if (!slice_ieq(site->names[number], e->name)) {
		site->names[number].n = 0;
	}
}

static void note_story(struct site *site, const struct story *story)
{
	struct entry *entry = site_entry(site, story->key);

	entry->title = story->title.n ? arena_copy(&site->kept, story->title) : S("(no title)");
	entry->reporter = arena_copy(&site->kept, story->reporter);
	entry->state = story->state                        ? state_name(story->state)
		       : story->outcome.tracker->project.n ? S("page")
							   : S("unknown");
	entry->created = story->created;
	entry->last = story->last;
	entry->comments = story->comment_count;
	note_fields(site, entry, story);
	for (size_t i = 0; i < story->event_count; i++)
		note_name(site, &story->events[i]);
	add_backlink(site, entry, story->moved_to, true);
	for (size_t i = 0; i < story->refs.count; i++)
		if (!slice_eq(story->refs.items[i], story->moved_to))
			add_backlink(site, entry, story->refs.items[i], false);
	chart_add(&site->chart, story);
	if (!story->first.precision)
		return;
	if (!site->first.precision || story->first.time < site->first.time)
		site->first = story->first;
	if (!site->last.precision || story->last.time > site->last.time)
		site->last = story->last;
}

void site_write(struct folder *folder, struct stories *stories, const char *title,
		bool show_addresses)
{
	struct site site = { .show_addresses = show_addresses, .title = S("Issue archive") };
	const struct story *story;

	if (list_keys(&site, stories) == 1)
		site.title = text_join(&site.kept, site.project, S(" issues"));
	if (title && *title) {
		struct buf repaired = { .arena = &site.kept };

		utf8_add_repaired(&repaired, slice_of(title));
		site.title = buf_slice(&repaired);
	}
	chart_open(&site.chart);
	for (; (story = stories_next(stories)) != NULL; arena_reset(&site.scratch))
		note_story(&site, story);

	folder_write(folder, S("site.css"), site_css);
	folder_write(folder, S("site.js"), site_js);
	folder_write(folder, S("site.svg"), site_svg);
	for (; (story = stories_next(stories)) != NULL; arena_reset(&site.scratch)) {
		struct slice file = site_entry(&site, story->key)->file;

		page_of_issue(&site, story);
		folder_write(folder, text_join(&site.scratch, S(SITE_PAGES), file),
			     buf_slice(&site.out));
	}
	page_of_index(&site);
	folder_finish(folder, buf_slice(&site.out));

	chart_free(&site.chart);
	intern_free(&site.keys);
	intern_free(&site.addresses);
	free(site.names);
	arena_free(&site.kept);
	arena_free(&site.scratch);
	buf_free(&site.out);
	free(site.entries);
}
