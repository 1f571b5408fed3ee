/* Jira's change list without its columns:
 *
 *	Resolution: Fixed Fix Version/s: 2.7.2 2.6.4 Status: Done (was: To Do) Fixed in r15.
 *
 * A value ends at "(was:", at the next known label, or where its shape says so. */
#include "tracker/jira/jira.h"

enum {
	LONGEST_LABEL = 48,
	LONGEST_ITEM = 200,
	SHORT_VALUE = 40, /* words between a known value and a label are a value too */
	WAS_REACH = 120,  /* how far behind an unknown label its "(was:" may stand */
};

struct list {
	struct event *ev;
	struct value all;
	struct slice rest;
	bool flat;
};

/* The label that starts the text, with a colon and a space behind it; else empty. */
static struct slice label_at(struct slice text)
{
	struct slice reach = slice_head(text, LONGEST_LABEL);
	struct slice label = slice_head(reach, slice_find_byte(reach, ':'));

	if (label.n == reach.n || (label.n + 1 < text.n && !is_space(text.p[label.n + 1])))
		return S("");
	return label;
}

static bool is_change_of(const struct jira_label *row, struct slice label)
{
	return row->in_changes && slice_eq(row->is.name, label);
}

static bool is_known(struct slice label)
{
	return label.n && is_change_of(jira_label(label), label);
}

/* The offset of the bracket that closes "(was: ". The first that balances ends an ordinary value.
 * Free text may have "1)" or ":)" in it, so there the search goes on, up to the next label, for one
 * that closes still more. */
static size_t find_closing(struct slice text, bool free_text)
{
	size_t best = text.n;
	int64_t depth = 0, lowest = 0;

	for (size_t i = 0; i < text.n; i++) {
		depth += (text.p[i] == '(') - (text.p[i] == ')');
		if (text.p[i] != ')' || (i + 1 < text.n && !is_space(text.p[i + 1])))
			continue;
		if (depth < lowest && !free_text)
			return i;
		if (is_known(label_at(slice_ltrim(slice_from(text, i + 1)))))
			return depth < lowest || best == text.n ? i : best;
		if (depth < lowest) {
			lowest = depth;
			best = i;
		}
	}
	return best;
}

/* A custom field's name, and not the first words of a comment. */
static bool looks_like_label(struct slice label)
{
	for (size_t i = 0; i < label.n; i++)
		if (strchr("\n.,!\"[{", label.p[i]))
			return false;
	return label.n && label.p[0] != '(' && !slice_ends(label, S("(was"));
}

static bool has_old_value(struct slice text, struct slice label)
{
	struct slice value = slice_first_line(slice_head(slice_from(text, label.n + 1), WAS_REACH));

	return slice_ends(slice_head(value, slice_find_byte(value, ':')), S("(was"));
}

/* Takes the label that comes next, if one does, and gives its row; else NULL. An update always has
 * a first one. */
static const struct jira_label *take_label(struct list *list, bool first, struct slice *label)
{
	struct slice text = slice_ltrim(list->rest);
	bool certain = first && list->ev->action == ACTION_UPDATED;
	const struct jira_label *row;

	*label = label_at(text);
	if (!label->n)
		return NULL;
	row = jira_label(*label);
	if (!is_change_of(row, *label) &&
	    !(looks_like_label(*label) && (certain || has_old_value(text, *label))))
		return NULL;
	list->rest = slice_from(text, label->n + 1);
	return row;
}

/* Whether the line end at offset i ends a value that began at the start of the text. */
static bool ends_at_line(const struct list *list, struct slice text, size_t i, enum shape shape)
{
	struct slice next = slice_first_line(slice_from(text, i + 1));
	struct slice line = slice_from(slice_head(text, i), slice_line_start(text, i));

	if (shape == SHAPE_PARAGRAPHS)
		return false;
	if (slice_blank(next))
		return true;
	return !list->flat && !jira_is_wrapped(list->ev, line);
}

/* The offset of the next colon or line end, from offset i on. */
static size_t next_mark(const struct list *list, struct slice text, size_t i)
{
	if (list->ev->notice->layout == LAYOUT_FLAT)
		return i + slice_find_byte(slice_from(text, i), ':');
	while (i < text.n && text.p[i] != ':' && text.p[i] != '\n')
		i++;
	return i;
}

/* The length of the value that starts the text. With `was`, an old value can end it. */
static size_t find_stop(const struct list *list, struct slice text, enum shape shape, bool was)
{
	for (size_t i = 0; (i = next_mark(list, text, i)) < text.n; i++) {
		struct slice before = { text.p, i };
		const struct jira_label *label;

		if (text.p[i] == '\n') {
			if (ends_at_line(list, text, i, shape))
				return i;
		} else if (was && slice_chop(&before, S("was"))) {
			bool bracket = slice_chop(&before, S("("));

			if ((bracket || shape == SHAPE_PARAGRAPHS) &&
			    (!before.n || is_space(slice_last(before))))
				return before.n;
		} else if ((i + 1 == text.n || is_space(text.p[i + 1])) &&
			   (label = jira_label_ending(before)) && label->in_changes) {
			before.n -= label->is.name.n;
			if (list->flat || shape != SHAPE_PARAGRAPHS || slice_last(before) == '\n')
				return before.n;
		}
	}
	return text.n;
}

