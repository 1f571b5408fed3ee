/* The lines that archive sites put around a message: banners, menus, links and pagers. */
#include "base/utf8.h"
#include "split/containers.h"

enum { INDEX_ROW_SIZE = 200, RULE_SIZE = 60 };

bool site_is_pager(struct slice text)
{
	uint64_t last = 0, number;
	size_t numbers = 0, arrows = 0;

	if (!is_digit(slice_at(text, 0)) && slice_at(text, 0) != '<')
		return false;
	while (text.n) {
		struct slice word = slice_take_word(&text);

		if (slice_take_number(&word, &number)) {
			if (word.n || (numbers++ && number != last + 1))
				return false;
			last = number;
		} else if (slice_eq(word, numbers ? S(">") : S("<"))) {
			arrows++;
		} else if (word.n) {
			return false;
		}
	}
	return numbers >= 2 && arrows;
}

struct slice site_without_bullet(struct slice text)
{
	static const struct slice bullets[] = {
		SLICE("- "), SLICE("* "),           SLICE("\xe2\x80\xa2 "), SLICE("\xe2\x80\x93 "),
		SLICE("+ "), SLICE("\xe2\x96\xa1 ")
	};

	for (size_t i = 0; i < COUNT(bullets); i++)
		if (slice_eat(&text, bullets[i]))
			break;
	return slice_ltrim(text);
}

static struct slice menu_text(struct dump *dump, size_t index)
{
	return site_without_bullet(dump_line(dump, index)->text);
}

static bool is_underscore(char c)
{
	return c == '_';
}

/* What w3m and lynx make of an hr element. The rule above a list's footer has no indent. */
static bool is_rule(const struct line *line)
{
	struct slice rest = line->text;

	while (slice_eat(&rest, S("\xe2\x94\x81")))
		continue;
	return line->text.n >= RULE_SIZE &&
	       (!rest.n || (line->whole.p[0] == ' ' && slice_run(rest, is_underscore) == rest.n));
}

static size_t indent_of(const struct line *line, struct slice text)
{
	return utf8_length(slice_before(line->whole, text));
}

bool site_continues_item(struct dump *dump, size_t index)
{
	const struct line *line = dump_line(dump, index);

	if (!line->text.n || line->whole.p[0] != ' ' || menu_text(dump, index).n < line->text.n)
		return false;
	while (index-- && !dump_line(dump, index + 1)->blanks) {
		const struct line *above = dump_line(dump, index);
		struct slice text = menu_text(dump, index);

		if (indent_of(above, text) != indent_of(line, line->text))
			break;
		if (text.n < above->text.n)
			return true;
	}
	return false;
}

static size_t pass_line(struct dump *dump, size_t index)
{
	while (site_continues_item(dump, ++index))
		continue;
	return index;
}

/* MHonArc links to another message by its subject, above "From:" and its sender. */
static bool is_link(struct dump *dump, size_t index)
{
	return slice_at(menu_text(dump, index), 0) != '>' &&
	       slice_starts(menu_text(dump, pass_line(dump, index)), S("From:"));
}

/* The index of the line below an item of a menu and the rows that belong to it. */
static size_t pass_item(struct dump *dump, size_t index)
{
	bool links = sign_match(SIGN_LINKS_HEADING, menu_text(dump, index), NULL);

	index = pass_line(dump, index);
	while (links && is_link(dump, index))
		index = pass_line(dump, pass_line(dump, index));
	while (sign_match(SIGN_PART_ROW, menu_text(dump, index), NULL))
		index++;
	return index;
}

/* How many lines from an index on are the site's: one that surely is, or the menu above one.
 * What a person could have written too is the site's only there. */
static size_t count_owned(struct dump *dump, size_t index)
{
	for (size_t i = index;; i = pass_item(dump, i)) {
		struct slice text = menu_text(dump, i);

		if (slice_at(text, 0) == '>')
			return 0;
		if (sign_match(SIGN_SITE, text, NULL))
			return (i > index ? i : pass_line(dump, i)) - index;
		if (!sign_match(SIGN_MENU, text, NULL) && !is_rule(dump_line(dump, i)))
			return 0;
		if (i > index && sign_match(SIGN_INDEX_START, text, NULL))
			return i - index + 1;
	}
}

bool site_owns(struct dump *dump, size_t index)
{
	return count_owned(dump, index) > 0;
}

bool site_frames(struct dump *dump, size_t index)
{
	return is_rule(dump_line(dump, index)) || site_owns(dump, index);
}

/* Only the line that closes an index shows that its rows were no text. */
static void take_line(struct dump *dump)
{
	struct slice text = menu_text(dump, 0);

	if (dump->in_index && sign_match(SIGN_INDEX_END, text, NULL))
		dump->stray = (struct stray){ .allowed = dump->stray.allowed };
	if (sign_match(SIGN_INDEX_START, text, NULL))
		dump->in_index = true;
	else if (dump->in_index && sign_match(SIGN_SITE, text, NULL))
		dump->in_index = false;
	dump_take_site_line(dump);
}

bool site_read(struct dump *dump)
{
	bool outside = !dump->draft.page || dump->below_site;
	size_t count = count_owned(dump, 0);

	if (!count)
		count = site_is_pager(dump_line(dump, 0)->text) ||
			(outside && sign_match(SIGN_MENU, menu_text(dump, 0), NULL)) ||
			((outside || !dump->draft.text_lines) && is_rule(dump_line(dump, 0)));
	for (size_t i = 0; i < count; i++)
		take_line(dump);
	return count > 0;
}

/* The rows are reported as stray if nothing closes the index. */
bool site_read_index(struct dump *dump)
{
	if (!dump->in_index)
		return false;
	if (dump_line(dump, 0)->text.n > INDEX_ROW_SIZE ||
	    mark_opening(lines_passage(&dump->lines, 0))) {
		dump->in_index = false;
		return false;
	}
	dump_take_stray(dump);
	dump->stray.text = true;
	return true;
}
