/* The fields of a new bug, in lines or flattened: "Bug ID: 41", "Summary: Tide table is off". */
#include "event/bugzilla.h"

enum { VALUE_WIDTH = 54, VALUE_COLUMN = 20, LONGEST_LABEL = 40, LONGEST_FLAT_VALUE = 300 };

static void add_fact(struct event *ev, struct slice label, struct slice value, bool cut)
{
	event_add_fact(ev, label, bugzilla_value(ev->arena, label, value), cut);
}

/* The label that starts a line; else empty. Sites add fields of their own, and those are told
 * from a description by having no blank line above them. */
static struct slice label_of(struct slice line, bool adjoining)
{
	struct slice reach = slice_head(slice_ltrim(line), LONGEST_LABEL);
	struct slice label = slice_head(reach, slice_find_byte(reach, ':'));
	char after = slice_at(slice_ltrim(line), label.n + 1);

	if (label.n == reach.n || (after && !is_space(after)))
		return S("");
	return adjoining || bugzilla_label_ending(label) == label.n ? label : S("");
}

static struct slice read_lines(struct event *ev, struct slice text)
{
	bool adjoining = true;

	for (;;) {
		struct slice rest = slice_ltrim(text), line = slice_take_line(&rest);
		struct slice label = label_of(line, adjoining);
		struct wrapped value = { .text = { .arena = ev->arena }, .width = VALUE_WIDTH };

		if (!label.n || (!adjoining && ev->layout == LAYOUT_MAIL))
			return text;
		wrapped_add(&value, slice_from(line, label.n + 1));
		while (slice_run(rest, is_blank) >= VALUE_COLUMN &&
		       !slice_blank(slice_first_line(rest)))
			wrapped_add(&value, line = slice_take_line(&rest));
		add_fact(ev, label, buf_slice(&value.text), event_reaches_cut(ev, line));
		adjoining = !slice_blank(slice_first_line(rest));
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

static struct slice read_flat(struct event *ev, struct slice text)
{
	struct slice label = find_flat_label(text);

	if (!slice_blank(slice_before(text, label)))
		return slice_ltrim(text);
	while (label.n) {
		struct slice rest = slice_from(slice_after(text, label), 1);
		struct slice next = find_flat_label(rest), value = slice_before(rest, next);

		/* The last value is an address or one word, and the description follows. */
		if (!next.n && !slice_eq(label, S("Summary"))) {
			value = slice_ltrim(value);
			value.n = bugzilla_word_length(value);
		}
		add_fact(ev, label, value, event_reaches_cut(ev, value));
		text = slice_after(text, value);
		label = next;
	}
	return slice_ltrim(text);
}

struct slice bugzilla_read_new(struct event *ev, struct slice text)
{
	return slice_blank(slice_first_line(text)) ? read_lines(ev, text) : read_flat(ev, text);
}
