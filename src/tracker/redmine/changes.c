/* Redmine's change lines, and the quoted issue. Nothing in a line marks where its label or its
 * values end, so the quoted attributes settle that. */
#include "tracker/redmine/redmine.h"

enum { LONGEST_LABEL = 100, LONGEST_COMPARED = 1000 };

static bool is_dash(char c)
{
	return c == '-';
}

/* The offset of the line "---Files------", which is as long as a rule. */
static size_t find_files(struct slice text)
{
	size_t last = text.n;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("---"))) < text.n;) {
		struct slice rest = slice_from(text, i);
		size_t dashes = slice_run(rest, is_dash);

		if (dashes == 3 && (!i || is_space(text.p[i - 1])) &&
		    pattern_match("---%t--------------------%- %t (%w %w)", rest, NULL))
			last = i;
		i += dashes;
	}
	return last;
}

/* The length of "* LABEL: VALUE", which may have further lines, or of "LABEL: VALUE". */
static size_t attribute_length(struct slice list, bool flat)
{
	struct slice bullet = flat ? S(" * ") : S("\n* ");
	size_t i = 0;

	if (!slice_starts(list, S("* ")))
		return slice_first_line(list).n;
	while ((i += slice_find(slice_from(list, i), bullet)) < list.n) {
		struct slice line =
			slice_first_line(slice_head(slice_from(list, i + 1), LONGEST_LABEL));

		if (slice_has(line, S(": ")) || slice_last(line) == ':')
			break;
		i++;
	}
	return i;
}

void redmine_read_quote(const struct notice *n, struct value text, struct quote *quote)
{
	bool flat = n->layout == LAYOUT_FLAT;
	struct value list, below;
	size_t end;

	text.text = slice_ltrim(text.text);
	/* Before release 2.0 the list has no bullets, and no rule below it. */
	end = slice_find(text.text, slice_at(text.text, 0) == '*' ? S(REDMINE_RULE) : S("\n\n"));
	list = value_head(text, end);
	below = value_from(text, end);
	below = value_from(below, slice_run(below.text, is_dash));
	quote->description = value_head(below, find_files(below.text));
	if (flat && slice_at(text.text, 0) != '*')
		return;
	while (list.text.n && quote->count < MOST_ATTRIBUTES) {
		struct value item = value_head(list, attribute_length(list.text, flat));
		size_t colon;

		list = value_from(list, item.text.n + 1);
		slice_eat(&item.text, S("* "));
		colon = slice_find(slice_head(item.text, LONGEST_LABEL), S(": "));
		/* Where a flat text has lost the rule, the last value runs into the description. */
		if (slice_at(item.text, colon) != ':' ||
		    (flat && !list.text.n && end == text.text.n))
			continue;
		quote->items = arena_grow(n->arena, quote->items, &quote->room, quote->count + 1,
					  sizeof(*quote->items));
		quote->items[quote->count++] =
			(struct attribute){ slice_head(item.text, colon),
					    value_trim(value_from(item, colon + 2)) };
	}
}

static struct slice present_value(const struct quote *quote, struct slice label)
{
	if (slice_eq(label, S("Subject")))
		return quote->title.text;
	if (slice_eq(label, S("Tracker")))
		return quote->type;
	if (slice_eq(label, S("Project")))
		return quote->project;
	for (size_t i = 0; i < quote->count; i++)
		if (slice_eq(quote->items[i].label, label))
			return quote->items[i].value.text;
	return S("");
}

enum verb { CHANGED, SET, DELETED, UPDATED, ADDED, UNREAD };

static const struct slice verbs[] = {
	[CHANGED] = SLICE(" changed from "),
	[SET] = SLICE(" set to "),
	[DELETED] = SLICE(" deleted ("),
	[UPDATED] = SLICE(" updated"),
};

struct line {
	struct slice label;
	enum verb verb;
	bool known; /* the label is Redmine's own, or an attribute's */
};

