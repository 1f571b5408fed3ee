#include "issue/measure.h"
#include "base/mem.h"
#include "issue/order.h"
#include "issue/replay.h"

enum counted {
	EVENTS,
	ISSUES,
	OPENED,
	CLOSED,
	COMMENTS,
	PEOPLE,
	NEWCOMERS,
	MERGED,
	REOPENED,
	COUNTS
};
enum { OPEN = COUNTS, FIRST, LAST, RESPONSE, DURATION, MEASURES };

static const struct word measures[MEASURES] = {
	[EVENTS] = { "events", "events, of which a record may hold several", VALUE_NUMBER },
	[ISSUES] = { "issues", "distinct keys", VALUE_NUMBER },
	[OPENED] = { "opened", "issues created", VALUE_NUMBER },
	[CLOSED] = { "closed", "issues that went from open or unknown to closed or merged",
		     VALUE_NUMBER },
	[COMMENTS] = { "comments", "comments, reviews, and text that came with a change",
		       VALUE_NUMBER },
	[PEOPLE] = { "people", "distinct actors that are not bots", VALUE_NUMBER },
	[NEWCOMERS] = { "newcomers", "people whose first event in the input is in this group",
			VALUE_NUMBER },
	[MERGED] = { "merged", "pull requests merged", VALUE_NUMBER },
	[REOPENED] = { "reopened", "reopenings", VALUE_NUMBER },
	[OPEN] = { "open", "issues known to be open at the end of the period", VALUE_NUMBER },
	[FIRST] = { "first", "the date of the group's first event", VALUE_DATE },
	[LAST] = { "last", "the date of its last event", VALUE_DATE },
	[RESPONSE] = { "response", "median hours to a first answer, of issues created in it",
		       VALUE_NUMBER },
	[DURATION] = { "duration", "median hours to closing, of issues closed in it",
		       VALUE_NUMBER },
};

struct tally {
	uint64_t counts[COUNTS];
	uint32_t issue, closed, merged; /* the keys last counted, since each counts once */
	const struct step *first, *last;
	double response, duration;
	int64_t open; /* -1 where it is not counted */
};

/* Numbers that belong to groups. Sorted, those of one group stand together. */
struct samples {
	struct sample {
		uint32_t group;
		int64_t value;
	} * items;
	size_t count, room;
};

struct census {
	const struct grouping *grouping;
	struct backlog *backlog;
	struct tally *tallies;
	struct samples responses, durations;
	struct intern met;          /* a group and a person */
	const struct step **debuts; /* by person */
};

struct word measure_word(size_t index)
{
	return index < MEASURES ? measures[index] : (struct word){ 0 };
}

bool measure_is_open(const struct choice *measure)
{
	return measure->index == OPEN;
}

static void add_samples(const struct census *c, struct samples *samples, const struct step *step,
			int64_t value)
{
	struct group_set set = grouping_set(c->grouping, value == NO_TIME ? 0 : step->note);

	for (size_t i = 0; i < set.count; i++) {
		samples->items = mem_grow(samples->items, &samples->room, samples->count + 1,
					  sizeof(*samples->items));
		samples->items[samples->count++] = (struct sample){ set.groups[i], value };
	}
}

static int by_sample(const void *a, const void *b)
{
	const struct sample *x = a, *y = b;

	return x->group != y->group ? ORDER(x->group, y->group) : ORDER(x->value, y->value);
}

static void take_medians(struct census *c, struct samples *samples)
{
	mem_sort(samples->items, samples->count, sizeof(*samples->items), by_sample);
	for (size_t start = 0, end = 0; start < samples->count; start = end) {
		const struct sample *items = samples->items;
		struct tally *tally = &c->tallies[items[start].group];
		int64_t middle_two;

		while (end < samples->count && items[end].group == items[start].group)
			end++;
		middle_two = items[(start + end - 1) / 2].value + items[(start + end) / 2].value;
		*(samples == &c->responses ? &tally->response : &tally->duration) =
			(double)middle_two / 2;
	}
	free(samples->items);
}

/* Whether the key is another than the one last counted. */
static bool once(uint32_t *last, uint32_t key)
{
	bool fresh = *last != key;

	*last = key;
	return fresh;
}

static bool is_person(const struct step *step)
{
	return step->actor && !step->bot;
}

static void count_step(struct census *c, const struct step *step, uint32_t group)
{
	struct tally *t = &c->tallies[group];
	const uint32_t pair[] = { group, step->actor };

	t->counts[EVENTS]++;
	t->counts[ISSUES] += once(&t->issue, step->key);
	t->counts[OPENED] += step->opens;
	t->counts[CLOSED] += step->closes && once(&t->closed, step->key);
	t->counts[MERGED] += step->merges && once(&t->merged, step->key);
	t->counts[REOPENED] += step->reopens;
	t->counts[COMMENTS] += step->comment;
	t->counts[PEOPLE] +=
		is_person(step) &&
		intern_is_new(&c->met, (struct slice){ (const char *)pair, sizeof(pair) });
	if (step->precision && (!t->first || step_order(step, t->first) < 0))
		t->first = step;
	if (step->precision && (!t->last || step_order(step, t->last) > 0))
		t->last = step;
}

