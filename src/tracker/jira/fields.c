/* The fields of a new or a quoted issue, in lines or flattened. They come in a fixed order, which
 * tells them from a description that has such words. */
#include "base/buf.h"
#include "base/text.h"
#include "tracker/jira/jira.h"

enum { LONGEST_LABEL = 24, LONGEST_FIELD = 16 << 10 };

struct block {
	struct event *ev;
	struct value rest;
	bool quoted, flat;
	int rank;      /* the highest so far */
	size_t column; /* of the last colon */
};

/* What stands between two fields. */
struct gap {
	size_t length, indent;
	bool has_empty_line;
};

static struct gap gap_at(const struct block *b, struct slice text)
{
	struct gap gap = { 0 };
	size_t breaks = 0;

	for (; gap.length < text.n; gap.length++) {
		char c = text.p[gap.length];

		if (!is_space(c) && !(b->quoted && c == '>'))
			break;
		breaks += c == (b->quoted ? '>' : '\n');
		gap.indent = c == ' ' ? gap.indent + 1 : 0;
	}
	/* A page may have gained blank lines, but not marks. */
	gap.has_empty_line = breaks > 1 && (b->quoted || b->ev->notice->layout == LAYOUT_MAIL);
	return gap;
}

/* "   Priority:" */
struct field {
	struct slice name; /* empty if there is none */
	const struct jira_label *label;
	size_t length; /* of the gap, the name and the colon */
	size_t column; /* of the colon */
};

static bool is_in_order(const struct block *b, const struct jira_label *label, struct gap gap)
{
	if (!label->rank || label->rank < b->rank ||
	    (label->rank == b->rank && label->rank < RANK_AFTER_GAP - 1))
		return false;
	if (!b->rank)
		return true;
	/* In mail a label is indented, and a description is not. */
	if (b->ev->notice->layout == LAYOUT_MAIL && !b->flat && gap.indent <= (b->quoted ? 1u : 0u))
		return false;
	return !gap.has_empty_line || label->rank >= RANK_AFTER_GAP ||
	       (label->rank <= RANK_OF_REPORTER && gap.indent > (b->quoted ? 1u : 0u));
}

/* The field that the text goes on with, behind a gap. One that a site has added is known by
 * standing right below another, with its colon in the same column. */
static struct field next_field(const struct block *b, struct slice text)
{
	struct gap gap = gap_at(b, text);
	struct slice reach = slice_head(slice_from(text, gap.length), LONGEST_LABEL);
	struct slice name = slice_head(reach, slice_find_byte(reach, ':'));
	struct field field = { name, jira_label(name), gap.length + name.n + 1,
			       gap.indent + name.n };
	bool known = slice_eq(field.label->is.name, name) && is_in_order(b, field.label, gap);
	bool aligned = !b->flat && gap.indent > 1 && !gap.has_empty_line &&
		       field.column == b->column && slice_find_byte(name, '\n') == name.n;

	if (name.n == reach.n || !(known || aligned))
		field.name.n = 0;
	return field;
}

/* The offset of the next break, from offset i on. */
static size_t next_break(const struct block *b, struct slice text, size_t i)
{
	if (!b->flat)
		return i + slice_find_byte(slice_from(text, i), '\n');
	while (i < text.n && !(is_space(text.p[i]) && (!b->quoted || slice_at(text, i + 1) == '>')))
		i++;
	return i;
}

/* The length of the text up to the break that a later field follows; all of it if none does. */
static size_t find_next_field(const struct block *b, struct slice text, bool key_only)
{
	struct slice reach = slice_head(text, LONGEST_FIELD);

	for (size_t i = 0; (i = next_break(b, reach, i)) < reach.n;
	     i += gap_at(b, slice_from(text, i)).length) {
		struct slice name = next_field(b, slice_from(text, i)).name;

		if (name.n && (!key_only || slice_eq(name, S("Key"))))
			return i;
	}
	return text.n;
}

/* Whether a page has wrapped the value into the line behind the break at offset i. */
static bool is_wrapped(const struct block *b, struct slice text, size_t i)
{
	struct slice next = slice_from(text, i + 1);

	if (b->flat || b->ev->notice->layout == LAYOUT_MAIL || !next.n || is_space(next.p[0]) ||
	    next.p[0] == '>')
		return false;
	return !next_field(b, next).name.n &&
	       (b->quoted || jira_is_wrapped(b->ev, slice_head(text, i)));
}