/* The verb with which the text behind a label starts. */
static enum verb verb_of(struct slice rest, bool flat)
{
	for (enum verb verb = CHANGED; verb < ADDED; verb++)
		if (slice_starts(rest, verbs[verb]) &&
		    (verb != UPDATED || flat || rest.n == verbs[verb].n))
			return verb;
	if (flat)
		return pattern_match("%t added", rest, NULL) ? ADDED : UNREAD;
	return slice_ends(rest, S(" added")) || slice_ends(rest, S(" deleted")) ? ADDED : UNREAD;
}

/* A label that a verb follows goes before one that a value follows, and then the longer. */
static void try_label(struct slice text, struct slice label, bool flat, struct line *best)
{
	enum verb verb;

	if (slice_at(text, label.n) != ' ' || !slice_starts(text, label))
		return;
	verb = verb_of(slice_from(text, label.n), flat);
	if (flat && verb == ADDED && !label_find(&redmine_tracker.labels, label)->list)
		return;
	if (verb != UNREAD &&
	    (!best->known || (verb == ADDED) < (best->verb == ADDED) ||
	     ((verb == ADDED) == (best->verb == ADDED) && label.n > best->label.n)))
		*best = (struct line){ label, verb, true };
}

static struct line parse_line(const struct quote *quote, struct slice text, bool flat)
{
	const struct label *labels = redmine_tracker.labels.rows;
	struct line line = { .verb = UNREAD };

	text = slice_rtrim(text);
	for (size_t i = 0; i < redmine_tracker.labels.count; i++)
		try_label(text, labels[i].name, flat, &line);
	for (size_t i = 0; i < quote->count; i++)
		try_label(text, quote->items[i].label, flat, &line);
	if (flat || line.known)
		return line;
	/* A field that is empty now is not quoted. */
	for (size_t i = 1; i < text.n && i < LONGEST_LABEL; i++)
		if (text.p[i] == ' ' && verb_of(slice_from(text, i), false) < ADDED)
			return (struct line){ slice_head(text, i),
					      verb_of(slice_from(text, i), false), false };
	return line;
}

/* The offset of the " to " in "OLD to NEW". The quoted value tells; if there is none, or it is a
 * later one, the middle one of them is taken, since an edit keeps most words. */
static size_t find_to(struct slice values, struct slice present)
{
	struct slice old = values;
	size_t count = 0;

	if (present.n && slice_chop(&old, present) && slice_chop(&old, S(" to ")))
		return old.n;
	for (old = values; (old = slice_behind(old, S(" to "))).n;)
		count++;
	old = values;
	for (size_t i = 0; i < (count + 1) / 2; i++)
		old = slice_behind(old, S(" to "));
	return count ? values.n - old.n - 4 : values.n;
}

static void add_change(struct event *ev, const struct quote *quote, struct line line,
		       struct value text)
{
	struct value old = { 0 }, new = { 0 }, rest;
	size_t to;

	text = value_trim(text);
	rest = value_from(text, line.label.n + (line.verb < ADDED ? verbs[line.verb].n : 1));
	switch (line.verb) {
	case CHANGED:
		to = find_to(rest.text, present_value(quote, line.label));
		old = value_head(rest, to);
		new = value_from(rest, to + 4);
		break;
	case SET:
		new = rest;
		break;
	case DELETED:
		old = rest;
		slice_chop(&old.text, S(")"));
		break;
	case ADDED: /* release 0.8 has "File NAME deleted" */
		if (slice_chop(&rest.text, S(" deleted")))
			old = rest;
		else if (slice_chop(&rest.text, S(" added")))
			new = rest;
		break;
	case UPDATED:
		break;
	case UNREAD: /* a plugin's own words are kept as a label */
		if (text.cut)
			return;
		line.label = text.text;
		break;
	}
	event_add_change(ev, line.label, old, new);
}

