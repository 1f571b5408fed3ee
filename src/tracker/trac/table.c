/* The ticket as it stands after the event.
 *
 *	#7: Buoy importer ignores the time zone
 *	-------------------------+-------------------------
 *	  Reporter:  Ines Marsh  |      Owner:  (none)
 *	 Component:  Charts and  |     Status:  closed
 *	  maps                   |
 *	-------------------------+-------------------------
 *	Release note:
 *	A field of several lines.
 *
 *	-------------------------+-------------------------
 */
#include "base/text.h"
#include "base/width.h"
#include "tracker/trac/trac.h"
#include "tracker/wrap.h"

enum { TITLE_REACH = 1200, LONGEST_LABEL = 60, RUN_ON_INDENT = 2, UNPADDED_BAR = 8 };

/* Takes the next word that is a "+" among dashes, of which a page may have dropped any. */
static struct slice take_rule(struct slice *rest)
{
	for (size_t i = 0; (i += slice_find_byte(slice_from(*rest, i), '+')) < rest->n; i++) {
		struct slice before = text_chop_dashes(slice_head(*rest, i));
		struct slice after = text_skip_dashes(slice_from(*rest, i + 1));
		struct slice rule = { rest->p + before.n, rest->n - before.n - after.n };

		if (is_space(slice_last(before)) && (!after.n || is_space(after.p[0]))) {
			*rest = after;
			return rule;
		}
	}
	*rest = slice_from(*rest, rest->n);
	return *rest;
}

/* Takes the text up to the table's next rule, and that. False, with nothing taken, if it has none.
 */
static bool take_part(const struct table *table, struct value *rest, struct value *part)
{
	struct slice after = rest->text;

	for (struct slice rule; (rule = take_rule(&after)).n;) {
		if (table->flat ? slice_eq(rule, table->rule) : rule.p[-1] == '\n') {
			*part = value_whole(slice_before(rest->text, rule));
			rest->text = after;
			return true;
		}
	}
	return false;
}

static bool opens_long_field(struct slice text, bool flat)
{
	struct slice line;

	if (!flat)
		slice_take_line(&text);
	line = slice_head(slice_first_line(text), LONGEST_LABEL);
	if (flat)
		line.n = slice_head(line, slice_find_byte(line, ':') + 1).n;
	return (flat || !is_space(slice_at(line, 0))) && slice_last(slice_rtrim(line)) == ':' &&
	       !pattern_match_any(PATTERNS("%_Changes (by", "%_Comment%_(by",
					   "%_Old description:", "%_Description changed by"),
				  text, NULL);
}

bool trac_find_table(struct value text, struct table *table)
{
	struct slice rest = slice_head(text.text, TITLE_REACH), rule, row;

	do {
		if (!(rule = take_rule(&rest)).n)
			return false;
		row = slice_ltrim(slice_after(text.text, rule));
	} while (!slice_starts(row, S("Reporter:")) &&
		 !(rule.n > 2 && (slice_has(slice_first_line(row), S("|")) ||
				  (text.cut && slice_first_line(row).n == row.n))));
	*table = (struct table){
		.title = value_whole(slice_before(text.text, rule)),
		.below = { slice_after(text.text, rule), text.cut },
		.rule = rule,
		.flat = rule.p[-1] != '\n',
	};
	if (!take_part(table, &table->below, &table->rows)) {
		table->rows = table->below;
		table->below = value_from(text, text.text.n);
	} else if (opens_long_field(table->below.text, table->flat)) {
		take_part(table, &table->below, &table->long_fields);
	}
	return true;
}

/* The offset of the first colon that ends a word. */
static size_t find_colon(struct slice text)
{
	size_t i = 0;

	while ((i += slice_find_byte(slice_from(text, i), ':')) + 1 < text.n &&
	       !is_space(text.p[i + 1]))
		i++;
	return i;
}

/* Quotes "LABEL: VALUE", and gives the value. An empty one tells that the field is unset. */
static struct value quote_cell(struct event *ev, struct value cell)
{
	size_t colon = find_colon(cell.text);
	struct slice label = slice_trim(slice_head(cell.text, colon));
	struct value written = value_trim(value_from(cell, colon + 1));
	struct value value = trac_value(ev->arena, label, written);

	if (colon == cell.text.n || !label.n)
		return written;
	if (value.text.n)
		event_add_quoted(ev, label, value);
	else if (!cell.cut)
		event_add_implied(ev, label, S(""));
	return written;
}

/* One side of the table, as it is read downwards. */
struct side {
	struct buf cell;
	size_t colon; /* the column in which its labels end */
	struct value first;
	bool has_first;
};

static void end_cell(struct event *ev, struct side *side, bool cut)
{
	struct value value = quote_cell(ev, (struct value){ buf_slice(&side->cell), cut });

	if (side->cell.n && !side->has_first) {
		side->first = value;
		side->has_first = true;
	}
	side->cell = (struct buf){ .arena = ev->arena };
}

