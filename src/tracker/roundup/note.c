/*	----------
 *	assignedto:  -> ada
 *	nosy: +ada, omar -ines
 *	status: unread -> chatting
 */
#include "base/text.h"
#include "tracker/common.h"
#include "tracker/roundup/roundup.h"

#define RULE "----------"
#define ARROW " -> "

enum form { FORM_FIRST, FORM_ARROW, FORM_LIST, FORM_LINES, FORM_FILE, FORM_LINK };

struct row {
	enum form form;
	struct slice name, value;
};

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '_';
}

/* The name in "name: value"; else it is empty. */
static struct slice name_of(struct slice line)
{
	struct slice name = slice_head(line, slice_run(line, is_name_byte));
	char behind = slice_at(line, name.n + 1);

	return slice_at(line, name.n) == ':' && (!behind || is_space(behind)) ? name : S("");
}

static bool names_file(struct slice line)
{
	return pattern_match_any(PATTERNS("Added file: http%w", "Removed file: http%w",
					  "File '%t' not attached - you can download it from %w%$"),
				 line, NULL);
}

static size_t find_arrow(struct slice value)
{
	return common_find_arrow(value, S("->"));
}

static enum form form_of(const struct notice *n, struct slice name, struct slice value)
{
	bool has_sign = slice_at(value, 0) == '+' ||
			(slice_at(value, 0) == '-' && slice_at(value, 1) != '>');

	if (slice_starts(value, S("Now:\n")))
		return FORM_LINES;
	/* Python's tracker puts it below the changes. */
	if (slice_eq(name, S("pull_request")) && slice_starts(value, S("http")))
		return FORM_LINK;
	if (find_arrow(value) < value.n &&
	    !(has_sign && label_find(&n->tracker->labels, name)->list))
		return FORM_ARROW;
	return has_sign && !slice_eq(name, S("title")) ? FORM_LIST : FORM_FIRST;
}

/* A value of several lines starts below its name, and is indented. */
static bool goes_on(struct slice rest)
{
	struct slice line = slice_rtrim(slice_first_line(rest));

	return rest.n && (!line.n || is_blank(line.p[0]) || slice_eq(line, S("Now:")) ||
			  slice_eq(line, S("Was:")));
}

/* False at a line that no note has. */
static bool take_row(const struct notice *n, struct slice *rest, struct row *row)
{
	struct slice line = slice_take_line(rest), below = *rest;

	*row = (struct row){ FORM_FILE, name_of(line), line };
	if (!row->name.n)
		return names_file(line);
	row->value = slice_trim(slice_from(line, row->name.n + 1));
	if (!row->value.n) {
		while (goes_on(*rest))
			slice_take_line(rest);
		row->value = slice_trim(slice_head(below, below.n - rest->n));
	}
	row->form = form_of(n, row->name, row->value);
	return true;
}

/* Names are sorted, which tells them from other words; within a title only known ones count. */
static struct value unflatten(const struct notice *n, struct value flat)
{
	struct buf lines = { .arena = n->arena };
	struct slice last = S(""), rest = flat.text;

	for (struct slice word; (word = slice_take_word(&rest)).n;) {
		struct slice name = is_lower(word.p[0]) ? name_of(word) : S("");
		bool in_title = slice_eq(last, S("title")) || slice_eq(last, S("superseder"));
		bool starts = slice_cmp(name, last) > 0 &&
			      (!in_title || label_find(&n->tracker->labels, name)->name.n);

		if (starts)
			last = name;
		buf_add_item(
			&lines,
			starts || names_file(slice_from(flat.text, slice_before(flat.text, word).n))
				? S("\n")
				: S(" "),
			word);
	}
	return (struct value){ buf_slice(&lines), flat.cut };
}

/* Whether the lines are a note, and not the end of a comment that looks like one. */
static bool judge(const struct notice *n, struct roundup_note *note, struct slice status,
		  bool submission)
{
	bool titled = false;

	for (struct slice rest = note->lines.text; rest.n;) {
		struct row row;
		bool good = take_row(n, &rest, &row), cut = note->lines.cut && !rest.n;

		if (!cut &&
		    (!good || (slice_eq(row.name, S("status")) && !slice_ends(row.value, status))))
			return false;
		note->files |= good && row.form == FORM_FILE;
		note->first_values |= row.form == FORM_FIRST && (!cut || submission);
		titled |= slice_eq(row.name, S("title"));
	}
	return !note->first_values || titled || (submission && note->lines.cut);
}

static bool take_file_lines(struct value *text)
{
	for (bool taken = false;; taken = true) {
		struct slice above = slice_rtrim(text->text);
		size_t start = slice_line_start(above, above.n);

		if (!names_file(slice_from(above, start)))
			return taken;
		*text = value_head(*text, start);
	}
}

