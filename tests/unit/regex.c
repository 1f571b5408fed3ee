/* Compares query/regex with the C library's regexec, on random expressions and texts. Prints each
 * difference, and then how many texts matched and how many did not. */
#include "query/regex.h"
#include "../bench/random.h"
#include "base/buf.h"
#include <regex.h>
#include <stdio.h>

enum { EXPRESSIONS = 20000, TEXTS = 20 };

static const char *const atoms[] = {
	"a",      "b",    "B",      "é",           "É",
	".",      ".",    " ",      "\\.",         "[ab]",
	"[^a]",   "[]a]", "[^]|(]", "[[:alpha:]]", "[[:space:]é]",
	"[a-c*]",
#ifdef __GLIBC__
	"\\w",    "\\W",  "\\s",    "\\S",         "\\)",
	"]",      "}",    "()",
#endif
};
static const char *const assertions[] = {
	"^",   "$",
#ifdef __GLIBC__
	"\\b", "\\B", "\\<", "\\>", "\\`", "\\'",
#endif
};
static const char *const repeats[] = { "*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}" };
static const char *const characters[] = {
	"a",  "a", "A", "b", "c", "é", "É", "潮", "—", " ", ".", "]", "_",
#ifdef __GLIBC__
	"\n",
#endif
};

/* glibc loses an assertion when it copies a group to repeat it, so there are none in those. */
static void add_expression(struct random *random, struct buf *out, int depth, bool repeated)
{
	for (unsigned left = random_between(random, 1, 4); left; left--) {
		bool repeat = random_percent(random, 35);

		if (!repeated && random_percent(random, 15)) {
			buf_add(out, slice_of(PICK(random, assertions)));
			continue;
		}
		if (depth < 2 && random_percent(random, 25)) {
			buf_add(out, S("("));
			add_expression(random, out, depth + 1, repeated || repeat);
			buf_add(out, S(")"));
		} else {
			buf_add(out, slice_of(PICK(random, atoms)));
		}
		if (repeat)
			buf_add(out, slice_of(PICK(random, repeats)));
		if (left > 1 && random_percent(random, 15))
			buf_add(out, S("|"));
	}
}

static void compare(struct random *random, const char *expression, unsigned long counts[2])
{
	char error[256];
	struct regex *own = regex_compile(expression, error, sizeof(error));
	struct buf text = { 0 };
	regex_t library;

	if (!own || regcomp(&library, expression, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0) {
		printf("/%s/ is refused\n", expression);
		regex_free(own);
		return;
	}
	for (int i = 0; i < TEXTS; i++, text.n = 0) {
		bool expected;

		for (unsigned left = random_below(random, 7); left; left--)
			buf_add(&text, slice_of(PICK(random, characters)));
		expected = regexec(&library, buf_string(&text), 0, NULL, 0) == 0;
		counts[expected]++;
		if (regex_matches(own, buf_slice(&text)) != expected)
			printf("/%s/ on '%s' should give %d\n", expression, text.p, expected);
	}
	buf_free(&text);
	regfree(&library);
	regex_free(own);
}

int main(void)
{
	struct random random = { 1 };
	struct buf expression = { 0 };
	unsigned long counts[2] = { 0 };

	for (int i = 0; i < EXPRESSIONS; i++, expression.n = 0) {
		add_expression(&random, &expression, 0, false);
		compare(&random, buf_string(&expression), counts);
	}
	buf_free(&expression);
	printf("%lu %lu\n", counts[true], counts[false]);
	return 0;
}
