#include "issue/backlog.h"
#include "base/mem.h"
#include "base/msg.h"
#include "issue/track.h"
#include "query/field.h"
#include "query/spread.h"

#define BEFORE_ALL INT64_MIN

enum { MOST_QUIET_ROWS = 1000000 };

/* An issue that joins a kind, or leaves it. Once they are sorted, `open` is the kind's total. */
struct shift {
	int64_t time;
	uint32_t kind;
	int32_t open;
};

/* One issue, while its steps are gone through. */
struct walk {
	const struct outcome *outcome;
	struct slice key;
	struct track *tracks; /* by column; without an issue where that is no label */
	size_t joined;        /* its shifts from this one on have not been undone */
};

static struct slice label_of(const struct grouping *g, size_t column)
{
	struct choice field;

	return grouping_field(g, column, &field) ? field_label(&field) : S("");
}

const struct choice *backlog_want(struct backlog *b, struct history *history)
{
	static const struct slice of_key[] = { SLICE("key"), SLICE("project"), SLICE("source") };
	const struct grouping *g = b->grouping;
	struct choice field;

	for (size_t i = 0; i < g->count; i++) {
		if (label_of(g, i).n)
			history_want_label(history, label_of(g, i), &b->scratch);
		else if (grouping_field(g, i, &field) &&
			 !slice_among(field.name, of_key, COUNT(of_key)))
			return &g->by[i];
	}
	return NULL;
}

static void add_shift(struct backlog *b, struct shift shift)
{
	b->shifts = mem_grow(b->shifts, &b->room, b->count + 1, sizeof(shift));
	b->shifts[b->count++] = shift;
}

static struct slice value_of(const struct walk *w, struct track *track, struct slice name)
{
	if (track->issue) {
		struct values values = track_values(track);

		return values_joined(&values);
	}
	if (slice_eq(name, S("source")))
		return slice_of(w->outcome->tracker->name);
	if (slice_eq(name, S("project")))
		return tracker_project(w->outcome->tracker, w->key);
	return slice_eq(name, S("key")) ? w->key : S("");
}

/* The issue leaves the kinds that it was of, and if it is open joins those that it is of now. */
static void recount(struct backlog *b, struct walk *w, int64_t time, bool open)
{
	const struct grouping *g = b->grouping;
	struct buf name = { .arena = &b->scratch };
	struct spread spread = { 0 };

	for (size_t end = b->count; w->joined < end; w->joined++)
		add_shift(b, (struct shift){ time, b->shifts[w->joined].kind, -1 });
	w->joined = b->count;
	for (size_t i = 0; open && i < g->count; i++)
		if (g->by[i].members)
			spread_add(&spread, g->by[i].name, track_values(&w->tracks[i]).members);
	for (; open && spread_next(&spread); name.n = 0) {
		for (size_t i = 0; i < g->count; i++)
			grouping_add_value(&name,
					   g->by[i].members
						   ? *spread_member(&spread, g->by[i].name)
						   : value_of(w, &w->tracks[i], g->by[i].name));
		add_shift(b, (struct shift){ time, intern_add(&b->kinds, buf_slice(&name)), 1 });
	}
}

/* The first time after this one at which issues are counted. */
static int64_t next_count(const struct backlog *b, int64_t time)
{
	int64_t end = time == BEFORE_ALL ? time : grouping_end(b->grouping, time);

	return time < b->limits->period.end && b->limits->period.end < end ? b->limits->period.end
									   : end;
}

