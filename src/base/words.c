#include "base/words.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/scan.h"
#include <sys/stat.h>

enum { LONGEST = 32 };

bool words_find(word_list *words, struct slice name, struct choice *choice)
{
	struct word word;

	for (size_t i = 0; (word = words(i)).name; i++) {
		*choice = (struct choice){ name, i, word.kind };
		if (word.name[0] == '@' ? name.n > 1 && name.p[0] == '@'
					: slice_eq(slice_of(word.name), name))
			return true;
	}
	return false;
}

struct slice words_label(const struct choice *choice, const char *short_for)
{
	return *short_for ? slice_of(short_for) : slice_from(choice->name, 1);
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

static _Noreturn void refuse(word_list *words, const char *what, const char *list,
			     struct slice name)
{
	struct stat file;

	if (strcmp(list, "-") == 0 || (stat(list, &file) == 0 && !S_ISDIR(file.st_mode)))
		msg_die("'%s' is a file, not a %s; name the %ss before the files, or read it with '<'",
			list, what, what);
	if (!name.n)
		msg_die("a %s's name is empty; separate names by single commas", what);
	msg_die("unknown %s '%.*s'; the nearest is '%s', and --help lists them all", what,
		SLICE_ARG(name), words_nearest(words, name));
}

struct choice *words_choose(word_list *words, const char *what, const char *list, size_t *count)
{
	struct slice rest = slice_of(list);
	struct choice *choices;

	*count = scan_count(rest.p, rest.n, ',') + 1;
	choices = mem_zeroed(*count, sizeof(*choices));
	for (size_t i = 0; i < *count; i++) {
		struct slice name = slice_trim(slice_take(&rest, ','));

		if (!words_find(words, name, &choices[i])) {
			free(choices);
			refuse(words, what, list, name);
		}
	}
	return choices;
}
