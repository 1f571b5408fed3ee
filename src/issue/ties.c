/* The order of steps whose dates are equal or missing. An undated archive makes one run of a whole
 * issue, so all of this takes time in proportion to the run, but for sorting. */
#include "base/hash.h"
#include "base/mem.h"
#include "issue/order.h"

/* A directed graph, whose nodes are numbered from 0. */
struct graph {
	struct edge {
		uint32_t node, awaited;
		uint32_t next; /* the node's next edge, counted from 1 */
	} * edges;
	size_t count, room;
};

struct node {
	uint32_t edge;          /* the next one to follow, counted from 1 */
	uint32_t found, lowest; /* in the order of discovery, from 1 */
	uint32_t caller, below; /* on the path, and on the stack of nodes without a rank */
};

static void wait_for(struct graph *graph, uint32_t node, uint32_t awaited)
{
	graph->edges =
		mem_grow(graph->edges, &graph->room, graph->count + 1, sizeof(*graph->edges));
	graph->edges[graph->count++] = (struct edge){ node, awaited, 0 };
}

static void lower(struct node *node, uint32_t found)
{
	if (found < node->lowest)
		node->lowest = found;
}

/* Gives one rank to the nodes on the stack, from its top down to `first`. Gives the new top. */
static uint32_t rank_circle(const struct node *nodes, uint32_t *ranks, uint32_t top, uint32_t first,
			    uint32_t number)
{
	for (; !ranks[first]; top = nodes[top].below)
		ranks[top] = number;
	return top;
}

/* Gives each node a rank from 1, which the caller frees, and empties the graph. Nodes that wait
 * for each other in a circle share a rank. Otherwise a node ranks above all that it waits for, and
 * nodes keep their order where nothing moves them forward. This is Tarjan's algorithm, with a
 * stack of its own, since a chain can be as long as the input. */
static uint32_t *rank(struct graph *graph, size_t count)
{
	struct node *nodes = mem_zeroed(count, sizeof(*nodes));
	uint32_t *ranks = mem_zeroed(count, sizeof(*ranks)), found = 0, ranked = 0, top = 0;

	/* Linked from the last, a node's edges are followed in the order in which they came. */
	for (size_t i = graph->count; i-- > 0;) {
		graph->edges[i].next = nodes[graph->edges[i].node].edge;
		nodes[graph->edges[i].node].edge = (uint32_t)i + 1;
	}
	for (uint32_t root = 0; root < count; root++) {
		for (uint32_t at = nodes[root].caller = root; !ranks[root];) {
			struct node *node = &nodes[at];
			uint32_t awaited;

			if (!node->found) {
				node->found = node->lowest = ++found;
				node->below = top;
				top = at;
			}
			if (!node->edge || !graph->count) {
				if (node->lowest == node->found)
					top = rank_circle(nodes, ranks, top, at, ++ranked);
				at = node->caller;
				lower(&nodes[at], node->lowest);
				continue;
			}
			awaited = graph->edges[node->edge - 1].awaited;
			node->edge = graph->edges[node->edge - 1].next;
			if (!nodes[awaited].found) {
				nodes[awaited].caller = at;
				at = awaited;
			} else if (!ranks[awaited]) {
				lower(node, nodes[awaited].found);
			}
		}
	}
	free(nodes);
	free(graph->edges);
	*graph = (struct graph){ 0 };
	return ranks;
}

/* A value that the cut hides is like no other. */
static uint32_t value_node(struct intern *values, uint32_t label, uint64_t hash, bool cut)
{
	uint64_t name = hash_number(hash_number(label, hash), cut ? values->count + 1 : 0);

	return intern_add(values, (struct slice){ (const char *)&name, sizeof(name) }) - 1;
}

/* Values that lead to each other form a circle; a value alone is a circle of one. Each circle has
 * two gates: the changes into it come before the first, those within it between the two, and
 * those out of it after the second. */
static uint32_t *rank_by_changes(const struct issue *run)
{
	/* An edge of `changes` has the step that made it as its `next`. */
	struct graph changes = { 0 }, values = { 0 }, steps = { 0 };
	uint32_t gates = (uint32_t)run->count, *circles;
	struct intern names = { 0 };
	size_t count;

	for (uint32_t i = 0; i < run->count; i++) {
		struct settings all = history_settings(run->history, run->steps[i].changes);

		for (size_t k = 0; k < all.count; k++) {
			const struct setting *s = &all.items[k];
			uint32_t from, to;

			if (s->flags & SETTING_OF_ITEMS)
				continue;
			from = value_node(&names, s->label, s->old_hash,
					  s->flags & SETTING_OLD_CUT);
			to = value_node(&names, s->label, s->new_hash, s->flags & SETTING_NEW_CUT);
			wait_for(&values, to, from);
			wait_for(&changes, to, from);
			changes.edges[changes.count - 1].next = i;
		}
	}
	count = names.count;
	intern_free(&names);
	circles = rank(&values, count);
	for (size_t i = 0; i < changes.count; i++) {
		uint32_t left = gates + 2 * (circles[changes.edges[i].awaited] - 1);
		uint32_t entered = gates + 2 * (circles[changes.edges[i].node] - 1);
		uint32_t step = changes.edges[i].next;

		if (left != entered)
			wait_for(&steps, left + 1, left);
		wait_for(&steps, step, left + (left != entered));
		wait_for(&steps, entered + (left == entered), step);
	}
	free(circles);
	free(changes.edges);
	return rank(&steps, gates + 2 * count);
}

/* Sorted by series and number, these give a new order. Equal ones keep theirs. */
struct ticket {
	uint64_t number;
	uint32_t series, index;
};

static int by_ticket(const void *a, const void *b)
{
	const struct ticket *x = a, *y = b;

	if (x->series != y->series)
		return ORDER(x->series, y->series);
	return x->number != y->number ? ORDER(x->number, y->number) : ORDER(x->index, y->index);
}

/* The steps of each series take the places that the series has, in the order of their numbers. */
static void trade_places(const struct issue *run, struct ticket *tickets)
{
	struct ticket *places = mem_resize(NULL, run->count, sizeof(*places));
	uint32_t *to = mem_resize(NULL, run->count, sizeof(*to));

	for (uint32_t i = 0; i < run->count; i++)
		places[i] = (struct ticket){ 0, tickets[i].series, i };
	mem_sort(places, run->count, sizeof(*places), by_ticket);
	mem_sort(tickets, run->count, sizeof(*tickets), by_ticket);
	for (size_t i = 0; i < run->count; i++)
		to[tickets[i].index] = places[i].index;
	for (uint32_t i = 0; i < run->count; i++) {
		while (to[i] != i) {
			uint32_t place = to[i];
			struct step step = run->steps[place];

			run->steps[place] = run->steps[i];
			run->steps[i] = step;
			to[i] = to[place];
			to[place] = place;
		}
	}
	free(places);
	free(to);
}

void ties_settle(const struct issue *run)
{
	struct ticket *tickets = mem_resize(NULL, run->count, sizeof(*tickets));
	uint32_t *ranks;

	for (uint32_t i = 0; i < run->count; i++)
		tickets[i] = (struct ticket){ run->steps[i].number, run->steps[i].series, i };
	trade_places(run, tickets);
	ranks = rank_by_changes(run);
	for (uint32_t i = 0; i < run->count; i++)
		tickets[i] = (struct ticket){ ranks[i], 0, i };
	free(ranks);
	trade_places(run, tickets);
	free(tickets);
}
