/* Bugzilla's tables of changes, in lines or flattened:
 *
 *	Ada Quill <ada@example.org> changed:
 *
 *	           What    |Removed                     |Added
 *	----------------------------------------------------------------------------
 *	             Status|NEW                         |RESOLVED
 */
#include "base/pattern.h"
#include "base/text.h"
#include "base/utf8.h"
#include "event/bugzilla.h"

enum { LABEL_WIDTH = 18, VALUE_WIDTH = 27, LONGEST_HEAD = 200 };

struct row {
	struct slice label, old, new;
};

struct table {
	struct event *ev;
	struct slice actor;
	struct wrapped label, old, new;
	bool old_cut, new_cut;
};

static void start_change(struct table *t)
{
	struct wrapped empty = { .text = { .arena = t->ev->arena }, .width = VALUE_WIDTH };

	t->label = t->old = t->new = empty;
	t->label.width = LABEL_WIDTH;
}

static void finish_change(struct table *t)
{
	struct slice field = buf_slice(&t->label.text);
	struct change change = {
		.field = field,
		.old = bugzilla_value(t->ev->arena, field, buf_slice(&t->old.text)),
		.new = bugzilla_value(t->ev->arena, field, buf_slice(&t->new.text)),
		.actor = t->actor,
		.old_cut = t->old_cut,
		.new_cut = t->new_cut,
	};

	/* An old value alone would read as a removal, where the new one is only cut off. */
	if (field.n && (change.new.n || (change.old.n && !t->new_cut)))
		event_add_change(t->ev, change);
	start_change(t);
}

/* A long label wraps too, so a row with a label may still belong to the one above. */
static bool continues(const struct table *t, struct row row)
{
	if (!row.label.n || (!row.old.n && !row.new.n))
		return true;
	if (bugzilla_label_ending(row.label) == row.label.n &&
	    !pattern_match("Attachment #%d%$", t->label.last, NULL))
		return false;
	return wrapped_continues(&t->label, row.label) &&
	       !slice_starts(row.label, S("Attachment #")) &&
	       (!row.old.n || wrapped_continues(&t->old, row.old)) &&
	       (!row.new.n || wrapped_continues(&t->new, row.new));
}

static void add_row(struct table *t, struct row row)
{
	bool cut = event_reaches_cut(t->ev, row.new);

	row = (struct row){ slice_trim(row.label), slice_trim(row.old), slice_trim(row.new) };
	if (!continues(t, row))
		finish_change(t);
	wrapped_add(&t->label, row.label);
	wrapped_add(&t->old, row.old);
	wrapped_add(&t->new, row.new);
	t->new_cut = cut;
}

/* Values can hold bars, so the second one is looked for at its place first. */
static bool split_line(struct slice line, struct row *row)
{
	size_t bar;

	row->label = slice_take(&line, '|');
	bar = utf8_head(line, VALUE_WIDTH + 1).n;
	if (slice_at(line, bar) != '|')
		bar = slice_find_byte(line, '|');
	row->old = slice_head(line, bar);
	row->new = slice_from(line, bar + 1);
	return bar < line.n;
}

static struct slice read_lines(struct table *t, struct slice text)
{
	struct row row;

	for (struct slice rest = text; rest.n; text = rest) {
		struct slice line = slice_take_line(&rest);

		if (slice_blank(text_skip_dashes(slice_ltrim(line))))
			continue;
		if (!split_line(line, &row) || pattern_match("%_What%_|Removed", line, NULL))
			break;
		add_row(t, row);
	}
	return text;
}

/* Takes the next row's label off the end of a flattened cell. */
static struct slice take_flat_label(struct slice *cell)
{
	struct slice all = *cell;
	size_t start = slice_rfind(all, S("Attachment #"));

	/* Bugzilla pads a label on its left, so a space before the bar shows that there is none. */
	if (is_space(slice_last(all)))
		return S("");
	if (start == all.n)
		start -= bugzilla_label_ending(all);
	if (start == all.n)
		while (start && !is_space(all.p[start - 1]))
			start--;
	if (start >= 3 && slice_starts(slice_from(all, start - 3), S("is obsolete")))
		start -= 3;
	*cell = slice_head(all, start);
	return slice_from(all, start);
}

/* "Status|NEW |RESOLVED CC| |ada@example.org" */
static void read_flat(struct table *t, struct slice text)
{
	struct row row = { .label = text_skip_dashes(slice_ltrim(slice_take(&text, '|'))) };

	while (slice_find_byte(text, '|') < text.n) {
		struct slice label = S("");
		bool last;

		row.old = slice_take(&text, '|');
		last = slice_find_byte(text, '|') == text.n;
		row.new = slice_take(&text, '|');
		if (!last)
			label = take_flat_label(&row.new);
		add_row(t, row);
		row.label = label;
	}
}

struct slice bugzilla_table_head(struct slice text)
{
	size_t end = slice_find(text, S(" changed:"));
	struct slice head = slice_head(text, end);

	if (end == text.n)
		return S("");
	if (head.n > LONGEST_HEAD)
		head = slice_from(head, head.n - LONGEST_HEAD);
	while (utf8_is_continuation(slice_at(head, 0)))
		head = slice_from(head, 1);
	return slice_from(head, slice_line_start(head, head.n));
}

/* The offset of the next "What |Removed |Added", and in *rows what follows it. */
static size_t find_table(struct slice text, struct slice *rows)
{
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("What"))) < text.n; i++) {
		if (pattern_match("What%_|Removed%_|Added", slice_from(text, i), &m) ||
		    pattern_match("What%_|Old Value%_|New Value", slice_from(text, i), &m)) {
			*rows = m.rest;
			return i;
		}
	}
	*rows = slice_from(text, text.n);
	return text.n;
}

void bugzilla_read_tables(struct event *ev, struct slice text)
{
	struct table t = { .ev = ev };
	struct slice rows, next_rows;

	for (size_t start; (start = find_table(text, &rows)) < text.n;) {
		struct slice above = slice_head(text, start);

		/* "Bug 41 depends on bug 40, which changed state." heads a table of bug 40. */
		if (slice_has(above, S(" depends on ")))
			return;
		t.actor = bugzilla_login(ev->arena, bugzilla_table_head(above));
		start_change(&t);
		text = slice_head(rows, find_table(rows, &next_rows));
		if (slice_blank(slice_first_line(text))) {
			text = read_lines(&t, text);
		} else {
			struct slice head = bugzilla_table_head(text);

			/* In flattened text, only a login shows where the next table's head begins.
			 */
			if (head.n)
				head = slice_from(head, slice_rfind(head, S(" ")));
			read_flat(&t, head.n ? slice_before(text, head) : text);
			text = head.n ? head : slice_from(text, text.n);
		}
		finish_change(&t);
		text = slice_from(rows, slice_before(rows, text).n);
	}
}
