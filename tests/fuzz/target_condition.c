/* Conditions. The input's first line is one, and the others are values to try it on. */
#include "base/utf8.h"
#include "fuzz.h"
#include "issue/summary.h"
#include "query/condition.h"
#include "query/field.h"

enum { LONGEST_EXPRESSION = 40, MOST_OPERATORS = 4, LONGEST_VALUE = 400 };

/* The C library, which checks each expression, takes exponential time or stack on counted repeats
 * and on heaps of repeats or anchors, and in matching back-references. */
static bool is_tame(struct slice condition)
{
	struct slice expression = slice_from(condition, slice_find_byte(condition, '~'));
	size_t operators = 0;

	for (size_t i = 0; i < expression.n; i++) {
		char c = expression.p[i];

		if (c == '{' || (c == '\\' && is_digit(slice_at(expression, i + 1))))
			return false;
		operators += strchr("*+?^$\\", c) != NULL;
	}
	return expression.n <= LONGEST_EXPRESSION && operators <= MOST_OPERATORS;
}

/* The same field and value with the operator that never holds together with this one. */
static const char *opposite_of(struct arena *arena, const struct condition *c)
{
	struct buf text = { .arena = arena };

	buf_add(&text, c->field.name);
	if (c->test == '<' || c->test == '>') {
		buf_add(&text, c->test == '<' ? S(">") : S("<"));
	} else {
		buf_add(&text, c->negated ? S("") : S("!"));
		buf_add_byte(&text, c->test);
	}
	buf_add(&text, c->value);
	return buf_string(&text);
}

static void check_values(struct arena *arena, struct condition pair[2], struct slice values)
{
	bool ordering = pair->test == '<' || pair->test == '>';

	while (values.n) {
		struct buf repaired = { .arena = arena };
		struct slice value;
		int holding;

		utf8_add_repaired(&repaired, slice_head(slice_take_line(&values), LONGEST_VALUE));
		value = fuzz_copy(arena, buf_slice(&repaired));
		holding = condition_holds(&pair[0], value) + condition_holds(&pair[1], value);
		promise(holding == 1 || (ordering && holding == 0),
			"a condition and its opposite disagree", value);
	}
	if (pair->test == '=')
		promise(condition_holds(pair, pair->value) != pair->negated,
			"a value equals itself", pair->value);
}

static void check_condition(struct arena *arena, word_list *words, const char *text,
			    struct slice values)
{
	struct conditions all = { 0 };

	if (!conditions_try(&all, words, text)) {
		promise(all.error[0] && !all.count, "a refusal has a cause", slice_of(text));
	} else {
		promise(condition_is_one(text), "a condition is known for one", slice_of(text));
		/* "@a!!=b" has no opposite, as its label ends in the sign of negation. */
		if (slice_last(all.items->field.name) != '!') {
			promise(conditions_try(&all, words, opposite_of(arena, all.items)),
				"the opposite of a condition is one", slice_of(text));
			check_values(arena, all.items, values);
		}
	}
	conditions_free(&all);
}

void fuzz(struct slice input, struct arena *arena)
{
	const char *text = arena_copy(arena, slice_take_line(&input)).p;

	if (!is_tame(slice_of(text)))
		return;
	fuzz_context(slice_of(text));
	check_condition(arena, field_word, text, input);
	check_condition(arena, summary_word, text, input);
}
