#include "base/pattern.h"
#include "base/text.h"

struct matcher {
	struct match *match;
	bool cut;
};

static bool is_key_byte(char c)
{
	return is_upper(c) || is_digit(c) || c == '_';
}

size_t pattern_key_length(struct slice text)
{
	size_t project = slice_run(slice_head(text, 64), is_key_byte), digits;

	if (project < 2 || !is_upper(text.p[0]) || slice_at(text, project) != '-')
		return 0;
	digits = slice_run(slice_head(slice_from(text, project + 1), 19), is_digit);
	return digits && digits < 19 && text.p[project + 1] != '0' ? project + 1 + digits : 0;
}

static bool match_from(const struct matcher *m, const char *pattern, struct slice text,
		       size_t hole);

/* Tries ever longer fillings of a %w or %t. */
static bool match_open_hole(const struct matcher *m, const char *after, struct slice text,
			    size_t hole, bool spaces)
{
	size_t reach = slice_head(text, PATTERN_REACH).n, n = 0;
	bool literal = *after != ' ' && *after != '%';

	while (n < reach && text.p[n] != '\n' && (spaces || !is_space(text.p[n]))) {
		char next = slice_at(text, ++n);

		if (!*after || (literal && next && to_lower(next) != to_lower(*after)))
			continue;
		/* A run of white space is tried once, from its start. */
		if (!literal && is_space(text.p[n - 1]))
			continue;
		if (match_from(m, after, slice_from(text, n), hole + 1)) {
			m->match->hole[hole] = slice_head(text, n);
			return true;
		}
	}
	if (*after || !n)
		return false;
	m->match->hole[hole] = slice_rtrim(slice_head(text, n));
	m->match->rest = slice_from(text, n);
	return true;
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
		*text = slice_from(*text, pattern_key_length(*text));
		break;
	}
	return text->n < before.n;
}

static bool match_from(const struct matcher *m, const char *pattern, struct slice text, size_t hole)
{
	for (; *pattern && (text.n || !m->cut); pattern++) {
		struct slice before = text;

		if (*pattern == ' ') {
			text = slice_ltrim(text);
			if (text.n == before.n)
				return false;
		} else if (*pattern != '%') {
			if (to_lower(slice_at(text, 0)) != to_lower(*pattern))
				return false;
			text = slice_from(text, 1);
		} else if (*++pattern == 'w' || *pattern == 't') {
			return match_open_hole(m, pattern + 1, text, hole, *pattern == 't');
		} else if (!take_directive(*pattern, &text)) {
			return false;
		} else if (is_lower(*pattern)) {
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

	return match_from(&(struct matcher){ match ? match : &unused, false }, pattern, text, 0);
}

bool pattern_match_cut(const char *pattern, struct slice text, struct match *match)
{
	struct match unused;

	return match_from(&(struct matcher){ match ? match : &unused, true }, pattern, text, 0);
}