static struct slice take(struct list *list, size_t n)
{
	struct slice taken = slice_head(list->rest, n);

	list->rest = slice_from(list->rest, n);
	return taken;
}

/* Takes "(was: OLD)" or "was: OLD", if that comes next. */
static struct slice take_old(struct list *list, enum shape shape)
{
	struct slice text = slice_ltrim(list->rest), old;
	bool free_text = shape >= SHAPE_SENTENCE;
	size_t end;

	if (shape == SHAPE_PARAGRAPHS && slice_eat(&text, S("was:"))) {
		list->rest = text;
		return take(list, find_stop(list, text, shape, false));
	}
	if (!slice_eat(&text, S("(was:")))
		return (struct slice){ 0 };
	end = find_closing(text, free_text);
	if (!list->all.cut && end == text.n)
		end = slice_rfind(text, S(")"));
	/* Free text may go on behind a bracket that is the last thing before the cut. */
	else if (free_text && list->all.cut && end + 1 >= text.n)
		end = text.n;
	list->rest = text;
	old = take(list, end);
	take(list, 1);
	return old;
}

/* Whether the words before the next label or old value are too few to be a comment. */
static bool is_short_value(const struct list *list, struct slice text)
{
	struct slice reach = slice_head(text, SHORT_VALUE + LONGEST_LABEL);
	struct slice words = slice_head(reach, find_stop(list, reach, SHAPE_ANY, true));

	return words.n < SHORT_VALUE && words.n < reach.n && reach.p[words.n] != '\n' &&
	       !slice_has(words, S(". ")) && !slice_has(words, S(", "));
}

static struct slice take_new(struct list *list, enum shape shape, struct slice title)
{
	struct slice text =
		slice_from(list->rest, slice_run(list->rest, list->flat ? is_space : is_blank));
	size_t n = list->flat ? jira_value_length(list->ev, shape, text) : 0;

	list->rest = text;
	if (n && (shape == SHAPE_VERSION || shape == SHAPE_FILE || !is_short_value(list, text)))
		return take(list, n);
	/* A new summary is the title, whatever labels that holds. */
	n = shape == SHAPE_SENTENCE && slice_starts(text, title) ? title.n : 0;
	/* A value that starts in its label's line is a single one. */
	if (shape == SHAPE_PARAGRAPHS && !list->flat && slice_at(text, 0) != '\n')
		shape = SHAPE_SENTENCE;
	return take(list, n + find_stop(list, slice_from(text, n), shape, true));
}

/* Whether another value of the same list comes next. */
static bool has_further_value(const struct list *list, enum shape shape)
{
	struct slice text = slice_ltrim(list->rest), line,
		     gap = slice_head(list->rest, list->rest.n - text.n);

	if (slice_starts(text, S("(was:")))
		return true;
	slice_take_line(&gap);
	if (!text.n || slice_find_byte(gap, '\n') < gap.n || is_known(label_at(text)))
		return false;
	if (list->flat)
		return jira_value_length(list->ev, shape, text) || is_short_value(list, text);
	line = slice_rtrim(slice_first_line(slice_head(text, LONGEST_ITEM)));
	if (shape == SHAPE_ANY)
		return line.n < SHORT_VALUE && is_alnum(slice_last(line)) && !label_at(line).n;
	return jira_value_length(list->ev, shape, text) == line.n;
}

/* A list has a change for each value added or removed, and never a pair. */
static void read_items(struct list *list, struct slice field, enum shape shape)
{
	do {
		struct slice old = take_old(list, shape);

		list->rest = slice_ltrim(list->rest);
		if (old.p)
			jira_add_change(list->ev, list->all, field, S(""), old);
		else
			jira_add_change(list->ev, list->all, field, take_new(list, shape, S("")),
					old);
	} while (has_further_value(list, shape));
}

struct slice jira_read_loose(struct event *ev, struct value text, bool flat, struct slice title)
{
	struct list list = { .ev = ev, .all = text, .rest = text.text, .flat = flat };
	const struct jira_label *label;
	struct slice field;

	for (bool first = true; (label = take_label(&list, first, &field)) != NULL; first = false) {
		if (label->is.list == LIST_OF_ITEMS) {
			read_items(&list, field, label->shape);
		} else {
			struct slice new = take_new(&list, label->shape, title);

			jira_add_change(ev, text, field, new, take_old(&list, label->shape));
		}
	}
	return list.rest;
}
