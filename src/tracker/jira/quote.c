/* Where the quoted issue begins, in lines or flattened:
 *
 *	> Tide table is off > ----- > > Key: KELP-7
 */
#include "base/text.h"
#include "tracker/jira/jira.h"

enum { LONGEST_TITLE = 1024, TITLE_COMPARED = 255 };

static bool is_filler(char c)
{
	return is_space(c) || c == '-';
}

/* Whether the text is the title, or with `cut` its start. Pages change spaces and dashes. */
static bool starts_with_title(struct slice text, struct slice title, bool cut)
{
	size_t compared = 0;

	/* As a rule it is there letter for letter. */
	text = slice_from(text, slice_at(text, 0) == ' ');
	if (title.n > 1) {
		size_t same = slice_head(text, title.n - 1).n;

		if (same && slice_starts(title, slice_head(text, same))) {
			text = slice_from(text, same);
			title = slice_from(title, same);
			compared = 1;
		}
	}

	for (; compared < TITLE_COMPARED; compared++) {
		text = slice_from(text, slice_run(slice_head(text, LONGEST_TITLE), is_filler));
		title = slice_from(title, slice_run(slice_head(title, LONGEST_TITLE), is_filler));
		if (!text.n || !title.n || text.p[0] != title.p[0])
			break;
		text = slice_from(text, 1);
		title = slice_from(title, 1);
	}
	if (!text.n)
		return compared && (cut || !title.n);
	return compared == TITLE_COMPARED || (compared && !title.n && text.p[0] == '>');
}

static bool is_mark(const struct event *ev, struct slice text, size_t i)
{
	if (text.p[i] != '>')
		return false;
	return !i || (ev->notice->layout == LAYOUT_MAIL ? text.p[i - 1] == '\n'
							: is_space(text.p[i - 1]));
}

/* The text above "Key:" without the marks and the underline that end it, and how many marks. */
static struct slice above_key(struct slice text, size_t *marks)
{
	*marks = 0;
	for (;;) {
		size_t dash = text_last_dash(text = slice_rtrim(text));

		if (slice_last(text) == '>' && (text.n == 1 || is_space(text.p[text.n - 2])))
			++*marks;
		else if (!dash || !*marks)
			return text;
		text.n -= dash ? dash : 1;
	}
}

/* The offset of the next "Key: KELP-7" that has the top of a quoted issue above it. */
static size_t find_key(const struct event *ev, struct value all, size_t from, struct slice *above)
{
	struct slice text = all.text;

	for (size_t i = from; (i += slice_find(slice_from(text, i), S("Key:"))) < text.n; i++) {
		/* One byte more than the key shows whether the word goes on. */
		struct slice rest =
			slice_head(slice_ltrim(slice_from(text, i + S("Key:").n)), ev->key.n + 1);
		struct value key = value_part(all, slice_take_word(&rest));
		size_t marks;

		if (!(key.cut ? slice_starts(ev->key, key.text) : slice_eq(key.text, ev->key)))
			continue;
		*above = above_key(slice_head(text, i), &marks);
		if (marks >= 2)
			return i;
	}
	return text.n;
}

/* The mark before the title that ends `above`: the one that the known title follows, else the
 * nearest. Where lines are kept, it is the first in its line. */
static size_t find_title(const struct event *ev, struct slice text, size_t end, struct slice title,
			 bool lines)
{
	size_t nearest = text.n;

	for (size_t i = end; i-- > 0 && end - i < LONGEST_TITLE;) {
		if (!is_mark(ev, text, i) || (lines && !text_starts_line(text, i)))
			continue;
		if (lines || starts_with_title(slice_from(text, i + 1), title, false))
			return i;
		if (nearest == text.n)
			nearest = i;
	}
	return nearest;
}

/* Whether a mark is within a quotation that began before it. */
static bool is_nested(struct slice text, size_t i, bool lines)
{
	struct slice before = slice_head(text, i);

	if (!lines)
		return slice_last(slice_rtrim(before)) == '>';
	before = slice_head(before, slice_line_start(text, i));
	return before.n &&
	       slice_at(slice_ltrim(slice_from(before, slice_line_start(before, before.n - 1))),
			0) == '>';
}

/* A comment may imitate the quoted issue, and so may the description within it. The true one is
 * the last that starts a quotation. */
static size_t find_by_key(const struct event *ev, struct value all, struct slice title)
{
	struct slice text = all.text;
	size_t found = text.n;
	struct slice above;

	for (size_t key = 0; (key = find_key(ev, all, key, &above)) < text.n; key++) {
		struct slice between = slice_from(slice_head(text, key), above.n);
		bool lines = slice_find_byte(between, '\n') < between.n &&
			     text_starts_line(text, slice_rtrim(slice_head(text, key)).n - 1);
		size_t start = find_title(ev, text, above.n, title, lines);

		/* Without its key, only the title shows that this is no imitation. */
		if (start < text.n && title.n &&
		    value_head(all, key + S("Key: ").n + ev->key.n).cut &&
		    !starts_with_title(slice_from(text, start + 1), title, false))
			continue;
		if (start < text.n && (found == text.n || !is_nested(text, start, lines)))
			found = start;
	}
	return found;
}

static bool is_underlined(struct slice text)
{
	text = slice_head(text, LONGEST_TITLE);
	slice_take_line(&text);
	text = slice_ltrim(text);
	return slice_eat(&text, S("> ")) && text_dash(text) &&
	       slice_blank(text_skip_dashes(slice_first_line(text)));
}

/* Where the cut falls before the Key, the title or its underline has to do. */
static size_t find_by_title(const struct event *ev, struct value all, struct slice title)
{
	struct slice text = all.text;

	for (size_t i = 0; (i += slice_find_byte(slice_from(text, i), '>')) < text.n; i++)
		if (is_mark(ev, text, i) &&
		    (starts_with_title(slice_from(text, i + 1), title, all.cut) ||
		     (all.cut && !title.n && is_underlined(slice_from(text, i)))))
			return i;
	return text.n;
}

size_t jira_find_quote(const struct event *ev, struct value text, struct slice title)
{
	size_t start = find_by_key(ev, text, title);

	return start < text.text.n ? start : find_by_title(ev, text, title);
}

struct value jira_quoted_title(const struct event *ev, struct value quote, struct value *fields)
{
	struct slice above;
	size_t key = find_key(ev, quote, 0, &above);

	*fields = value_from(quote, key);
	if (key == quote.text.n)
		above = slice_first_line(quote.text);
	return value_part(quote, slice_from(above, 1));
}