/* `padded` unless a page has folded the spaces. */
static void add_line(struct event *ev, struct side *side, struct slice line, bool padded)
{
	size_t colon = find_colon(line = slice_rtrim(line));
	size_t column = width_of(slice_head(line, colon));
	bool labelled = colon < line.n;

	if (!line.n)
		return;
	if (!side->cell.n)
		side->colon = column;
	if (slice_run(line, is_blank) != RUN_ON_INDENT
		    ? labelled || padded
		    : labelled && (column == side->colon || slice_at(line, colon + 2) == ' '))
		end_cell(ev, side, false);
	wrap_add_line(&side->cell, line);
}

/* A value may hold a bar too, and long words, hidden addresses and lost characters all move the
 * real one. So it is the nearest to the rule's "+", above all if the right side's indent follows.
 */
static size_t find_bar(struct slice row, size_t plus)
{
	size_t best = row.n, least = SIZE_MAX, column = 0;

	for (struct slice rest = row; rest.n; column++) {
		struct slice before = slice_take(&rest, '|');
		size_t at = slice_before(row, before).n + before.n, off;

		column += width_of(before);
		off = (column > plus ? column - plus : plus - column) +
		      (rest.n && !slice_starts(rest, S("  ")) ? UNPADDED_BAR : 0);
		if (at < row.n && off < least) {
			least = off;
			best = at;
		}
	}
	return best;
}

static struct value quote_rows(struct event *ev, const struct table *table)
{
	struct side left = { .cell.arena = ev->arena }, right = left;
	struct slice rest = table->rows.text;
	size_t plus = slice_find_byte(table->rule, '+');
	bool padded = slice_has(rest, S("|  "));

	while (rest.n) {
		struct slice row = slice_take_line(&rest);
		size_t bar = find_bar(row, plus);

		/* A cut row may stop in a label, or in the rule. */
		if (table->rows.cut && !rest.n)
			break;
		if (bar == row.n) {
			wrap_add_line(&right.cell, row); /* which an archive has wrapped */
			continue;
		}
		add_line(ev, &left, slice_head(row, bar), padded);
		add_line(ev, &right, slice_from(row, bar + 1), padded);
	}
	end_cell(ev, &left, table->rows.cut);
	end_cell(ev, &right, table->rows.cut);
	return left.first;
}

/* Between two bars of a flat table stand a right cell and the next row's left one. */
struct stretch {
	struct slice right, left; /* each is empty unless a known label starts it */
	bool two_labels;
};

static struct stretch part_stretch(struct slice text)
{
	struct stretch s = { .two_labels = false };
	size_t first = find_colon(text = slice_trim(text));
	size_t second = first + 1 + find_colon(slice_from(text, first + 1));
	size_t known = second < text.n ? trac_label_ending(slice_head(text, second)) : 0;

	s.two_labels = second < text.n;
	if (known)
		s.left = slice_from(text, second - known);
	if (first < text.n && trac_label_ending(slice_head(text, first)) == first)
		s.right = slice_head(text, known ? second - known : text.n);
	return s;
}

/* Where cells run on, the sides are mixed beyond telling. So a cell counts only if the one below
 * it is seen to start with a label. */
static struct value quote_flat(struct event *ev, struct value rows)
{
	struct slice rest = rows.text, left = slice_take(&rest, '|'), right = S("");
	struct value first = value_whole(S(""));

	for (bool top = true; rest.n; top = false) {
		struct slice text = slice_take(&rest, '|');
		struct stretch s = part_stretch(text);
		bool last = !rest.n && text.p + text.n == rest.p && !rows.cut;

		if (!rest.n && rows.cut)
			break;
		if (s.two_labels || last) {
			struct value value = quote_cell(ev, value_whole(left));

			first = top ? value : first;
		}
		if (s.right.n || s.two_labels || slice_blank(text))
			quote_cell(ev, value_whole(right));
		left = s.left;
		right = s.left.n || (last && !s.two_labels) ? s.right : S("");
	}
	if (!rows.cut)
		quote_cell(ev, value_whole(right));
	return first;
}

/* Each opens with its label alone on a line, below a blank one. */
static void quote_long_fields(struct event *ev, struct slice text)
{
	struct slice rest = text = slice_ltrim(text);

	while (rest.n) {
		if (slice_blank(slice_take_line(&rest)) &&
		    opens_long_field((struct slice){ rest.p - 1, rest.n + 1 }, false)) {
			quote_cell(ev, value_whole(slice_before(text, rest)));
			text = rest;
		}
	}
	quote_cell(ev, value_whole(text));
}

/* The reporter comes first, in any language. */
struct value trac_quote_table(struct event *ev, const struct table *table)
{
	struct value reporter = table->flat ? quote_flat(ev, table->rows) : quote_rows(ev, table);

	if (!table->flat)
		quote_long_fields(ev, table->long_fields.text);
	return reporter;
}
