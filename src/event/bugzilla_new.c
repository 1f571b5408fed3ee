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

/* The length of the text before the next known label, or before its colon in *colon. */
static size_t find_flat_label(struct slice text, size_t *colon)
{
	struct slice reach = slice_head(text, LONGEST_FLAT_VALUE);

	for (size_t i = 0; (i += slice_find(slice_from(reach, i), S(": "))) < reach.n; i++) {
		size_t label = bugzilla_label_ending(slice_head(reach, i));

		*colon = i;
		if (label)
			return i - label;
	}
	return text.n;
}

static struct slice read_flat(struct event *ev, struct slice text)
{
	size_t colon = 0, next;

	text = slice_ltrim(text);
	for (next = find_flat_label(text, &colon); next == 0 && text.n;) {
		struct slice label = slice_head(text, colon), value;

		text = slice_from(text, colon + 1);
		value = slice_head(text, find_flat_label(text, &colon));
		/* The last value is an address or one word, and the description follows. */
		if (value.n == text.n && !slice_eq(label, S("Summary"))) {
			text = slice_ltrim(text);
			value = slice_head(text, bugzilla_word_length(text));
			text = slice_from(text, value.n);
			next = 1;
		} else {
			text = slice_from(text, value.n);
			colon -= value.n < colon ? value.n : colon;
		}
		add_fact(ev, label, value, event_reaches_cut(ev, value));
	}
	return slice_ltrim(text);
}

struct slice bugzilla_read_new(struct event *ev, struct slice text)
{
	return slice_blank(slice_first_line(text)) ? read_lines(ev, text) : read_flat(ev, text);
}
