/* dedupe/tree.h: an index that keeps numbered items in order within hash buckets, so that a range
 * of them is found in logarithmic time however many share a hash. A zeroed one is ready for use. */
#ifndef MX_DEDUPE_TREE_H
#define MX_DEDUPE_TREE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct tree_node {
	uint32_t child[2]; /* before and after; 0 is none */
	uint32_t hash;     /* the upper half; the lower has chosen the bucket */
};

struct tree {
	uint32_t *roots;
	struct tree_node *nodes;
	size_t room;
};

struct tree_query {
	uint64_t hash;
	/* Negative if the item comes before the range, positive if after it, else 0. It is asked
	 * only about items that have this hash, or by a rare chance another. */
	int (*locate)(void *context, uint32_t item);
	/* Is shown the items in the range, in order, until it returns true. */
	bool (*visit)(void *context, uint32_t item);
	void *context;
};

/* Puts an item, numbered from 1, at the end of the query's range. */
void tree_insert(struct tree *tree, const struct tree_query *query, uint32_t item);

/* Whether a visit returned true. */
bool tree_search(const struct tree *tree, const struct tree_query *query);

void tree_free(struct tree *tree);

#endif
