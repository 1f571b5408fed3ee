/* query/condition.h: FIELD=VALUE and its like, on the fields of any table. */
#ifndef MX_QUERY_CONDITION_H
#define MX_QUERY_CONDITION_H
#include "base/period.h"
#include "query/regex.h"
#include "query/spread.h"

struct condition {
	struct choice field;
	char test; /* =, ~, < or > */
	bool negated, hinted;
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
	bool any; /* one that holds is enough */
	char error[256];
};

extern const struct cli_option condition_options[];

/* Whether an operand starts with a word, @LABEL or :HEADER, and an operator. */
bool condition_is_one(const char *operand);

/* Adds a condition on one of the words. The text must last. If it is bad, the result is false
 * and `error` says why. */
bool conditions_try(struct conditions *all, word_list *words, const char *text);

/* The same, but a bad one is exit 2, and one that cannot match gets a hint. */
void conditions_add(struct conditions *all, word_list *words, const char *text);

/* Adds each one given with --where. */
void conditions_add_where(struct conditions *all, word_list *words, const struct cli *cli);

bool condition_holds(struct condition *condition, struct slice value);

/* On @LABEL[]: whether it holds for any member, or if it is negated for each. An empty list counts
 * as an empty value. */
bool condition_holds_among(struct condition *condition, const struct texts *members);

/* Whether it holds for a row's own member, where the row is for one of that list. */
bool condition_holds_in_row(struct condition *condition, const struct spread *row);

/* On a whole list: whether the value is not the one asked for, but has that within it. If so, show
 * it the members, and it tells the user once if one of them would have matched. */
bool condition_may_mean_member(const struct condition *condition, struct slice value);
void condition_hint_member(struct condition *condition, struct slice label,
			   const struct texts *members);

void conditions_free(struct conditions *all);

#endif
