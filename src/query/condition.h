/* query/condition.h: FIELD=VALUE and its like, on the fields of any table. */
#ifndef MX_QUERY_CONDITION_H
#define MX_QUERY_CONDITION_H
#include "base/period.h"
#include "query/regex.h"

struct condition {
	struct choice field;
	char test; /* =, ~, < or > */
	bool negated;
	struct slice value;
	bool is_number, is_period;
	double number;
	struct period period;
	struct regex *regex; /* NULL if the expression is plain text */
};

/* A zeroed set is empty. */
struct conditions {
	struct condition *items;
	size_t count, room;
	char error[256];
};

extern const struct cli_option condition_options[];

/* Whether an operand starts with a word or @LABEL, and an operator. */
bool condition_is_one(const char *operand);

/* Adds a condition on one of the words. The text must last. If it is bad, the result is false
 * and `error` says why. */
bool conditions_try(struct conditions *all, word_list *words, const char *text);

/* The same, but a bad one is exit 2. */
void conditions_add(struct conditions *all, word_list *words, const char *text);

/* Adds each one given with --where. */
void conditions_add_where(struct conditions *all, word_list *words, const struct cli *cli);

bool condition_holds(struct condition *condition, struct slice value);

void conditions_free(struct conditions *all);

#endif
