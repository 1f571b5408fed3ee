/* The items of Launchpad's mail, which tell the changes:
 *
 *	** Changed in: kelp
 *	       Status: New => Triaged
 */
#include "base/utf8.h"
#include "tracker/common.h"
#include "tracker/launchpad/launchpad.h"
#include "tracker/wrap.h"

enum {
	LONGEST_STATUSES = 40, /* "OLD => NEW" */
	WRAP_WIDTH = 72,
};

enum kind {
	FIRST_TARGET, /* these two stand only in a new bug's mail */
	FIRST_TAGS,
	NEW_TARGET,
	TARGET_CHANGE,
	ADDED,
	REMOVED,
	ARROW,
	FROM_TO,
	DIFF,
	DUPLICATE,
	NEWS, /* no value changes */
	UNKNOWN,
};

static const struct form {
	struct slice start, label;
	enum kind kind;
} forms[] = {
	{ SLICE("Changed in:"), SLICE(""), TARGET_CHANGE },
	{ SLICE("Affects:"), SLICE("Affects"), FIRST_TARGET },
	{ SLICE("Tags:"), SLICE("Tags"), FIRST_TAGS },
	{ SLICE("Also affects:"), SLICE("Also affects"), NEW_TARGET },
	{ SLICE("No longer affects:"), SLICE("No longer affects"), REMOVED },
	{ SLICE("Tags added:"), SLICE("Tags"), ADDED },
	{ SLICE("Tags removed:"), SLICE("Tags"), REMOVED },
	{ SLICE("Attachment added:"), SLICE("Attachment"), ADDED },
	{ SLICE("Attachment removed:"), SLICE("Attachment"), REMOVED },
	{ SLICE("Patch added:"), SLICE("Patch"), ADDED },
	{ SLICE("Patch removed:"), SLICE("Patch"), REMOVED },
	{ SLICE("Bug watch added:"), SLICE("Bug watch"), ADDED },
	{ SLICE("Bug watch removed:"), SLICE("Bug watch"), REMOVED },
	{ SLICE("Branch linked:"), SLICE("Branch"), ADDED },
	{ SLICE("Branch unlinked:"), SLICE("Branch"), REMOVED },
	{ SLICE("Merge proposal linked:"), SLICE("Merge proposal"), ADDED },
	{ SLICE("Merge proposal unlinked:"), SLICE("Merge proposal"), REMOVED },
	{ SLICE("Web link added:"), SLICE("Web link"), ADDED },
	{ SLICE("Web link removed:"), SLICE("Web link"), REMOVED },
	{ SLICE("CVE added:"), SLICE("CVE"), ADDED },
	{ SLICE("CVE removed:"), SLICE("CVE"), REMOVED },
	{ SLICE("Visibility changed to:"), SLICE("Visibility"), ADDED },
	{ SLICE("Project changed:"), SLICE("Project"), ARROW },
	{ SLICE("Package changed:"), SLICE("Package"), ARROW },
	{ SLICE("Information type changed from "), SLICE("Information type"), FROM_TO },
	{ SLICE("Lock status changed from "), SLICE("Lock status"), FROM_TO },
	{ SLICE("Summary changed:"), SLICE("Summary"), DIFF },
	{ SLICE("Description changed:"), SLICE("Description"), DIFF },
	{ SLICE("This bug has been marked a duplicate of "), SLICE(""), DUPLICATE },
	{ SLICE("This bug is no longer a duplicate of "), SLICE(""), DUPLICATE },
	{ SLICE("This bug has been flagged as a security "), SLICE(""), NEWS },
	{ SLICE("This bug is no longer flagged as a security "), SLICE(""), NEWS },
	{ SLICE("Converted to question:"), SLICE(""), NEWS },
	{ SLICE(""), SLICE(""), UNKNOWN },
};

/* clang-format off */
/* How the lines of items start, for text that has lost its indents or its line ends. */
static const char *const *const line_starts = PATTERNS(
	"** ", "Status: ", "Importance: ", "Assignee: ", "Milestone: ", "Remote watch: ",
	"Target: ", "Sourcepackagename: ", "http");
/* clang-format on */

struct item {
	const struct form *form;
	struct value head, lines; /* the rest of its first line, and those below */
};

static const struct form *take_form(struct slice *line, bool new)
{
	if (!slice_eat(line, S("** ")))
		return NULL;
	for (const struct form *form = forms; form < forms + COUNT(forms); form++)
		if ((new || form->kind > FIRST_TAGS) && slice_eat(line, form->start))
			return form;
	return NULL;
}

