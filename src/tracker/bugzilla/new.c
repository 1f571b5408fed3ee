/* The fields of a new bug, in lines or flattened: "Bug ID: 41", "Summary: Tide table is off". */
#include "base/text.h"
#include "base/utf8.h"
#include "tracker/bugzilla/bugzilla.h"
#include "tracker/disguise.h"

enum {
	VALUE_WIDTH = 54,
	VALUE_COLUMN = 20,
	LONGEST_LABEL = 40,
	MOST_LINES = 6, /* of a wrapped label, and of a value that has lost its indent */
	LONGEST_FLAT_VALUE = 300,
};

static void add_field(struct event *ev, struct slice label, struct value value)
{
	event_add_quoted(ev, label, bugzilla_value(ev->arena, label, value));
}

/* The label that starts a line; else empty. */
static struct slice label_of(struct slice line)
{
	struct slice reach = slice_head(slice_ltrim(line), LONGEST_LABEL);
	struct slice label = slice_head(reach, slice_find_byte(reach, ':'));
	char after = slice_at(slice_ltrim(line), label.n + 1);

	return label.n == reach.n || (after && !is_space(after)) ? S("") : label;
}

/* What stands right-aligned before the values' column; else empty. */
static struct slice label_cell(struct slice line)
{
	struct slice cell = utf8_head(line, VALUE_COLUMN - 1);

	if (utf8_length(cell) < VALUE_COLUMN - 1 || is_space(slice_last(cell)) ||
	    (cell.n < line.n && line.p[cell.n] != ' '))
		return S("");
	return cell;
}

/* The number of lines of a label that is wrapped, where only its last has the colon; else 0. */
static size_t count_label_lines(struct slice text)
{
	for (size_t count = 1; count <= MOST_LINES; count++) {
		struct slice cell = label_cell(slice_take_line(&text));

		if (!cell.n || (count == 1 && !is_blank(cell.p[0])))
			break;
		if (slice_last(cell) == ':')
			return count > 1 ? count : 0;
	}
	return 0;
}

/* Whether the text's first line goes on with the value above it: by its indent, or where that is
 * lost, because a known label comes before the next blank line. */
static bool goes_on(struct slice text)
{
	if (slice_blank(slice_first_line(text)))
		return false;
	if (slice_run(text, is_blank) >= VALUE_COLUMN)
		return true;
	if (is_blank(text.p[0]) || label_of(slice_first_line(text)).n)
		return false;
	for (int i = 0; i < MOST_LINES && !slice_blank(slice_take_line(&text)); i++)
		if (bugzilla_is_label(label_of(slice_first_line(text))))
			return true;
	return false;
}

/* Sites add fields of their own, and those are told from a description by having no blank line
 * above them. A page may have gained blank lines. */
static struct slice read_lines(struct event *ev, struct value all)
{
	struct slice text = all.text;

	for (bool adjoining = true;; adjoining = !slice_blank(slice_first_line(text))) {
		struct wrapped label = { .text = { .arena = ev->arena },
					 .width = BUGZILLA_LABEL_WIDTH };
		struct wrapped value = { .text = { .arena = ev->arena }, .width = VALUE_WIDTH };
		struct slice rest =
			slice_from(text, slice_line_start(text, slice_run(text, is_space)));
		struct slice line = slice_first_line(rest), name = label_of(line);
		size_t count = adjoining ? count_label_lines(rest) : 0;

		if (!count && (!name.n || (!adjoining && (ev->notice->layout == LAYOUT_MAIL ||
							  !bugzilla_is_label(name)))))
			return text;
		if (!count)
			wrapped_add(&value,
				    slice_from(slice_after(slice_take_line(&rest), name), 1));
		for (; count; count--) {
			line = slice_take_line(&rest);
			name = label_cell(line);
			wrapped_add(&value, slice_after(line, name));
			slice_chop(&name, S(":"));
			wrapped_add(&label, name);
			name = buf_slice(&label.text);
		}
		while (goes_on(rest))
			wrapped_add(&value, line = slice_take_line(&rest));
		add_field(ev, name,
			  (struct value){ buf_slice(&value.text), value_part(all, line).cut });
		text = rest;
	}
}

/* The next known label, without its colon; the empty end of the text if there is none. */
static struct slice find_flat_label(struct slice text)
{
	struct slice reach = slice_head(text, LONGEST_FLAT_VALUE);

	for (size_t i = 0; (i += slice_find(slice_from(reach, i), S(": "))) < reach.n; i++) {
		size_t length = bugzilla_label_ending(slice_head(reach, i));

		if (length)
			return slice_from(slice_head(reach, i), i - length);
	}
	return slice_from(text, text.n);
}

static struct slice read_flat(struct event *ev, struct value all)
{
	struct slice text = all.text, label = find_flat_label(text);

	if (!slice_blank(slice_before(text, label)))
		return slice_ltrim(text);
	while (label.n) {
		struct slice rest = slice_from(slice_after(text, label), 1);
		struct slice next = find_flat_label(rest), value = slice_before(rest, next);

		/* The last value is an address or one word, and the description follows. */
		if (!next.n && !slice_eq(label, S("Summary"))) {
			value = slice_ltrim(value);
			value.n = disguise_word_length(value);
		}
		add_field(ev, label, value_part(all, value));
		text = slice_after(text, value);
		label = next;
	}
	return slice_ltrim(text);
}

static bool opens_fields(struct slice text)
{
	return pattern_match_any(
		PATTERNS("%_%w ID: %d", "%_%w #: %d", "%_Bug ID:", "%_Bug #:", "%_Summary:"), text,
		NULL);
}

/* Some sites repeat the title, as a paragraph above the fields. */
static struct value skip_title(struct value text)
{
	struct slice start = slice_head(slice_ltrim(text.text), LONGEST_FLAT_VALUE);
	size_t end = slice_find(start, S("\n\n"));
	struct value below = value_from(text, slice_before(text.text, start).n + end + 1);

	if (opens_fields(text.text) || end == start.n || !opens_fields(below.text) ||
	    slice_has(slice_head(start, end), S(" depends on ")) ||
	    slice_has(slice_head(start, end), S(" changed:")))
		return text;
	return below;
}

bool bugzilla_has_fields(struct slice text)
{
	return opens_fields(skip_title(value_whole(text)).text);
}

/* Whether they go on in the link's line, or the first line has several. */
static bool is_flat(struct slice text)
{
	struct slice line = slice_first_line(slice_ltrim(text));

	for (int i = 0; i < 3; i++)
		line = slice_after(line, find_flat_label(line));
	return line.n || !slice_blank(slice_first_line(text));
}

struct value bugzilla_read_fields(struct event *ev, struct value text)
{
	/* What the cut leaves of the first label is no description. */
	if (text.cut && slice_ltrim(text.text).n < sizeof("Issue ID:") &&
	    !slice_has(text.text, S(":")))
		return value_from(text, text.text.n);
	text = skip_title(text);
	return value_part(text, (is_flat(text.text) ? read_flat : read_lines)(ev, text));
}
