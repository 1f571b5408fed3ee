/* The lines that archive sites put around a message: banners, menus, links and pagers. */
#include "split/containers.h"

enum { MOST_MENU_LINES = 4 };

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
	static const struct slice bullets[] = { SLICE("- "), SLICE("* "), SLICE("\xe2\x80\xa2 "),
						SLICE("\xe2\x80\x93 ") };

	for (size_t i = 0; i < COUNT(bullets); i++)
		if (slice_eat(&text, bullets[i]))
			break;
	return slice_ltrim(text);
}

/* What a person could have written too is the site's only above a line that surely is. */
bool site_owns(struct dump *dump, size_t index)
{
	for (size_t i = index; i < index + MOST_MENU_LINES; i++) {
		struct slice text = site_without_bullet(dump_line(dump, i)->text);

		if (slice_at(text, 0) == '>')
			break;
		if (mark_match(MARK_SITE, text, NULL))
			return true;
		if (!mark_match(MARK_MENU, text, NULL))
			break;
	}
	return false;
}

bool site_read(struct dump *dump)
{
	struct slice text = dump_line(dump, 0)->text;
	bool outside = !dump->draft.page || dump->below_site;

	if (!site_owns(dump, 0) && !site_is_pager(text) &&
	    !(outside && mark_match(MARK_MENU, site_without_bullet(text), NULL)))
		return false;
	dump_take_site_line(dump);
	return true;
}
