/* The fields of a new or a quoted issue, in lines or flattened. They come in a fixed order, which
 * tells them from a description that has such words. */
#include "base/buf.h"
#include "base/text.h"
#include "event/jira.h"

enum { LONGEST_LABEL = 24, LONGEST_FIELD = 16 << 10 };

struct block {
	struct event *ev;
	struct slice rest;
	bool quoted, flat;
	int rank; /* of the last field */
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
	gap.has_empty_line = breaks > 1 && (b->quoted || b->ev->layout == LAYOUT_MAIL);
	return gap;
}

/* The field that the text goes on with, behind a gap; else NULL. */
static const struct label *next_field(const struct block *b, struct slice text)
{
	struct gap gap = gap_at(b, text);
	struct slice reach = slice_head(slice_from(text, gap.length), LONGEST_LABEL);
	struct slice name = slice_head(reach, slice_find_byte(reach, ':'));
	const struct label *label = label_find(name);

	if (name.n == reach.n || !label->rank || label->rank < b->rank ||
	    !slice_eq(label->name, name))
		return NULL;
	if (!b->rank)
		return label;
	if (b->ev->layout == LAYOUT_MAIL && !b->flat && gap.indent <= (b->quoted ? 1u : 0u))
		return NULL;
	if (label->rank == b->rank && label->rank < RANK_AFTER_GAP - 1)
		return NULL;
	return !gap.has_empty_line || label->rank >= RANK_AFTER_GAP || gap.indent > 2 ? label
										      : NULL;
}

/* Whether a value can end at offset i. */
static bool is_break(const struct block *b, struct slice text, size_t i)
{
	if (!b->flat)
		return text.p[i] == '\n';
	return is_space(text.p[i]) && (!b->quoted || slice_at(text, i + 1) == '>');
}

/* The length of the text up to the break that a later field follows; all of it if none does. */
static size_t find_next_field(const struct block *b, struct slice text, bool key_only)
{
	for (size_t i = 0; i < text.n && i < LONGEST_FIELD; i++) {
		const struct label *label;

		if (!is_break(b, text, i))
			continue;
		label = next_field(b, slice_from(text, i));
		if (label && (!key_only || slice_eq(label->name, S("Key"))))
			return i;
		i += gap_at(b, slice_from(text, i)).length - 1;
	}
	return text.n;
}

/* Up to the end of the line, or of the last line into which a page has wrapped it. */
static size_t find_break(const struct block *b, struct slice text)
{
	for (size_t i = 0; i < text.n; i++) {
		struct slice next = slice_from(text, i + 1);

		if (!is_break(b, text, i))
			continue;
		if (b->flat || b->ev->layout == LAYOUT_MAIL || !next.n || is_space(next.p[0]) ||
		    next.p[0] == '>' || next_field(b, next) ||
		    (!b->quoted && !jira_is_wrapped(b->ev, slice_head(text, i))))
			return i;
	}
	return text.n;
}

/* A list in a flattened new issue: "1.4, 1.5 The description". */
static size_t shaped_length(struct event *ev, enum shape shape, struct slice text)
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

static size_t value_length(const struct block *b, const struct label *label, struct slice text)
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

struct slice jira_read_facts(struct event *ev, struct slice text, bool quoted)
{
	struct slice line = slice_first_line(slice_ltrim(text));
	struct block b = { .ev = ev, .rest = text, .quoted = quoted };
	const struct label *label;

	b.flat = ev->layout == LAYOUT_FLAT ||
		 (ev->layout == LAYOUT_PAGE && slice_has(line, S("Key: ")) &&
		  slice_has(line, S("URL:")));
	while ((label = next_field(&b, b.rest)) != NULL) {
		struct slice value =
			slice_from(b.rest, gap_at(&b, b.rest).length + label->name.n + 1);
		struct slice rest = value;
		bool cut;

		b.rank = label->rank;
		/* The space stays where the next field follows at once. */
		if (!next_field(&b, value))
			rest = value = slice_from(value, slice_run(value, is_blank));
		value.n = value_length(&b, label, value);
		b.rest = slice_from(rest, value.n);
		cut = event_reaches_cut(ev, value);
		value = unquoted(&b, value);
		event_add_fact(ev, label->name,
			       label->shape == SHAPE_PARAGRAPHS || ev->layout == LAYOUT_MAIL
				       ? value
				       : text_fold(ev->arena, value),
			       cut);
	}
	return b.rest;
}