static bool is_diff_line(struct slice line)
{
	char mark = slice_at(line, 0);

	return slice_blank(line) || ((mark == '-' || mark == '+' || mark == ' ') &&
				     slice_blank(slice_head(slice_from(line, 1), 1)));
}

/* A page may have wrapped an item's lines, or lost their indents. */
static bool goes_on(const struct form *form, struct slice line, enum layout layout)
{
	if (slice_starts(line, S("** ")))
		return false;
	if (form->kind == DIFF)
		return layout != LAYOUT_MAIL || is_diff_line(line);
	return !slice_blank(line) && (layout != LAYOUT_MAIL || line.p[0] == ' ' ||
				      pattern_match_any(line_starts, line, NULL));
}

/* An item of one line is wrapped as any such paragraph is. Takes its further lines, each of which
 * starts with a word that had no room above. */
static void take_wrapped(struct slice line, struct slice *below)
{
	for (;;) {
		struct slice next = slice_first_line(*below), words = next;

		if (!next.n || is_blank(next.p[0]) || slice_starts(next, S("** ")) ||
		    line.n + 1 + slice_take_word(&words).n <= WRAP_WIDTH ||
		    (utf8_length(line) > WRAP_WIDTH && slice_has(line, S(" "))))
			return;
		line = slice_take_line(below);
	}
}

/* Takes the next item, or else a line. */
static bool take_item(const struct event *ev, struct value *text, struct item *item)
{
	struct value all = *text;
	struct slice line = slice_take_line(&text->text), head = line;
	struct value below;

	item->form = take_form(&head, ev->action == ACTION_CREATED);
	if (!item->form)
		return false;
	/* Where indents are lost, a link or a value below an item is none of its words. */
	if (item->form->kind != DIFF && (!head.n || ev->notice->layout == LAYOUT_MAIL ||
					 !pattern_match_any(line_starts, text->text, NULL)))
		take_wrapped(line, &text->text);
	below = *text;
	head = slice_from(slice_head(all.text, all.text.n - below.text.n), line.n - head.n);
	while (text->text.n &&
	       goes_on(item->form, slice_first_line(text->text), ev->notice->layout))
		slice_take_line(&text->text);
	item->head = (struct value){ wrap_join(ev->arena, head),
				     all.cut && !below.text.n && slice_last(head) != '\n' };
	item->lines = value_head(below, below.text.n - text->text.n);
	/* Where blank lines were lost, words that run on behind a status show a pasted item. */
	return item->form->kind > TARGET_CHANGE ||
	       slice_first_line(slice_behind_last(item->lines.text, S("Status: "))).n <=
		       LONGEST_STATUSES;
}

/* People's text is not escaped, so only the unbroken run of items at the end counts. It begins with
 * one of a known kind, and in a new bug's mail with a target. */
static size_t find_run(const struct event *ev, struct value text)
{
	size_t start = text.text.n;
	struct item item;

	for (struct value rest = text; rest.text.n;) {
		size_t at = text.text.n - rest.text.n;
		bool blank = slice_blank(slice_first_line(rest.text));

		if (!take_item(ev, &rest, &item)) {
			/* A cut may fall within an item's first words. */
			bool cut_item = text.cut && !rest.text.n &&
					slice_starts(slice_from(text.text, at), S("**"));

			if (cut_item ? at < start : !blank)
				start = cut_item ? at : text.text.n;
		} else if (at < start && (item.form->kind != UNKNOWN || item.head.cut) &&
			   (ev->action != ACTION_CREATED || item.form->kind == FIRST_TARGET)) {
			start = at;
		}
	}
	return start;
}

static struct value unless_unset(struct value value)
{
	value = value_trim(value);
	if (slice_eq(value.text, S("(unassigned)")) || slice_eq(value.text, S("None")))
		value.text.n = 0;
	return value;
}

static void add_pair(struct event *ev, struct slice label, struct value both, struct slice between)
{
	size_t at = common_find_arrow(both.text, between);

	event_add_change(ev, label, unless_unset(value_head(both, at)),
			 unless_unset(value_from(both, at + between.n)));
}

/* Takes "LABEL: VALUE", with any lines that a page has wrapped it to. Other lines have no label. */
static struct value take_field(struct value *lines, struct slice *label)
{
	struct value all = *lines;
	size_t colon;

	do
		slice_take_line(&lines->text);
	while (lines->text.n && !slice_has(slice_first_line(lines->text), S(": ")));
	all = value_trim(value_head(all, all.text.n - lines->text.n));
	colon = slice_find(all.text, S(": "));
	*label = slice_head(all.text, colon < all.text.n ? colon : 0);
	return value_from(all, colon + 2);
}

