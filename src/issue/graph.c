/* Tarjan's algorithm, with a stack of its own, since a chain can be as long as the input. */
#include "issue/graph.h"
#include "base/mem.h"

struct graph_edge {
	uint32_t node, awaited;
	uint32_t next; /* the node's next edge, counted from 1 */
};

struct node {
	uint32_t edge;          /* the next one to follow, counted from 1 */
	uint32_t found, lowest; /* in the order of discovery, from 1 */
	uint32_t caller, below; /* on the path, and on the stack of nodes without a rank */
};

struct walk {
	const struct graph_edge *edges;
	struct node *nodes;
	uint32_t *ranks; /* from 1; 0 until it is known */
	uint32_t found, ranked, top;
};

void graph_wait(struct graph *graph, uint32_t node, uint32_t awaited)
{
	graph->edges =
		mem_grow(graph->edges, &graph->room, graph->edge_count + 1, sizeof(*graph->edges));
	graph->edges[graph->edge_count++] = (struct graph_edge){ node, awaited, 0 };
}

static uint32_t enter(struct walk *w, uint32_t number, uint32_t caller)
{
	struct node *node = &w->nodes[number];

	node->found = node->lowest = ++w->found;
	node->caller = caller;
	node->below = w->top;
	return w->top = number;
}

static void lower(struct node *node, uint32_t found)
{
	if (found < node->lowest)
		node->lowest = found;
}

static void walk_from(struct walk *w, uint32_t root)
{
	for (uint32_t at = enter(w, root, root); !w->ranks[root];) {
		struct node *node = &w->nodes[at];

		if (node->edge) {
			const struct graph_edge *edge = &w->edges[node->edge - 1];

			node->edge = edge->next;
			if (!w->nodes[edge->awaited].found)
				at = enter(w, edge->awaited, at);
			else if (!w->ranks[edge->awaited])
				lower(node, w->nodes[edge->awaited].found);
			continue;
		}
		if (node->lowest == node->found)
			for (w->ranked++; !w->ranks[at]; w->top = w->nodes[w->top].below)
				w->ranks[w->top] = w->ranked;
		lower(&w->nodes[node->caller], node->lowest);
		at = node->caller;
	}
}

uint32_t *graph_rank(struct graph *graph, size_t count)
{
	struct walk w = { .edges = graph->edges };

	w.nodes = mem_zeroed(count, sizeof(*w.nodes));
	w.ranks = mem_zeroed(count, sizeof(*w.ranks));
	/* Linked from the last, a node's edges are followed in the order in which they came. */
	for (size_t i = graph->edge_count; i-- > 0;) {
		graph->edges[i].next = w.nodes[graph->edges[i].node].edge;
		w.nodes[graph->edges[i].node].edge = (uint32_t)i + 1;
	}
	for (uint32_t i = 0; i < count; i++)
		if (!w.nodes[i].found)
			walk_from(&w, i);
	free(w.nodes);
	free(graph->edges);
	*graph = (struct graph){ 0 };
	return w.ranks;
}
