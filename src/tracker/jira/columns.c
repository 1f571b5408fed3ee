/* Jira's change list as it was sent:
 *
 *	       Labels: cache speed  (was: )
 *	Fix Version/s:     (was: 1.4)
 *	               1.5
 *	  Description:
 *	New text, from the first column.
 *
 *	  was:Old text.
 */
#include "base/utf8.h"
#include "tracker/jira/jira.h"

enum { LEAST_INDENT = 4, LONGEST_LABEL = 255, LONGEST_LINE = 1024 };

struct list {
	struct event *ev;
	struct value all;
	struct slice rest;
	size_t column; /* of the colons, in characters */
	bool whole;
	bool needs_more;
};

static bool is_plain_space(char c)
{
	return c == ' ';
}

/* The label of a line whose colon is in that column; else empty. */
static struct slice label_at(struct slice line, size_t column)
{
	struct slice head = utf8_head(line, column), label = slice_ltrim(head);

	if (head.n - label.n < LEAST_INDENT || slice_at(line, head.n) != ':' ||
	    (line.n > head.n + 1 && line.p[head.n + 1] != ' '))
		return S("");
	return label;
}

/* The first line's colon sets the column. */
static size_t first_column(struct slice line)
{
	size_t colon = slice_find(line, S(": "));

	if (colon == line.n && slice_last(line) == ':')
		colon--;
	if (colon == line.n || colon > LONGEST_LABEL ||
	    slice_run(line, is_plain_space) < LEAST_INDENT)
		return 0;
	return utf8_length(slice_head(line, colon));
}

/* From the first line that is not blank. */
static struct slice skip_blank_lines(struct slice text)
{
	return slice_from(text, slice_line_start(text, slice_run(text, is_space)));
}

bool jira_has_columns(struct slice text)
{
	return first_column(slice_first_line(skip_blank_lines(text))) != 0;
}

/* A further value of the same field has no label. */
static bool is_further_value(const struct list *list, struct slice line)
{
	return slice_run(line, is_plain_space) >= list->column + 2 && !slice_blank(line);
}

static bool has_label(const struct list *list, struct slice text)
{
	if (slice_run(slice_head(text, LEAST_INDENT), is_space) < LEAST_INDENT)
		return false;
	text.n = slice_find_byte(slice_head(text, LONGEST_LINE), '\n');
	return label_at(text, list->column).n > 0;
}

static bool goes_on(const struct list *list, struct slice text, struct slice field)
{
	return has_label(list, text) || (jira_label(field)->is.list == LIST_OF_ITEMS &&
					 is_further_value(list, slice_first_line(text)));
}

/* The offset of the bracket that closes "(was: ". It ends a line, and either the next label
 * follows, or it closes nothing else and a blank line follows. */
static size_t find_closing(const struct list *list, struct slice text)
{
	size_t open = 0;

	for (size_t i = 0; i < text.n; i++) {
		struct slice rest = slice_from(text, i + 1);

		open += text.p[i] == '(';
		if (text.p[i] != ')')
			continue;
		rest = slice_from(rest, slice_run(rest, is_blank));
		if ((!rest.n || slice_eat(&rest, S("\n"))) &&
		    (has_label(list, rest) || (!open && (slice_blank(slice_first_line(rest)) ||
							 list->ev->notice->layout != LAYOUT_MAIL))))
			return i;
		open -= open > 0;
	}
	return text.n;
}

/* Takes lines up to the next label, or with `was` up to the line that starts the old value. */
static struct slice take_paragraphs(struct list *list, bool was)
{
	struct slice start = list->rest;

	while (list->rest.n && !has_label(list, list->rest) &&
	       !(was && slice_starts(list->rest, S("  was:"))))
		slice_take_line(&list->rest);
	return slice_head(start, start.n - list->rest.n);
}

static void read_paragraphs(struct list *list, struct slice field)
{
	struct slice new = take_paragraphs(list, true), old = { 0 };

	if (slice_eat(&list->rest, S("  was:"))) {
		/* An old value of one line follows at once, and a comment may come after it. */
		if (slice_blank(slice_first_line(list->rest))) {
			old = take_paragraphs(list, false);
		} else {
			old = slice_take_line(&list->rest);
			if (has_label(list, skip_blank_lines(list->rest)))
				list->rest = skip_blank_lines(list->rest);
		}
	}
	jira_add_change(list->ev, list->all, field, new, old);
}

