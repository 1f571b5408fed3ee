/* Each bucket is a treap whose priorities are the hashes of the items' numbers. */
#include "dedupe/tree.h"
#include "base/hash.h"
#include "base/mem.h"

enum { BUCKETS = 1 << 18 };

static int locate(const struct tree_node *nodes, uint32_t item, const struct tree_query *query)
{
	int place = ORDER(nodes[item].hash, query->hash >> 32);

	return place ? place : query->locate(query->context, item);
}

/* Gives the subtree's new root. */
static uint32_t insert(struct tree_node *nodes, uint32_t root, const struct tree_query *query,
		       uint32_t item)
{
	bool side;

	if (!root)
		return item;
	side = locate(nodes, root, query) <= 0;
	nodes[root].child[side] = insert(nodes, nodes[root].child[side], query, item);
	if (nodes[root].child[side] != item || hash_number(0, item) < hash_number(0, root))
		return root;
	nodes[root].child[side] = nodes[item].child[!side];
	nodes[item].child[!side] = root;
	return item;
}

void tree_insert(struct tree *tree, const struct tree_query *query, uint32_t item)
{
	uint32_t *root;

	if (!tree->roots)
		tree->roots = mem_zeroed(BUCKETS, sizeof(*tree->roots));
	tree->nodes = mem_grow(tree->nodes, &tree->room, (size_t)item + 1, sizeof(*tree->nodes));
	tree->nodes[item] = (struct tree_node){ .hash = (uint32_t)(query->hash >> 32) };
	root = &tree->roots[query->hash % BUCKETS];
	*root = insert(tree->nodes, *root, query, item);
}

static bool search(const struct tree_node *nodes, uint32_t item, const struct tree_query *query)
{
	while (item) {
		int place = locate(nodes, item, query);

		if (place == 0 && (search(nodes, nodes[item].child[0], query) ||
				   query->visit(query->context, item)))
			return true;
		item = nodes[item].child[place <= 0];
	}
	return false;
}

bool tree_search(const struct tree *tree, const struct tree_query *query)
{
	return tree->roots && search(tree->nodes, tree->roots[query->hash % BUCKETS], query);
}

void tree_free(struct tree *tree)
{
	free(tree->roots);
	free(tree->nodes);
	*tree = (struct tree){ 0 };
}
