/* Only %w and %t can be filled in more than one way, and they try the short ways first. So each
 * directive is reached at ever later places of the text, and if it is reached again, all that it
 * passed before has led to no match. It never passes that again, which makes the time linear. */
#include "base/pattern.h"
#include "base/scan_text.h"
#include "base/text.h"
#include "base/utf8.h"

struct matcher {
	struct match *match;
	bool cut;
};

static bool is_name_byte(char c)
{
	return is_upper(c) || is_digit(c) || c == '_';
}

/* `passed` tells how far each directive from here on has come. It is NULL before the first %w or
 * %t, where nothing is reached twice. */
static bool match_from(const struct matcher *m, const char *pattern, struct slice text, size_t hole,
		       const char **passed);

/* False if the pattern surely does not match a text that starts with c. */
static bool may_start(const char *pattern, char c)
{
	if (*pattern == ' ' || (pattern[0] == '%' && pattern[1] == '$'))
		return is_space(c);
	return *pattern == '%' || to_lower(c) == to_lower(*pattern);
}

/* The number of bytes at the start of the pattern that are literal and equal the text's, up to
 * the end of a word. */
static size_t same_start(const char *pattern, struct slice text)
{
	size_t n = 0;

	while (n < text.n && pattern[n] == text.p[n] && pattern[n] != '%' && pattern[n])
		n++;
	return n && pattern[n - 1] == ' ' ? n - 1 : n;
}

/* A %w or %t that ends the pattern. */
static bool match_last_hole(const struct matcher *m, struct slice text, size_t hole, bool spaces)
{
	struct slice rest = text, taken;

	if (!spaces && is_space(slice_at(text, 0)))
		return false;
	taken = spaces ? slice_first_line(text) : slice_take_word(&rest);
	if (!taken.n || taken.p != text.p)
		return false;
	m->match->hole[hole] = slice_rtrim(taken);
	m->match->rest = slice_from(text, taken.n);
	return true;
}

/* Tries ever longer fillings of a %w or %t. */
static bool match_open_hole(const struct matcher *m, const char *after, struct slice text,
			    size_t hole, const char **passed, bool spaces)
{
	size_t reach = slice_head(text, PATTERN_REACH).n;
	size_t n = *passed && *passed > text.p ? (size_t)(*passed - text.p) : 0;
	bool literal = *after != ' ' && *after != '%', choosy = *after != '%' || after[1] == '$';

	while (n < reach && text.p[n] != '\n' && (spaces || !is_space(text.p[n]))) {
		char next;

		/* Most bytes neither end the hole nor are, in any case, what must follow. */
		n++;
		if (choosy)
			n += scan_low_or_folded(text.p + n, reach - n,
						spaces && literal ? '\n' : ' ', *after);
		next = slice_at(text, n);
		if (next && (utf8_is_continuation(next) || !may_start(after, next)))
			continue;
		/* A run of white space is tried once, from its start. */
		if (!literal && is_space(text.p[n - 1]))
			continue;
		if (match_from(m, after, slice_from(text, n), hole + 1, passed + 1)) {
			m->match->hole[hole] = slice_head(text, n);
			return true;
		}
	}
	*passed = slice_from(text, n).p;
	return false;
}

/* False if the text lacks the word that follows a hole, as far as the hole could reach; or, if that
 * is to its end, any later word. Most patterns fail here, sooner than if each filling were tried.
 */
static bool may_follow(const char *after, struct slice text)
{
	size_t reach = slice_first_line(slice_head(text, PATTERN_REACH)).n;
	bool all = reach == text.n;

	reach += slice_run(slice_from(text, reach), is_space);
	do {
		size_t n = 0, size;

		after += *after == ' ';
		while (after[n] && after[n] != ' ' && after[n] != '%')
			n++;
		size = slice_head(text, reach + n).n;
		if (n && scan_folded_pair(text.p, size, after[0], after[n - 1], n - 1) == size)
			return false;
		after += n || !*after ? n : *after == '%' ? 2 : 1;
	} while (all && *after);
	return true;
}

/* The pattern starts with the w or t of a hole. */
static bool match_hole(const struct matcher *m, const char *pattern, struct slice text, size_t hole,
		       const char **passed)
{
	const char *first[PATTERN_DIRECTIVES];

	if (!pattern[1])
		return match_last_hole(m, text, hole, *pattern == 't');
	if (!passed && !m->cut && *pattern == 't' && !may_follow(pattern + 1, text))
		return false;
	if (!passed)
		passed = memset(first, 0, sizeof(first));
	return match_open_hole(m, pattern + 1, text, hole, passed, *pattern == 't');
}

/* Takes what a directive of one possible length matches. */
static bool take_directive(char directive, struct slice *text)
{
	struct slice before = *text;

	switch (directive) {
	case '_':
		*text = slice_ltrim(*text);
		return true;
	case '$':
		*text = slice_from(*text, slice_run(*text, is_blank));
		return !text->n || text->p[0] == '\n';
	case '-':
		*text = text_skip_dashes(*text);
		break;
	case 'd':
		*text = slice_from(*text, slice_run(slice_head(*text, PATTERN_REACH), is_digit));
		break;
	default:
		*text = slice_from(*text,
				   slice_run(slice_head(*text, PATTERN_REACH), is_name_byte));
		return before.n - text->n >= 2 && is_upper(before.p[0]);
	}
	return text->n < before.n;
}

static bool match_from(const struct matcher *m, const char *pattern, struct slice text, size_t hole,
		       const char **passed)
{
	for (; *pattern && (text.n || !m->cut); pattern++) {
		struct slice before = text;

		if (*pattern == ' ') {
			text = slice_ltrim(text);
			if (text.n == before.n)
				return false;
		} else if (*pattern != '%') {
			size_t more;

			if (to_lower(slice_at(text, 0)) != to_lower(*pattern))
				return false;
			more = same_start(pattern + 1, slice_from(text, 1));
			pattern += more;
			text = slice_from(text, 1 + more);
		} else if (*++pattern == 'w' || *pattern == 't') {
			return match_hole(m, pattern, text, hole, passed);
		} else {
			if ((passed && *passed && text.p < *passed) ||
			    !take_directive(*pattern, &text))
				return false;
			if (passed)
				*passed++ = text.p;
			if (is_lower(*pattern))
				m->match->hole[hole++] = slice_before(before, text);
		}
	}
	while (m->cut && hole < PATTERN_HOLES)
		m->match->hole[hole++] = slice_head(text, 0);
	m->match->rest = text;
	return true;
}

bool pattern_match(const char *pattern, struct slice text, struct match *match)
{
	struct match unused;

	return match_from(&(struct matcher){ match ? match : &unused, false }, pattern, text, 0,
			  NULL);
}

bool pattern_match_cut(const char *pattern, struct slice text, struct match *match)
{
	struct match unused;

	return match_from(&(struct matcher){ match ? match : &unused, true }, pattern, text, 0,
			  NULL);
}

bool pattern_match_any(const char *const *patterns, struct slice text, struct match *match)
{
	for (; *patterns; patterns++)
		if (pattern_may_match(*patterns, text) && pattern_match(*patterns, text, match))
			return true;
	return false;
}