static size_t find_break(const struct block *b, struct slice text)
{
	size_t i = next_break(b, text, 0);

	while (is_wrapped(b, text, i))
		i = next_break(b, text, i + 1);
	return i;
}

/* A list in a flattened new issue: "1.4, 1.5 The description". */
static size_t shaped_length(const struct event *ev, enum shape shape, struct slice text)
{
	size_t n = 0, value;

	while ((value = jira_value_length(ev, shape, slice_from(text, n))) != 0) {
		n += value + (slice_at(text, n + value) == ',');
		if (text.p[n - 1] != ',')
			return n;
		n += slice_run(slice_from(text, n), is_space);
	}
	return 0;
}

static size_t value_length(const struct block *b, const struct jira_label *label, struct slice text)
{
	bool summary = label->shape == SHAPE_SENTENCE;
	size_t next, shaped;

	if (label->shape < SHAPE_SENTENCE && (b->quoted || !b->flat))
		return find_break(b, text);
	next = find_next_field(b, text, summary);
	if (b->quoted || !b->flat)
		return next < text.n ? next : find_break(b, text);
	shaped = shaped_length(b->ev, label->shape, text);
	return shaped && shaped < next ? shaped : next;
}

/* The later lines of a quoted value have marks of their own. */
static struct slice unquoted(const struct block *b, struct slice value)
{
	struct buf out = { .arena = b->ev->arena };

	if (!b->quoted || slice_find_byte(value, '\n') == value.n)
		return value;
	while (value.n) {
		buf_add_item(&out, S("\n"), slice_take_line(&value));
		if (slice_eat(&value, S(">")))
			slice_eat(&value, S(" "));
	}
	return buf_slice(&out);
}

/* Takes the value that follows a field's colon. */
static void read_value(struct block *b, struct field field)
{
	struct value value = b->rest;
	size_t length;

	/* In flattened text, the one space before the next field is the break. */
	if (!b->flat || !next_field(b, value.text).name.n)
		value = value_from(value, slice_run(value.text, is_blank));
	length = value_length(b, field.label, value.text);
	b->rest = value_from(value, length);
	value = value_head(value, length);
	value.text = unquoted(b, value.text);
	if (field.label->shape != SHAPE_PARAGRAPHS && b->ev->notice->layout != LAYOUT_MAIL)
		value = value_fold(b->ev->arena, value);
	event_add_quoted(b->ev, field.name, value);
}

struct value jira_read_fields(struct event *ev, struct value text, bool quoted)
{
	struct slice line = slice_first_line(slice_ltrim(text.text));
	struct block b = { .ev = ev, .rest = text, .quoted = quoted };

	b.flat = ev->notice->layout == LAYOUT_FLAT ||
		 (ev->notice->layout == LAYOUT_PAGE && slice_has(line, S("Key: ")) &&
		  slice_has(line, S("URL:")));
	for (struct field field; (field = next_field(&b, b.rest.text)).name.n;) {
		b.rest = value_from(b.rest, field.length);
		b.column = field.column;
		if (field.label->rank > b.rank)
			b.rank = field.label->rank;
		read_value(&b, field);
	}
	return b.rest;
}

/* It stands below an empty line. A few words before a cut may as well be the start of a label. */
struct value jira_quoted_description(struct event *ev, struct value text, bool flat)
{
	struct block b = { .ev = ev, .quoted = true, .flat = flat };
	struct gap gap = gap_at(&b, text.text);
	struct slice rest = slice_from(text.text, gap.length);
	struct buf lines = { .arena = ev->arena };

	if (!gap.has_empty_line || (text.cut && rest.n < LONGEST_LABEL))
		return value_whole(S(""));
	if (!flat && gap.indent)
		rest = slice_from(text.text, gap.length - gap.indent + 1);
	for (size_t i; flat && rest.n; rest = slice_from(rest, i + 3)) {
		i = slice_find(rest, S(" > "));
		buf_add_item(&lines, S("\n"), slice_head(rest, i));
	}
	return (struct value){ text_trim_lines(flat ? buf_slice(&lines) : unquoted(&b, rest)),
			       text.cut };
}