/* `text` runs from behind "(was: " to the end; its first `first` bytes are one line. */
static struct slice take_old(struct list *list, struct slice field, struct slice text, size_t first)
{
	enum shape shape = jira_label(field)->shape;
	struct slice line = slice_rtrim(slice_head(text, first));
	size_t end;

	if (slice_last(line) == ')' && shape != SHAPE_PARAGRAPHS)
		return slice_head(line, line.n - 1);
	end = find_closing(list, text);
	if (!list->whole && (end + 1 != line.n || shape == SHAPE_PARAGRAPHS))
		list->needs_more = true;
	/* Brackets that do not balance leave the one that ends the first line, or else the last. */
	if (end == text.n && !list->all.cut)
		end = slice_last(line) == ')' ? line.n - 1 : slice_rfind(text, S(")"));
	list->rest = slice_from(text, end + 1);
	slice_take_line(&list->rest);
	return slice_head(text, end);
}

/* Two spaces set "(was: " apart from the same words within a value. */
static size_t find_was(struct slice value)
{
	for (size_t i = 0; (i += slice_find(slice_from(value, i), S("(was:"))) < value.n; i++)
		if (i < 2 ? slice_blank(slice_head(value, i))
			  : is_space(value.p[i - 1]) &&
				    (is_space(value.p[i - 2]) || value.p[i - 1] == '\n'))
			return i;
	return value.n;
}

/* Takes a line, with those into which a page has wrapped it. */
static struct slice take_item(struct list *list)
{
	struct slice start = list->rest, line;

	do
		line = slice_take_line(&list->rest);
	while (jira_is_wrapped(list->ev, line) && !slice_blank(slice_first_line(list->rest)) &&
	       !is_blank(list->rest.p[0]) && slice_last(slice_rtrim(line)) != ')');
	return slice_head(start, slice_before(start, line).n + line.n);
}

static void read_item(struct list *list, struct slice field)
{
	struct slice all = list->rest, item = take_item(list), old = { 0 };
	struct slice value = slice_from(item, utf8_head(item, list->column + 1).n);
	size_t was = find_was(value);

	if (slice_blank(value)) {
		list->needs_more |= !list->whole;
		read_paragraphs(list, field);
		return;
	}
	if (was < value.n) {
		struct slice first = slice_from(value, was + sizeof("(was:") - 1);

		old = take_old(list, field, slice_from(all, slice_before(all, first).n), first.n);
	} else if (slice_eq(slice_trim(value), S("was deleted"))) {
		struct slice text = slice_ltrim(list->rest);

		if (slice_eat(&text, S("(was:")))
			old = take_old(list, S("Comment"), text, 0);
	}
	jira_add_change(list->ev, list->all, field, slice_head(value, was), old);
}

/* A comment can be indented too. Some releases leave one blank line above a change list, and one
 * more above a comment. */
static bool opens_list(const struct list *list)
{
	struct slice gap = slice_before(list->all.text, list->rest);
	enum action action = list->ev->action;

	if (action == ACTION_COMMENTED || action == ACTION_COMMENT_EDITED)
		return !gap.n && list->ev->notice->layout == LAYOUT_MAIL;
	slice_take_line(&gap);
	return !gap.n || action == ACTION_UPDATED ||
	       jira_label(label_at(slice_first_line(list->rest), list->column))->in_changes;
}

bool jira_read_columns(struct event *ev, struct value text, bool whole, struct slice *rest)
{
	struct list list = {
		.ev = ev, .all = text, .rest = skip_blank_lines(text.text), .whole = whole
	};
	struct slice field = S("");

	list.column = first_column(slice_first_line(list.rest));
	while (list.column && list.rest.n && !list.needs_more && (field.n || opens_list(&list))) {
		struct slice line, label;

		/* A page may have gained blank lines. */
		if (ev->notice->layout != LAYOUT_MAIL &&
		    goes_on(&list, skip_blank_lines(list.rest), field))
			list.rest = skip_blank_lines(list.rest);
		line = slice_first_line(list.rest);
		label = label_at(line, list.column);
		if (label.n)
			field = label;
		else if (!field.n || !is_further_value(&list, line))
			break;
		read_item(&list, field);
	}
	*rest = list.rest;
	return whole || (!list.needs_more && slice_find_byte(list.rest, '\n') < list.rest.n);
}
