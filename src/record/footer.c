#include "record/footer.h"
#include "base/text.h"

enum {
	FOOTER_REACH = 400, /* the lines of one footer lie within this many bytes of each other */
	FOOTER_START = 64,  /* no footer's first sentence is longer */
	USUAL_TAIL = 1024,  /* and most footers start this near the end */
};

/* Without the rule at its end, which is dashes that stand alone, and the space around that. */
static struct slice without_rule(struct slice text)
{
	struct slice above = text_chop_dashes(text = slice_rtrim(text));
	return !above.n || is_space(slice_last(above)) ? slice_rtrim(above) : text;
}

/* The offset of a footer's last occurrence, from an offset on. */
static size_t find_footer(const struct footer *footer, struct slice text, size_t from)
{
	size_t last = text.n;

	for (size_t i = from; (i += slice_find(slice_from(text, i), footer->word)) < text.n; i++)
		if (pattern_match_any(footer->sentences, slice_from(text, i + footer->word.n),
				      NULL))
			last = i;
	return last;
}

/* Where a footer has several marks, it starts at the first one under a rule. */
static size_t find_first_mark(const struct footer *footers, struct slice text, size_t last)
{
	size_t first = last;

	for (const struct footer *footer = footers; footer && footer->sentences; footer++) {
		size_t at = footer->among_others
				    ? find_footer(footer, text,
						  last > FOOTER_REACH ? last - FOOTER_REACH : 0)
				    : last;

		if (at < first && text_last_dash(slice_rtrim(slice_head(text, at))))
			first = at;
	}
	return first;
}

static size_t find_last_mark(const struct footer *footers, struct slice text, size_t from)
{
	size_t last = text.n;

	for (const struct footer *footer = footers; footer && footer->sentences; footer++) {
		size_t at = find_footer(footer, text, from);

		if (at < text.n && (last == text.n || at > last))
			last = at;
	}
	return last;
}

size_t footer_find(const struct footer *footers, struct slice text)
{
	size_t last = find_last_mark(footers, text, text.n > USUAL_TAIL ? text.n - USUAL_TAIL : 0);

	if (last == text.n && text.n > USUAL_TAIL)
		last = find_last_mark(footers, text, 0);
	if (last == text.n)
		return last;
	return without_rule(slice_head(text, find_first_mark(footers, text, last))).n;
}

static bool begins_footer(const struct footer *footer, struct slice text)
{
	if (!slice_eat(&text, slice_head(footer->word, text.n)))
		return false;
	for (const char *const *sentence = footer->sentences; *sentence; sentence++)
		if (pattern_match_cut(*sentence, text, NULL))
			return true;
	return false;
}

size_t footer_find_cut(const struct footer *footers, struct slice text)
{
	size_t first = text.n;

	for (const struct footer *footer = footers; footer && footer->sentences; footer++) {
		size_t i = text.n > FOOTER_START ? text.n - FOOTER_START : 0;

		for (; (i += slice_find_byte(slice_from(text, i), footer->word.p[0])) < first; i++)
			if ((!i || is_space(text.p[i - 1])) &&
			    begins_footer(footer, slice_from(text, i)))
				first = i;
	}
	return first < text.n ? without_rule(slice_head(text, first)).n : first;
}
