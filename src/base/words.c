#include "base/words.h"
#include "base/buf.h"
#include "base/msg.h"
#include "base/scan.h"
#include <unistd.h>

enum { LONGEST = 32 };

size_t words_find(word_list *words, struct slice name)
{
	const char *word;

	for (size_t i = 0; (word = words(i).name) != NULL; i++)
		if (word[0] == '@' ? name.n > 1 && name.p[0] == '@'
				   : slice_eq(slice_of(word), name))
			return i;
	return NO_WORD;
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
					       cost[i - 1][j - 1] +
						       (to_lower(a.p[i - 1]) != b.p[j - 1]));
			if (i > 1 && j > 1 && a.p[i - 1] == b.p[j - 2] && a.p[i - 2] == b.p[j - 1])
				best = smaller(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	}
	return cost[a.n][b.n];
}

const char *words_nearest(word_list *words, struct slice name)
{
	const char *nearest = "", *word;
	size_t least = SIZE_MAX;

	for (size_t i = 0; (word = words(i).name) != NULL; i++) {
		size_t cost =
			distance(slice_head(name, LONGEST), slice_head(slice_of(word), LONGEST));

		if (cost < least) {
			least = cost;
			nearest = word;
		}
	}
	return nearest;
}

static bool is_file(struct slice name)
{
	struct buf path = { 0 };
	bool found;

	buf_add(&path, name);
	found = slice_eq(name, S("-")) || access(buf_string(&path), F_OK) == 0;
	buf_free(&path);
	return found;
}

size_t words_require(word_list *words, const char *what, struct slice name)
{
	size_t index = words_find(words, name);

	if (index != NO_WORD)
		return index;
	if (!name.n)
		msg_die("a %s's name is empty; separate names by single commas", what);
	if (is_file(name))
		msg_die("'%.*s' is a file, not a %s; name the %ss before the files, or read it with '<'",
			SLICE_ARG(name), what, what);
	msg_die("unknown %s '%.*s'; the nearest is '%s', and --help lists them all", what,
		SLICE_ARG(name), words_nearest(words, name));
}

size_t words_count(struct slice list)
{
	return scan_count(list.p, list.n, ',') + 1;
}
