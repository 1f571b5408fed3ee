/* base/pattern.h: matches the start of a text against a sentence with holes.
 *
 * Letters match in either case, and a space matches any run of white space, so one pattern
 * serves text that is wrapped, flattened or as it was sent. The holes, which are captured:
 *
 *	%d  digits
 *	%u  a name of capitals, digits and underscores: a capital and at least one byte more
 *	%w  a word: the fewest bytes, without white space, that let the rest match
 *	%t  text: the same within a line, with spaces allowed
 *
 * At the end of a pattern, %w takes the whole word and %t the rest of the line. Elsewhere
 * neither takes more than PATTERN_REACH bytes. Not captured:
 *
 *	%_  any white space, or none
 *	%-  one or more dashes of any kind
 *	%$  the end of the line, after any blanks
 *
 * With any pattern, a match takes time in proportion to the text that it looks at.
 */
#ifndef MX_BASE_PATTERN_H
#define MX_BASE_PATTERN_H
#include "base/slice.h"

/* The most holes that a pattern may have, and the most directives of any kind. */
enum { PATTERN_HOLES = 8, PATTERN_DIRECTIVES = 24, PATTERN_REACH = 400 };

struct match {
	struct slice hole[PATTERN_HOLES];
	struct slice rest; /* what follows the match */
};

/* Whether the text starts with the pattern. `match` may be NULL; it points into the text. */
bool pattern_match(const char *pattern, struct slice text, struct match *match);

/* False if its first two bytes show that it does not, even if it was cut behind them. */
static inline bool pattern_may_match(const char *pattern, struct slice text)
{
	if ((*pattern | 0x20) != (slice_at(text, 0) | 0x20))
		return *pattern == '%';
	return text.n < 2 || *pattern <= '%' || pattern[1] <= '%' ||
	       (pattern[1] | 0x20) == (text.p[1] | 0x20);
}

/* As pattern_match, for text that was cut: it also matches if it ends before the pattern does. A
 * hole that the cut falls in reaches the end of the text, and later ones are empty. */
bool pattern_match_cut(const char *pattern, struct slice text, struct match *match);

/* Whether it starts with one of a list of patterns, which PATTERNS makes. */
#define PATTERNS(...) ((const char *const[]){ __VA_ARGS__, NULL })
bool pattern_match_any(const char *const *patterns, struct slice text, struct match *match);

#endif
