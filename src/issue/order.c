#include "issue/order.h"
#include "base/hash.h"
#include "base/mem.h"
#include "issue/graph.h"

/* Sorted by group and rank, these give a new order. Equal ones keep theirs. */
struct seat {
	uint64_t group, rank;
	size_t index;
};

static int by_seat(const void *a, const void *b)
{
	const struct seat *x = a, *y = b;

	if (x->group != y->group)
		return ORDER(x->group, y->group);
	return x->rank != y->rank ? ORDER(x->rank, y->rank) : ORDER(x->index, y->index);
}

/* Puts the step at from[i] in place i, for every i. It uses up `from`. */
static void rearrange(struct step *steps, size_t *from, size_t count)
{
	for (size_t start = 0; start < count; start++) {
		struct step first = steps[start];
		size_t to = start;

		while (from[to] != start && from[to] != to) {
			size_t source = from[to];

			steps[to] = steps[source];
			from[to] = to;
			to = source;
		}
		steps[to] = first;
		from[to] = to;
	}
}

/* The steps of each group take the places that the group has, in the order of their ranks. */
static void reseat(struct step *steps, struct seat *seats, size_t count)
{
	size_t *from = mem_resize(NULL, count, 2 * sizeof(size_t)), *places = from + count;
	struct seat *unranked = mem_resize(NULL, count, sizeof(*seats));

	for (size_t i = 0; i < count; i++)
		unranked[i] = (struct seat){ seats[i].group, 0, i };
	mem_sort(unranked, count, sizeof(*seats), by_seat);
	for (size_t i = 0; i < count; i++)
		places[i] = unranked[i].index;
	free(unranked);
	mem_sort(seats, count, sizeof(*seats), by_seat);
	for (size_t i = 0; i < count; i++)
		from[places[i]] = seats[i].index;
	rearrange(steps, from, count);
	free(from);
}

/* The changes of a run of steps, as edges between values. */
struct chain {
	struct link {
		uint32_t step, from, to;
	} * links;
	size_t count, room;
	struct intern values;
};

/* A value that the cut hides is like no other. */
static uint32_t value_node(struct chain *chain, uint32_t label, uint64_t hash, bool cut)
{
	uint64_t name = hash_number(hash_number(label, hash), cut ? chain->values.count + 1 : 0);

	return intern_add(&chain->values, (struct slice){ (const char *)&name, sizeof(name) }) - 1;
}

static void read_chain(struct chain *chain, const struct issue *run)
{
	for (uint32_t i = 0; i < run->count; i++) {
		struct values changes = history_values(run->history, run->steps[i].changes);

		for (size_t c = 0; c < changes.count; c++) {
			const struct value *v = &changes.items[c];
			struct link link = { .step = i };

			if (v->flags & VALUE_OF_ITEMS)
				continue;
			link.from =
				value_node(chain, v->label, v->old_hash, v->flags & VALUE_OLD_CUT);
			link.to =
				value_node(chain, v->label, v->new_hash, v->flags & VALUE_NEW_CUT);
			chain->links = mem_grow(chain->links, &chain->room, chain->count + 1,
						sizeof(link));
			chain->links[chain->count++] = link;
		}
	}
}

/* Values that lead to each other form a circle; a value alone is a circle of one. Each circle has
 * two gates: the changes into it come before the first, those within it between the two, and
 * those out of it after the second. */
static uint32_t *rank_by_changes(const struct chain *chain, size_t steps)
{
	struct graph graph = { 0 };
	uint32_t *circles;

	for (size_t i = 0; i < chain->count; i++)
		graph_wait(&graph, chain->links[i].to, chain->links[i].from);
	circles = graph_rank(&graph, chain->values.count);
	for (const struct link *link = chain->links; link < chain->links + chain->count; link++) {
		uint32_t left = (uint32_t)steps + 2 * (circles[link->from] - 1);
		uint32_t entered = (uint32_t)steps + 2 * (circles[link->to] - 1);

		if (left == entered) {
			graph_wait(&graph, link->step, entered);
			graph_wait(&graph, entered + 1, link->step);
		} else {
			graph_wait(&graph, left + 1, left);
			graph_wait(&graph, link->step, left + 1);
			graph_wait(&graph, entered, link->step);
		}
	}
	free(circles);
	return graph_rank(&graph, steps + 2 * (size_t)chain->values.count);
}

static void settle_run(const struct issue *run)
{
	struct seat *seats = mem_resize(NULL, run->count, sizeof(*seats));
	struct chain chain = { 0 };

	for (size_t i = 0; i < run->count; i++) {
		const struct step *step = &run->steps[i];

		seats[i] = (struct seat){ step->comment_kind,
					  step->comment_kind ? step->comment_number : 0, i };
	}
	reseat(run->steps, seats, run->count);
	read_chain(&chain, run);
	if (chain.count > 1) {
		uint32_t *ranks = rank_by_changes(&chain, run->count);

		for (size_t i = 0; i < run->count; i++)
			seats[i] = (struct seat){ 0, ranks[i], i };
		free(ranks);
		reseat(run->steps, seats, run->count);
	}
	free(chain.links);
	intern_free(&chain.values);
	free(seats);
}

/* A day alone does not tell whether it came before a time on that day. */
static bool is_surely_earlier(const struct step *a, const struct step *b)
{
	return a->precision && b->precision && a->time + date_span(a->precision) <= b->time;
}

static void put_creation_first(const struct issue *issue)
{
	struct step *steps = issue->steps, creation;
	size_t from = 0, to;

	while (from < issue->count && steps[from].action != ACTION_CREATED)
		from++;
	if (from == issue->count)
		return;
	creation = steps[from];
	/* An undated reply has the time of its thread in its stamp, and stays behind an earlier
	 * one. */
	for (to = from; to && !is_surely_earlier(&steps[to - 1], &creation) &&
			(creation.precision || !steps[to - 1].stamp_time ||
			 steps[to - 1].stamp_time == creation.stamp_time);)
		to--;
	memmove(&steps[to + 1], &steps[to], (from - to) * sizeof(creation));
	steps[to] = creation;
}

void order_settle(const struct issue *issue)
{
	struct issue run = { issue->history, issue->steps, 0 };

	for (size_t left = issue->count; left; left -= run.count) {
		run.steps += run.count;
		run.count = 1;
		while (run.count < left && run.steps[run.count].stamp_time == run.steps->stamp_time)
			run.count++;
		if (run.count > 1)
			settle_run(&run);
	}
	put_creation_first(issue);
}
