#include "query/condition.h"
#include "base/mem.h"
#include "base/msg.h"
#include "query/hints.h"
#include "query/names.h"
#include <stdio.h>

const struct cli_option condition_options[] = {
	{ "where", 'w', "CONDITION", "only rows where FIELD=VALUE, or != ~ !~ < or >" },
	{ 0 },
};

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '_';
}

/* The length of the name before the operator; 0 if the text is no condition. */
static size_t name_length(const char *text)
{
	bool marked = text[0] == '@' || text[0] == ':';
	size_t n = marked ? strcspn(text, "=~<>") : slice_run(slice_of(text), is_name_byte);

	if (marked && text[n] && text[n - 1] == '!')
		n--;
	if (text[n] == '!')
		return text[n + 1] == '=' || text[n + 1] == '~' ? n : 0;
	return text[n] && strchr("=~<>", text[n]) ? n : 0;
}

bool condition_is_one(const char *operand)
{
	return name_length(operand) > 0;
}

/* "-12.5", with a point in every locale. */
static bool parse_number(struct slice text, double *number)
{
	double sign = slice_eat(&text, S("-")) ? -1 : 1, digits = 0, scale = 1;
	size_t point = slice_find_byte(text, '.');

	for (size_t i = 0; i < text.n; i++) {
		if (i == point)
			continue;
		if (!is_digit(text.p[i]))
			return false;
		digits = digits * 10 + (text.p[i] - '0');
		scale *= i > point ? 10 : 1;
	}
	*number = sign * digits / scale;
	return text.n > (point < text.n);
}

/* Plain text is sought without an expression, but only that knows the case of other letters. */
static bool compile(struct conditions *all, struct condition *c)
{
	if (!strpbrk(c->value.p, "\\^$.[]|()*+?{}") && slice_run(c->value, is_ascii) == c->value.n)
		return true;
	c->regex = regex_compile(c->value.p, all->error, sizeof(all->error));
	return c->regex != NULL;
}

static bool refuse(struct conditions *all, const char *cause)
{
	snprintf(all->error, sizeof(all->error), "%s", cause);
	return false;
}

static bool read_value(struct conditions *all, struct condition *c)
{
	if (c->test == '~')
		return compile(all, c);
	c->is_number = c->field.kind < VALUE_DATE && parse_number(c->value, &c->number);
	c->is_period = c->field.kind != VALUE_NUMBER && period_parse(c->value, &c->period);
	if (c->test == '=' || c->is_number || c->is_period)
		return true;
	if (slice_at(c->value, 0) == '=')
		return refuse(all, "there is no <= or >=; compare with < or > and the next value");
	if (c->field.kind == VALUE_NUMBER)
		return refuse(all, "the value is no number");
	if (c->field.kind >= VALUE_DATE)
		return refuse(all, "the value is no date; write " PERIOD_FORMS);
	return refuse(all, "< and > compare numbers and dates, and the value is neither");
}

bool conditions_try(struct conditions *all, word_list *words, const char *text)
{
	struct slice name = { text, name_length(text) };
	struct condition c = { .negated = text[name.n] == '!' };

	if (!name.n)
		return refuse(
			all, "a condition is FIELD=VALUE, or has != ~ !~ < or > in the place of =");
	if (!words_find(words, name, &c.field)) {
		snprintf(all->error, sizeof(all->error),
			 "unknown field '%.*s'; the nearest is '%s'", SLICE_ARG(name),
			 names_nearest(words, name));
		return false;
	}
	c.test = text[name.n + c.negated];
	c.value = slice_of(text + name.n + c.negated + 1);
	if (!read_value(all, &c))
		return false;
	all->items = mem_grow(all->items, &all->room, all->count + 1, sizeof(c));
	all->items[all->count++] = c;
	return true;
}

void conditions_add(struct conditions *all, word_list *words, const char *text)
{
	const struct condition *c;

	if (!conditions_try(all, words, text))
		msg_die("in the condition '%.1024s': %s", text, all->error);
	c = &all->items[all->count - 1];
	hints_watch(&c->field);
	if (c->test == '=')
		hints_check_value(c->field.name, c->value);
}

void conditions_add_where(struct conditions *all, word_list *words, const struct cli *cli)
{
	const char *text;

	for (size_t cursor = 0; (text = cli_next_value(cli, "where", &cursor)) != NULL;)
		conditions_add(all, words, text);
}

static bool matches(struct condition *c, struct slice value)
{
	if (c->regex)
		return regex_matches(c->regex, value);
	return !c->value.n || slice_ifind(value, c->value) < value.n;
}

static bool period_of_value(const struct condition *c, struct slice value, struct period *period)
{
	struct date date;

	if (c->field.kind == VALUE_PERIOD)
		return period_parse(value, period);
	date = date_parse(value);
	*period = period_of(date);
	return date.precision;
}

/* A date equals a period that it lies within, and 48 hours equal 48.0. */
static bool equals(const struct condition *c, struct slice value)
{
	struct period own;
	double number;

	if (c->field.kind == VALUE_NUMBER && c->is_number && parse_number(value, &number))
		return number == c->number;
	if (c->field.kind >= VALUE_DATE && c->is_period && period_of_value(c, value, &own))
		return own.start >= c->period.start && own.end <= c->period.end;
	return slice_ieq(value, c->value);
}

static bool compares(const struct condition *c, struct slice value)
{
	struct period own;
	double number;

	if (c->is_number && parse_number(value, &number))
		return c->test == '<' ? number < c->number : number > c->number;
	if (c->is_period && period_of_value(c, value, &own))
		return c->test == '<' ? own.end <= c->period.start : own.start >= c->period.end;
	return false;
}

bool condition_holds(struct condition *c, struct slice value)
{
	if (c->test == '~')
		return matches(c, value) != c->negated;
	return c->test == '=' ? equals(c, value) != c->negated : compares(c, value);
}

bool condition_holds_among(struct condition *c, const struct texts *members)
{
	for (size_t i = 0; i < members->count; i++)
		if (condition_holds(c, members->items[i]) != c->negated)
			return !c->negated;
	return members->count ? c->negated : condition_holds(c, S(""));
}

bool condition_holds_in_row(struct condition *c, const struct spread *row)
{
	const struct slice *member = c->field.members ? spread_member(row, c->field.name) : NULL;

	return !member || condition_holds(c, *member);
}

bool condition_may_mean_member(const struct condition *c, struct slice value)
{
	return c->test == '=' && !c->hinted && c->value.n && c->value.n < value.n &&
	       slice_ifind(value, c->value) < value.n;
}

void condition_hint_member(struct condition *c, struct slice label, const struct texts *members)
{
	c->hinted = slice_among(c->value, members->items, members->count);
	if (c->hinted)
		msg_note(
			"'%.*s' is the whole list, and some have '%.*s' among others; for a member, write '@%.*s[]'",
			SLICE_ARG(c->field.name), SLICE_ARG(c->value), SLICE_ARG(label));
}

void conditions_free(struct conditions *all)
{
	for (size_t i = 0; i < all->count; i++)
		regex_free(all->items[i].regex);
	free(all->items);
	*all = (struct conditions){ 0 };
}