struct roundup_note roundup_take_note(struct notice *n, struct value *text, struct slice status,
				      bool submission)
{
	bool flat = n->layout == LAYOUT_FLAT;
	size_t rule = slice_rfind(text->text, flat ? S(RULE " ") : S(RULE "\n"));
	struct roundup_note note = { value_trim(value_from(*text, rule + sizeof(RULE))), false,
				     false };
	char before = slice_at(text->text, rule - 1);
	struct slice last = slice_rtrim(text->text);

	if (flat)
		note.lines = unflatten(n, note.lines);
	if (note.lines.text.n && (!rule || before == (flat ? ' ' : '\n')) &&
	    judge(n, &note, status, submission))
		*text = value_head(*text, rule);
	else
		note = (struct roundup_note){ 0 };
	/* Some sites print the rule though nothing has changed. */
	if (!note.lines.text.n && !text->cut &&
	    slice_ends(last, flat ? S(" " RULE) : S("\n\n" RULE)))
		*text = value_head(*text, last.n - S(RULE).n);
	note.files |= take_file_lines(text);
	return note;
}

/* Python prints an unset text as None. */
static struct value value_of(const struct roundup_note *note, struct slice text)
{
	text = slice_trim(text);
	return slice_eq(text, S("None")) ? value_whole(S("")) : value_part(note->lines, text);
}

/* The offset of the " -" before the members that went. */
static size_t find_removed(struct slice value)
{
	for (size_t i = 0; (i += slice_find(slice_from(value, i), S(" -"))) < value.n; i++)
		if (!strchr("-> ", slice_at(value, i + 2)))
			return i;
	return value.n;
}

static void add_members(struct event *ev, const struct roundup_note *note, struct row row)
{
	const struct label *label = label_find(&ev->notice->tracker->labels, row.name);
	size_t removed = slice_at(row.value, 0) == '-' ? 0 : find_removed(row.value);
	struct slice lists[] = { slice_head(row.value, removed),
				 slice_ltrim(slice_from(row.value, removed)) };

	for (size_t i = 0; i < COUNT(lists); i++) {
		for (struct slice rest = slice_from(lists[i], 1); rest.n;) {
			struct value member = value_part(
				note->lines, label->members == MEMBERS_ONE_A_CHANGE
						     ? rest
						     : slice_head(rest, slice_find(rest, S(", "))));

			common_add_member(ev, row.name, member, i > 0);
			rest = slice_from(rest, member.text.n + 2);
		}
	}
}

/* A title may hold arrows itself, but the subject has the new one. */
static size_t find_parting(const struct event *ev, struct row row)
{
	struct slice old = row.value;

	if (slice_eq(row.name, S("title")) && slice_chop(&old, ev->details.title.text) &&
	    slice_chop(&old, S(ARROW)))
		return old.n + 1;
	return find_arrow(row.value);
}

/* "Now:" and "Was:", each above a value that is indented. */
static void add_lines(struct event *ev, const struct roundup_note *note, struct row row)
{
	struct slice below = slice_behind(row.value, S("Now:\n"));
	struct value values[] = {
		value_part(note->lines, slice_behind(below, S("\nWas:\n"))),
		value_part(note->lines, slice_head(below, slice_find(below, S("\nWas:")))),
	};

	for (size_t i = 0; i < COUNT(values); i++)
		values[i].text = text_trim_lines(text_dedent(ev->arena, values[i].text, 2));
	if (slice_eq(values[0].text, S("None")))
		values[0].text.n = 0;
	event_add_change(ev, row.name, values[0], values[1]);
}

static void add_change(struct event *ev, const struct roundup_note *note, struct row row)
{
	struct slice old = slice_head(row.value, find_parting(ev, row));
	struct value new = value_of(note, slice_from(row.value, old.n + 2));

	new.cut = value_part(note->lines, row.value).cut;
	event_add_change(ev, row.name, value_of(note, old), new);
}

void roundup_read_note(struct event *ev, const struct roundup_note *note)
{
	struct row row;

	for (struct slice rest = note->lines.text; rest.n && take_row(ev->notice, &rest, &row);) {
		if (row.form == FORM_FILE || slice_eq(row.name, S("messages")))
			continue;
		if (note->first_values)
			event_add_quoted(ev, row.name, value_part(note->lines, row.value));
		else if (row.form == FORM_LIST)
			add_members(ev, note, row);
		else if (row.form == FORM_LINES)
			add_lines(ev, note, row);
		else if (row.form == FORM_ARROW)
			add_change(ev, note, row);
	}
}
