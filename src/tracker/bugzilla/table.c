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
#include "tracker/bugzilla/bugzilla.h"
#include "tracker/disguise.h"

enum { VALUE_WIDTH = 27, LONGEST_HEAD = 200 };

struct row {
	struct slice label, old, new;
};

struct table {
	struct event *ev;
	struct value all;
	struct wrapped label, old, new;
	bool cut; /* the latest row is */
};

static void start_change(struct table *t)
{
	struct wrapped empty = { .text = { .arena = t->ev->arena }, .width = VALUE_WIDTH };

	t->label = t->old = t->new = empty;
	t->label.width = BUGZILLA_LABEL_WIDTH;
}

static void finish_change(struct table *t)
{
	struct slice field = buf_slice(&t->label.text);
	struct value old =
		bugzilla_value(t->ev->arena, field, value_whole(buf_slice(&t->old.text)));
	struct value new = bugzilla_value(t->ev->arena, field,
					  (struct value){ buf_slice(&t->new.text), t->cut });

	/* An old value alone would read as a removal, where the new one is only cut off. */
	if (field.n && (new.text.n || (old.text.n && !new.cut)))
		event_add_change(t->ev, field, old, new);
	start_change(t);
}

/* A long label wraps too, so a row with a label may still belong to the one above: if neither
 * label is known to be whole, the two do not start alike, and no cell had room for more. */
static bool continues(const struct table *t, struct row row)
{
	struct slice label = slice_head(buf_slice(&t->label.text), LONGEST_HEAD), next = row.label;

	if (!row.label.n || (!row.old.n && !row.new.n) ||
	    pattern_match_any(PATTERNS("Attachment%$", "Attachment #%d%$"), label, NULL))
		return true;
	if (bugzilla_is_label(row.label) || bugzilla_is_label(label) ||
	    slice_starts(row.label, S("Attachment")) ||
	    slice_eq(slice_take_word(&label), slice_take_word(&next)))
		return false;
	return wrapped_continues(&t->label, row.label) &&
	       (!row.old.n || wrapped_continues(&t->old, row.old)) &&
	       (!row.new.n || wrapped_continues(&t->new, row.new));
}

static void add_row(struct table *t, struct row row)
{
	bool cut = value_part(t->all, row.new).cut;

	row = (struct row){ slice_trim(row.label), slice_trim(row.old), slice_trim(row.new) };
	if (!continues(t, row))
		finish_change(t);
	wrapped_add(&t->label, row.label);
	wrapped_add(&t->old, row.old);
	wrapped_add(&t->new, row.new);
	t->cut = cut;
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

static void read_lines(struct table *t, struct slice text)
{
	struct row row;

	while (text.n) {
		struct slice line = slice_take_line(&text);

		if (slice_blank(text_skip_dashes(slice_ltrim(line))))
			continue;
		if (!split_line(line, &row))
			break;
		add_row(t, row);
	}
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

/* The first word of a cell, and those that commas join to it. An empty cell starts with a space. */
static struct slice first_items(struct slice cell)
{
	size_t n = 0;

	if (is_space(slice_at(cell, 0)))
		return slice_head(cell, 0);
	do {
		n += slice_run(slice_from(cell, n), is_space);
		n += disguise_word_length(slice_from(cell, n));
		n += slice_at(cell, n) == ',';
	} while (n < cell.n && cell.p[n - 1] == ',');
	return slice_head(cell, n);
}

/* Adds a row whose new value runs on into a person's name. Where the field may hold more than is
 * sure to be its own, the value counts as cut. */
static void add_row_before_name(struct table *t, struct row row)
{
	const struct label *label;

	row.new = first_items(row.new);
	add_row(t, row);
	label = label_find(&t->ev->notice->tracker->labels, buf_slice(&t->label.text));
	t->cut = row.new.n && !label->role && !label->list && !label->people;
}

/* "Status|NEW |RESOLVED CC| |ada@example.org" */
static void read_flat(struct table *t, struct slice text, bool runs_on)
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
		(last && runs_on ? add_row_before_name : add_row)(t, row);
		row.label = label;
	}
}

struct slice bugzilla_table_head(struct slice text)
{
	size_t end = slice_rfind(text, S(" changed:"));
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

/* The same for one that is cut before its columns are named. */
static size_t find_cut_table(struct slice text)
{
	struct slice below = slice_behind_last(text, S(" changed:"));

	return pattern_match_cut(" What%_|Removed%_|Added", below, NULL) ? text.n - below.n
									 : text.n;
}

/* The login that ends a flattened cell, where it stands bare or in brackets. */
static struct slice last_login(struct slice cell)
{
	if (slice_last(cell) == '>')
		return slice_from(cell, slice_rfind(cell, S("<")));
	while (cell.n && disguise_word_length(cell) < cell.n)
		cell = slice_ltrim(slice_from(cell, disguise_word_length(cell)));
	return cell;
}

/* Takes the next table's head off the rows. In flattened text only its login is known to be that.
 */
static void chop_next_head(struct slice *rows, bool *runs_on)
{
	struct slice head = bugzilla_table_head(*rows);

	if (!head.n || !slice_ends(slice_rtrim(*rows), S(" changed:")))
		return;
	if (!slice_blank(slice_first_line(*rows))) {
		head = last_login(head);
		*runs_on = slice_last(head) == '>';
	}
	*rows = slice_before(*rows, head);
}

bool bugzilla_take_table(struct arena *arena, struct value *text, struct save *save)
{
	struct slice rows, next_rows, head;
	size_t start = find_table(text->text, &rows), next;

	if (start == text->text.n)
		return false;
	head = bugzilla_table_head(slice_head(text->text, start));
	next = find_table(rows, &next_rows);
	*save = (struct save){ .who = bugzilla_person(arena, value_whole(head)) };
	if (next == rows.n && text->cut)
		next = find_cut_table(rows);
	if (next < rows.n || text->cut) {
		rows.n = next;
		chop_next_head(&rows, &save->runs_on);
	}
	save->rows = value_part(*text, rows);
	save->table = value_head(*text, slice_before(text->text, rows).n + rows.n);
	*text = value_from(*text, save->table.text.n);
	save->table.text = slice_ltrim(save->table.text);
	return true;
}

void bugzilla_read_rows(struct event *ev, const struct save *save)
{
	struct value rows = save->rows;
	struct table t = { .ev = ev, .all = rows };

	start_change(&t);
	if (slice_blank(slice_first_line(rows.text)))
		read_lines(&t, rows.text);
	else
		read_flat(&t, rows.text, save->runs_on);
	finish_change(&t);
}
