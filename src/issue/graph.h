/* issue/graph.h: a directed graph, and its strongly connected parts. */
#ifndef MX_ISSUE_GRAPH_H
#define MX_ISSUE_GRAPH_H
#include <stddef.h>
#include <stdint.h>

/* Nodes are numbered from 0. A zeroed graph is empty. */
struct graph {
	struct graph_edge *edges;
	size_t edge_count, room;
};

/* Notes that one node must wait for another. */
void graph_wait(struct graph *graph, uint32_t node, uint32_t awaited);

/* Gives each of `count` nodes a rank, which the caller frees, and empties the graph. Nodes that
 * wait for each other in a circle share a rank. Otherwise a node ranks above all that it waits
 * for, and nodes keep the order of their numbers where nothing moves them forward. */
uint32_t *graph_rank(struct graph *graph, size_t count);

#endif
