#include "base/words.h"

enum { LONGEST = 32 };

bool words_find(word_list *words, struct slice name, struct choice *choice)
{
	bool members = name.n > 3 && name.p[0] == '@' && slice_ends(name, S("[]"));
	struct slice form = name;
	struct word word;

	if (name.n > 1 && name.p[0] == '@')
		form = members ? S("@LABEL[]") : S("@LABEL");
	if (name.n > 1 && name.p[0] == ':')
		form = S(":HEADER");
	for (size_t i = 0; (word = words(i)).name; i++) {
		*choice = (struct choice){ name, i, word.kind, members };
		if (slice_eq(slice_of(word.name), form))
			return true;
	}
	return false;
}

struct slice words_label(const struct choice *choice, const char *short_for)
{
	if (*short_for)
		return slice_of(short_for);
	return slice_from(slice_head(choice->name, choice->name.n - (choice->members ? 2 : 0)), 1);
}

static size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

/* How many letters must be added, dropped, replaced or swapped to make one text the other. */
static size_t distance(struct slice a, struct slice b)
{
	size_t cost[LONGEST + 1][LONGEST + 1];

	for (size_t i = 0; i <= a.n; i++) {
		for (size_t j = 0; j <= b.n; j++) {
			size_t best = i + j;

			if (i && j)
				best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
					       cost[i - 1][j - 1] + (to_lower(a.p[i - 1]) !=
								     to_lower(b.p[j - 1])));
			if (i > 1 && j > 1 && a.p[i - 1] == b.p[j - 2] && a.p[i - 2] == b.p[j - 1])
				best = smaller(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	}
	return cost[a.n][b.n];
}

void nearest_offer(struct nearest *nearest, struct slice text)
{
	size_t cost = distance(slice_head(nearest->to, LONGEST), slice_head(text, LONGEST));

	/* The start of a name, or a word of it, is as near as a slip. */
	if (cost > 2 && nearest->to.n > 2 && slice_ifind(text, nearest->to) < text.n)
		cost = 2;
	if (text.n && (!nearest->best.n || cost < nearest->distance)) {
		nearest->best = text;
		nearest->distance = cost;
	}
}