static void count_issue(struct census *c, const struct issue *issue)
{
	if (issue->steps->key) {
		struct outcome outcome = replay(issue);

		add_samples(c, &c->responses, outcome.creation, outcome.response);
		add_samples(c, &c->durations, outcome.closing, outcome.duration);
		if (c->backlog)
			backlog_add(c->backlog, issue, &outcome);
	}
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		struct group_set set = grouping_set(c->grouping, step->note);
		const struct step **debut = &c->debuts[step->actor];

		for (size_t i = 0; i < set.count; i++)
			count_step(c, step, set.groups[i]);
		if (is_person(step) && (!*debut || step_order(step, *debut) < 0))
			*debut = step;
	}
}

/* Gives the groups from `first` on empty tallies. */
static void add_tallies(struct census *c, uint32_t first)
{
	c->tallies =
		mem_resize(c->tallies, (size_t)c->grouping->names.count + 1, sizeof(*c->tallies));
	for (uint32_t group = first; group <= c->grouping->names.count; group++)
		c->tallies[group] =
			(struct tally){ .response = NO_TIME, .duration = NO_TIME, .open = -1 };
}

static void count_open(struct census *c)
{
	uint32_t known = c->grouping->names.count;

	backlog_close(c->backlog);
	add_tallies(c, known + 1);
	for (uint32_t group = 1; group <= c->grouping->names.count; group++)
		c->tallies[group].open = backlog_of(c->backlog, group);
}

struct tally *measure_all(struct history *history, const struct grouping *grouping,
			  struct backlog *backlog)
{
	struct census c = { .grouping = grouping, .backlog = backlog };

	add_tallies(&c, 0);
	c.debuts = mem_zeroed((size_t)history->people.count + 1, sizeof(const struct step *));
	for (struct issue issue = { .history = history }; order_next_issue(&issue);)
		count_issue(&c, &issue);
	for (uint32_t person = 1; person <= history->people.count; person++) {
		struct group_set set =
			grouping_set(grouping, c.debuts[person] ? c.debuts[person]->note : 0);

		for (size_t i = 0; i < set.count; i++)
			c.tallies[set.groups[i]].counts[NEWCOMERS]++;
	}
	take_medians(&c, &c.responses);
	take_medians(&c, &c.durations);
	if (backlog)
		count_open(&c);
	intern_free(&c.met);
	free(c.debuts);
	return c.tallies;
}

void measure_add(struct buf *out, const struct tally *tallies, uint32_t group,
		 const struct choice *measure)
{
	const struct tally *t = &tallies[group];

	if (measure->index < COUNTS)
		buf_add_number(out, t->counts[measure->index], 1);
	else if (measure->index >= RESPONSE)
		replay_add_time(out, measure->index == RESPONSE ? t->response : t->duration,
				HOUR_SECONDS);
	else if (measure->index == OPEN && t->open >= 0)
		buf_add_number(out, (uint64_t)t->open, 1);
	else if (measure->index != OPEN && t->first)
		date_add(out, step_date(measure->index == FIRST ? t->first : t->last));
}

struct ranked {
	double size;
	uint32_t place, group;
};

/* An empty value is the least. */
static double size_of(const struct tally *t, size_t measure)
{
	if (measure < COUNTS)
		return (double)t->counts[measure];
	if (measure == OPEN)
		return (double)t->open;
	if (measure >= RESPONSE)
		return measure == RESPONSE ? t->response : t->duration;
	return (double)(!t->first ? INT64_MIN : (measure == FIRST ? t->first : t->last)->time);
}

static int by_size(const void *a, const void *b)
{
	const struct ranked *x = a, *y = b;

	return x->size != y->size ? ORDER(y->size, x->size) : ORDER(x->place, y->place);
}

uint32_t *measure_sorted(const struct tally *tallies, const struct grouping *grouping,
			 const struct choice *measure)
{
	uint32_t *order = intern_sorted(&grouping->names), count = grouping->names.count;
	struct ranked *ranks;

	if (!measure)
		return order;
	ranks = mem_zeroed(count, sizeof(*ranks));
	for (uint32_t i = 0; i < count; i++)
		ranks[i] =
			(struct ranked){ size_of(&tallies[order[i]], measure->index), i, order[i] };
	mem_sort(ranks, count, sizeof(*ranks), by_size);
	for (uint32_t i = 0; i < count; i++)
		order[i] = ranks[i].group;
	free(ranks);
	return order;
}
