#include "event/events.h"
#include "base/mem.h"
#include "event/tracker.h"
#include <inttypes.h>

/* The events of one record can share a text, such as the comment on a batch of issues. */
enum { MOST_SHARED_MIB = 256 };

static void find_tracker(struct notice *n)
{
	for (const struct tracker *const *tracker = trackers;; tracker++) {
		n->tracker = *tracker;
		for (size_t i = 0; i < COUNT(n->tracker->readers) && n->tracker->readers[i]; i++) {
			n->reader = n->tracker->readers[i];
			if (n->reader->read(n))
				return;
			n->first = n->last = NULL;
		}
	}
}

struct part {
	size_t place, order;
	struct event *ev;
};

static int by_place(const void *a, const void *b)
{
	const struct part *x = a, *y = b;

	return x->place != y->place ? ORDER(x->place, y->place) : ORDER(x->order, y->order);
}

/* The event in whose part an offset falls. So a flag that an earlier release wrote still names an
 * event where this one draws the lines elsewhere. */
static struct event *event_at(const struct part *parts, size_t count, uint64_t offset)
{
	while (count > 1) {
		size_t half = count / 2;

		if (parts[half].place <= offset)
			parts += half, count -= half;
		else
			count = half;
	}
	return parts->ev;
}

static void keep_only(struct notice *n, struct slice offsets)
{
	struct event **link = &n->first;
	struct part *parts = NULL;
	size_t count = 0, room = 0;
	uint64_t offset;

	if (!n->first || !is_digit(slice_at(offsets, 0)))
		return;
	for (struct event *ev = n->first; ev; ev = ev->next) {
		parts = arena_grow(n->arena, parts, &room, count + EVENT_PLACES, sizeof(*parts));
		for (size_t i = 0; i < EVENT_PLACES; i++, count++)
			parts[count] = (struct part){ ev->places[i], count, ev };
	}
	mem_sort(parts, count, sizeof(*parts), by_place);
	do {
		if (!slice_take_number(&offsets, &offset))
			offset = UINT64_MAX;
		event_at(parts, count, offset)->passes = true;
	} while (slice_eat(&offsets, S(",")) && is_digit(slice_at(offsets, 0)));
	for (struct event *ev = n->first; ev; ev = ev->next) {
		if (ev->passes) {
			*link = n->last = ev;
			link = &ev->next;
		}
	}
	*link = NULL;
}

static void limit_events(struct notice *n)
{
	uint64_t left = ((uint64_t)MOST_SHARED_MIB << 20) + 2 * (uint64_t)n->rec->line.n;

	for (struct event *ev = n->first; ev->next; ev = ev->next) {
		uint64_t size = event_own(ev).text.n + n->subject.n + ev->key.n + ev->url.text.n;

		if (size > left) {
			msg_loss(
				(struct place){
					arena_copy(n->arena, notice_column(n, COLUMN_ORIGIN)).p,
					0 },
				"this message's events repeat over %d MiB of its text, so all but the first %" PRIu32
				" were left out",
				MOST_SHARED_MIB, ev->order + 1);
			(n->last = ev)->next = NULL;
			return;
		}
		left -= size;
	}
}

struct event *events_of(const struct record *rec, struct arena *arena)
{
	struct notice *n = arena_alloc(arena, sizeof(*n));

	notice_open(n, rec, arena);
	find_tracker(n);
	n->several = n->first != n->last;
	if (n->several) {
		limit_events(n);
		keep_only(n, n->flags.only);
	}
	return n->first;
}

void events_open(struct events *events, struct cli *cli)
{
	*events = (struct events){ 0 };
	records_open(&events->records, cli);
}

struct event *events_next(struct events *events)
{
	if (events->latest && events->latest->next)
		return events->latest = events->latest->next;
	arena_reset(&events->arena);
	if (records_next(&events->records, &events->rec))
		return events->latest = events_of(&events->rec, &events->arena);
	arena_free(&events->arena);
	return events->latest = NULL;
}

struct slice events_passed(const struct notice *n, bool passes)
{
	struct buf offsets = { .arena = n->arena }, line = { .arena = n->arena };
	bool all = true;

	for (const struct event *ev = n->first; ev; ev = ev->next)
		all &= ev->passes == passes;
	if (all)
		return n->rec->line;
	for (const struct event *ev = n->first; ev; ev = ev->next) {
		if (ev->passes == passes) {
			buf_add(&offsets, offsets.n ? S(",") : S(""));
			buf_add_number(&offsets, ev->places[0], 1);
		}
	}
	if (offsets.n)
		record_add_only(&line, n->rec, buf_slice(&offsets));
	return buf_slice(&line);
}