/* In flat text a change is known to end only at a last word, or at the quoted value. Else 0. */
static size_t flat_length(const struct quote *quote, struct line line, struct slice text)
{
	struct slice near = slice_head(text, LONGEST_COMPARED);
	struct slice present = present_value(quote, line.label);

	if (line.verb == UPDATED)
		return line.label.n + verbs[UPDATED].n;
	if (line.verb == ADDED && slice_has(near, S(" added")))
		return near.n - slice_behind(near, S(" added")).n;
	while (line.verb <= SET && present.n && (near = slice_behind(near, S(" to "))).n)
		if (slice_starts(near, present))
			return slice_before(text, near).n + present.n;
	return 0;
}

/* Behind a change whose end is not known, further changes and the notes cannot be told apart.
 * All that is given as text which is no comment, and only a change of status is looked for. */
static struct value read_flat(struct event *ev, const struct quote *quote, struct value text)
{
	struct value status;
	struct line line;
	size_t length;

	for (;;) {
		line = parse_line(quote, (text = value_trim(text)).text, true);
		length = flat_length(quote, line, text.text);

		if (line.verb == UNREAD)
			return text;
		if (!length)
			break;
		add_change(ev, quote, line, value_head(text, length));
		text = value_from(text, length);
	}
	ev->no_comment = true;
	status = value_from(text, slice_find(slice_head(text.text, LONGEST_COMPARED),
					     S("Status changed from ")));
	line = parse_line(quote, status.text, true);
	if (slice_eq(line.label, S("Status")) &&
	    (length = flat_length(quote, line, status.text)) > 0)
		add_change(ev, quote, line, value_head(status, length));
	return text;
}

/* Takes the end of the lead's line and the blank lines below it, and gives their number. */
static size_t take_blank_lines(struct value *text)
{
	size_t count = 0;

	slice_take_line(&text->text);
	for (; text->text.n && slice_blank(slice_first_line(text->text)); count++)
		slice_take_line(&text->text);
	return count;
}

static struct value paragraph(struct value text)
{
	struct slice rest = text.text;

	while (!slice_blank(slice_first_line(rest)))
		slice_take_line(&rest);
	return value_head(text, text.text.n - rest.n);
}

/* Whether a line is a change, or the start of a relation that a page has wrapped. In mail, which
 * is not wrapped, a value may also be added to a field that is not quoted. */
static bool starts_change(const struct quote *quote, struct slice line, enum layout layout)
{
	return (layout == LAYOUT_MAIL && slice_ends(line, S(" added"))) ||
	       parse_line(quote, line, false).verb != UNREAD ||
	       pattern_match("%t #%d: ", line, NULL);
}

/* A line, and those below it that are no change: a long value has several, and pages wrap. */
static size_t change_length(const struct quote *quote, struct slice list, enum layout layout)
{
	struct slice rest = list, line;

	do
		line = slice_rtrim(slice_take_line(&rest));
	while (rest.n && !slice_ends(line, S(" added")) && !slice_ends(line, verbs[UPDATED]) &&
	       !starts_change(quote, slice_first_line(rest), layout));
	return list.n - rest.n;
}

struct value redmine_read_changes(struct event *ev, const struct quote *quote, struct value text)
{
	enum layout layout = ev->notice->layout;
	struct value list;
	size_t blanks;

	if (layout == LAYOUT_FLAT)
		return read_flat(ev, quote, text);
	blanks = take_blank_lines(&text);
	/* A page may have lost either of the blank lines that stand where there is no change. */
	for (list = paragraph(text); list.text.n;) {
		struct value one = value_head(list, blanks ? change_length(quote, list.text, layout)
							   : slice_first_line(list.text).n + 1);
		struct line line = parse_line(quote, one.text, false);

		if (layout != LAYOUT_MAIL && !line.known && (!blanks || !ev->changes.count))
			break;
		add_change(ev, quote, line, one);
		list = value_from(list, one.text.n);
		text = value_from(text, one.text.n);
	}
	return text;
}

struct value redmine_skip_changes(struct value text, bool *any)
{
	size_t blanks = take_blank_lines(&text);

	*any = blanks < 2; /* two stand where there is no change */
	if (!blanks)
		return value_whole(S(""));
	return *any ? value_from(text, paragraph(text).text.n) : text;
}
