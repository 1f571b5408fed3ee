#include "base/mem.h"
#include "base/msg.h"
#include "event/aliases.h"
#include "event/events.h"
#include "report/story.h"

/* A record with more events stays in memory, as it would else be read again for each of them. */
enum { MOST_READ_AGAIN = 32 };

struct shelved_issue {
	const struct tracker *tracker; /* NULL while only a move has named the key */
	uint32_t latest;               /* in stories.events, counted from 1 */
	bool only_replies;
};

struct shelved_event {
	struct spooled record;
	struct event *kept; /* in the place of that */
	uint32_t order;     /* within the record */
	uint32_t earlier;   /* the one before it of the same issue */
};

static struct shelved_issue *shelve(struct stories *s, struct slice key, struct shelved_event event)
{
	uint32_t number = intern_add(&s->keys, key);

	s->issues = mem_grow(s->issues, &s->issue_room, (size_t)number + 1, sizeof(*s->issues));
	while (s->issue_count <= number)
		s->issues[s->issue_count++] = (struct shelved_issue){ .only_replies = true };
	event.earlier = s->issues[number].latest;
	s->events = mem_grow(s->events, &s->event_room, s->event_count + 1, sizeof(*s->events));
	s->events[s->event_count++] = event;
	s->issues[number].latest = (uint32_t)s->event_count;
	return &s->issues[number];
}

static void shelve_event(struct stories *s, struct event *ev, struct shelved_event event)
{
	struct slice key = event_key(ev), from = event_details(ev)->moved_from;
	struct shelved_issue *issue = shelve(s, key, event);

	if (issue->only_replies)
		issue->tracker = ev->notice->tracker;
	issue->only_replies &= ev->action == ACTION_POSTED;
	if (from.n && !slice_eq(from = alias_of_key(ev->arena, from), key))
		shelve(s, from, event);
}

/* The line must live in the arena. */
static struct event *open_events(struct slice line, struct arena *arena)
{
	struct record *rec = arena_alloc(arena, sizeof(*rec));

	record_reopen(line, rec);
	return events_of(rec, arena);
}

void stories_add(struct stories *s, const struct record *rec)
{
	struct event *first = events_of(rec, &s->arena);
	struct spooled place = { 0 };
	size_t count = 0;

	for (const struct event *ev = first; ev; ev = ev->next)
		count += ev->key.n > 0;
	if (count > MOST_READ_AGAIN)
		first = open_events(arena_copy(&s->kept, rec->line), &s->kept);
	else if (count)
		place = spool_line(&s->spool, rec->line);
	for (struct event *ev = first; ev; ev = ev->next)
		if (ev->key.n)
			shelve_event(
				s, ev,
				(struct shelved_event){ place, place.n ? NULL : ev, ev->order, 0 });
	arena_reset(&s->arena);
}

void stories_end(struct stories *s)
{
	s->sorted = intern_sorted(&s->keys);
}

void stories_read(struct stories *s, struct cli *cli)
{
	struct records records = { 0 };
	struct record rec;

	*s = (struct stories){ 0 };
	for (records_open(&records, cli); records_next(&records, &rec);)
		stories_add(s, &rec);
	stories_end(s);
}

void stories_spare(const struct stories *s, const struct folder *folder)
{
	if (!s->event_count && (folder->finished || msg_finish()))
		msg_die("no issue was read, so %s is left as it was", folder->path);
}

bool stories_next_key(const struct stories *s, size_t *cursor, struct slice *key,
		      const struct tracker **tracker)
{
	while (*cursor < s->keys.count) {
		uint32_t number = s->sorted[(*cursor)++];

		*key = intern_text(&s->keys, number);
		if ((*tracker = s->issues[number].tracker) != NULL)
			return true;
	}
	return false;
}

bool stories_have(const struct stories *s, struct slice key)
{
	uint32_t number = intern_find(&s->keys, key);

	return number && s->issues[number].tracker;
}

/* Events of one record follow each other, and share its reading. */
static struct event **take_events(struct stories *s, uint32_t latest, size_t *count)
{
	const struct shelved_event *read = NULL;
	struct event **events = NULL, *first = NULL;
	size_t room = 0;

	for (*count = 0; latest; latest = s->events[latest - 1].earlier) {
		const struct shelved_event *shelved = &s->events[latest - 1];
		struct event *ev = shelved->kept;

		if (!ev) {
			if (!read || read->record.offset != shelved->record.offset)
				first = open_events(
					spool_get(&s->spool, shelved->record, &s->arena),
					&s->arena);
			read = shelved;
			for (ev = first; ev->order != shelved->order;)
				ev = ev->next;
		}
		events = arena_grow(&s->arena, events, &room, *count + 1, sizeof(struct event *));
		events[(*count)++] = ev;
	}
	return events;
}

static void forget_story(struct stories *s)
{
	history_free(&s->history);
	s->history = (struct history){ 0 };
	arena_reset(&s->arena);
}

const struct story *stories_next(struct stories *s)
{
	const struct tracker *tracker;
	struct event **events;
	struct slice key;
	size_t count;

	forget_story(s);
	if (!stories_next_key(s, &s->next, &key, &tracker)) {
		s->next = 0;
		return NULL;
	}
	events = take_events(s, s->issues[s->sorted[s->next - 1]].latest, &count);
	story_tell(&s->story, key, events, count, &s->history, &s->arena);
	return &s->story;
}

void stories_free(struct stories *s)
{
	forget_story(s);
	arena_free(&s->kept);
	arena_free(&s->arena);
	spool_free(&s->spool);
	intern_free(&s->keys);
	free(s->issues);
	free(s->events);
	free(s->sorted);
}