/* An undated step counts as at the time of the one before it. */
void backlog_add(struct backlog *b, const struct issue *issue, const struct outcome *outcome)
{
	const struct grouping *g = b->grouping;
	struct walk w = { outcome, intern_text(&issue->history->keys, issue->steps->key),
			  arena_alloc(&b->scratch, g->count * sizeof(*w.tracks)), b->count };
	int64_t time = BEFORE_ALL;

	for (size_t i = 0; i < g->count; i++) {
		w.tracks[i] = (struct track){ .parted = g->by[i].members, .arena = &b->scratch };
		if (label_of(g, i).n) {
			w.tracks[i].issue = issue;
			w.tracks[i].label = history_label(issue->history, outcome->tracker,
							  label_of(g, i), &b->scratch);
		}
	}
	for (const struct step *step = replay_next(issue, outcome, NULL), *next; step;
	     step = next) {
		next = replay_next(issue, outcome, step);
		if (step->precision && step->time > time)
			time = step->time;
		for (size_t i = 0; i < g->count; i++)
			if (w.tracks[i].issue)
				track_step(&w.tracks[i], step);
		if (!next || (next->precision && next->time >= next_count(b, time)))
			recount(b, &w, time, step->reached == STATE_OPEN);
	}
	for (size_t i = 0; i < g->count; i++)
		track_free(&w.tracks[i]);
	arena_reset(&b->scratch);
}

static int by_kind_and_time(const void *a, const void *b)
{
	const struct shift *x = a, *y = b;

	return x->kind != y->kind ? ORDER(x->kind, y->kind) : ORDER(x->time, y->time);
}

static int64_t open_before(const struct backlog *b, uint32_t kind, int64_t end)
{
	struct shift sought = { end < b->limits->period.end ? end : b->limits->period.end, kind,
				0 };
	size_t low = 0;

	for (size_t high = b->count; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (by_kind_and_time(&b->shifts[middle], &sought) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low && b->shifts[low - 1].kind == kind ? b->shifts[low - 1].open : 0;
}

/* Adds a kind's groups for the periods, from one time up to another, that it ends with open issues.
 */
static void add_groups(struct backlog *b, uint32_t kind, struct period times, size_t most)
{
	for (int64_t time = times.start; time < times.end; time = grouping_end(b->grouping, time)) {
		if (open_before(b, kind, grouping_end(b->grouping, time)))
			grouping_add_at(b->grouping, intern_text(&b->kinds, kind), time,
					&b->scratch);
		arena_reset(&b->scratch);
		if (b->grouping->names.count > most)
			msg_die("'open' would need over %d rows without an event; group by longer periods or fewer values, or set date limits",
				MOST_QUIET_ROWS);
	}
}

void backlog_close(struct backlog *b)
{
	bool has_periods = grouping_end(b->grouping, 0) != INT64_MAX;
	size_t most = b->grouping->names.count + b->count + MOST_QUIET_ROWS;

	mem_sort(b->shifts, b->count, sizeof(*b->shifts), by_kind_and_time);
	for (size_t i = 1; i < b->count; i++)
		if (b->shifts[i].kind == b->shifts[i - 1].kind)
			b->shifts[i].open += b->shifts[i - 1].open;
	for (uint32_t kind = 1; !has_periods && kind <= b->kinds.count; kind++)
		add_groups(b, kind, (struct period){ 0, 1 }, most);
	for (size_t i = 0; has_periods && i < b->count; i++) {
		const struct shift *s = &b->shifts[i];
		int64_t end = i + 1 < b->count && s[1].kind == s->kind ? s[1].time : INT64_MAX;
		struct period span;

		for (size_t cursor = 0; s->open > 0 && limits_next_span(b->limits, &cursor, &span);)
			add_groups(b, s->kind,
				   (struct period){ s->time > span.start ? s->time : span.start,
						    end < span.end ? end : span.end },
				   most);
	}
}

int64_t backlog_of(struct backlog *b, uint32_t group)
{
	struct buf kind = { .arena = &b->scratch };
	int64_t end;

	arena_reset(&b->scratch);
	if (!grouping_part(b->grouping, group, &kind, &end))
		return -1;
	return open_before(b, intern_find(&b->kinds, buf_slice(&kind)), end);
}

void backlog_free(struct backlog *b)
{
	free(b->shifts);
	intern_free(&b->kinds);
	arena_free(&b->scratch);
}