static void read_target(struct event *ev, struct item item, struct items *items)
{
	enum kind kind = item.form->kind;

	slice_chop(&item.head.text, S(" via"));
	if (kind == NEW_TARGET)
		event_add_change(ev, item.form->label, (struct value){ 0 }, item.head);
	while (item.lines.text.n) {
		struct slice label;
		struct value value = take_field(&item.lines, &label);
		bool status = slice_eq(label, S("Status"));

		if (!label.n)
			continue;
		if (kind == TARGET_CHANGE)
			add_pair(ev, label, value, S("=>"));
		else if (kind == NEW_TARGET)
			items->opened += status && launchpad_state_of(value.text) == STATE_OPEN;
		else if (status && !value.cut)
			launchpad_count_status(&items->first, value.text);
		else if (!items->first.targets)
			event_add_quoted(ev, label, value);
	}
}

/* The text that a whole diff has without the lines of one mark. */
static struct value side_of(struct arena *arena, struct value diff, char without)
{
	struct buf side = { .arena = arena };

	while (diff.text.n) {
		struct slice line = slice_take_line(&diff.text);

		if (!is_diff_line(line))
			buf_add_item(&side, S("\n"), line);
		else if (slice_at(line, 0) != without)
			buf_add_item(&side, S("\n"), slice_from(line, 2));
	}
	return value_trim((struct value){ buf_slice(&side), diff.cut });
}

static void add_member(struct event *ev, const struct form *form, struct value member)
{
	common_add_member(ev, form->label, member, form->kind == REMOVED);
}

static void read_members(struct event *ev, struct item item)
{
	struct value value = item.head.text.n ? item.head : value_trim(item.lines);

	if (slice_eq(item.form->label, S("Tags"))) {
		for (struct slice rest = value.text, tag; (tag = slice_take_word(&rest)).n;)
			add_member(ev, item.form, value_part(value, tag));
		return;
	}
	/* The files that come with a new bug are among its first values. */
	if (slice_eat(&value.text, S("\""))) {
		if (ev->action == ACTION_CREATED)
			return;
		slice_chop(&value.text, S("\""));
	}
	add_member(ev, item.form, value);
}

static void read_item(struct event *ev, struct item item, struct items *items)
{
	bool flat = ev->notice->layout == LAYOUT_FLAT;
	struct match m;

	switch (item.form->kind) {
	case FIRST_TARGET:
	case NEW_TARGET:
	case TARGET_CHANGE:
		read_target(ev, item, items);
		break;
	case FIRST_TAGS:
		event_add_quoted(ev, item.form->label, item.head);
		break;
	case ADDED:
	case REMOVED:
		read_members(ev, item);
		break;
	case ARROW:
	case FROM_TO:
		add_pair(ev, item.form->label, item.head,
			 item.form->kind == ARROW ? S("=>") : S("to"));
		break;
	case DIFF: /* without its line ends, a diff cannot be read */
		item.lines.text.n = flat ? 0 : item.lines.text.n;
		event_add_change(ev, item.form->label, side_of(ev->arena, item.lines, '+'),
				 side_of(ev->arena, item.lines, '-'));
		break;
	case DUPLICATE:
		slice_eat(&item.head.text, S("private "));
		if (pattern_match("bug %d", item.head.text, &m) && (m.rest.n || !item.head.cut))
			texts_add(&items->originals, m.hole[0]);
		break;
	case NEWS:
	case UNKNOWN:
		break;
	}
}

struct items launchpad_read_items(struct event *ev, struct value text)
{
	struct items items = { .originals.arena = ev->arena };
	struct buf targets = { .arena = ev->arena };
	struct value lines = text;
	struct item item;

	if (ev->notice->layout == LAYOUT_FLAT)
		lines.text = launchpad_unflatten(ev->arena, text.text, line_starts);
	items.text = value_head(text, find_run(ev, lines));
	for (lines = value_from(lines, items.text.text.n); lines.text.n;) {
		if (!take_item(ev, &lines, &item))
			continue;
		items.count++;
		read_item(ev, item, &items);
		if (item.form->kind == FIRST_TARGET && !item.head.cut)
			buf_add_item(
				&targets, S(", "),
				slice_head(item.head.text, slice_find(item.head.text, S(" via"))));
	}
	event_add_quoted(ev, S("Affects"), value_whole(buf_slice(&targets)));
	return items;
}
