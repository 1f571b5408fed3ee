/* base/slice.h: text as a pointer and a length. A slice owns nothing and has no final NUL.
 * A zeroed slice is empty. A search gives an offset, or the slice's length if it finds nothing.
 * An `i` in a name means that ASCII letter case is ignored. */
#ifndef MX_BASE_SLICE_H
#define MX_BASE_SLICE_H
#include "base/ascii.h"
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct slice {
	const char *p;
	size_t n;
};

/* A string literal as a slice: S in expressions, SLICE in static tables. */
/* clang-format off */
#define SLICE(literal) { "" literal, sizeof(literal) - 1 }
/* clang-format on */
#define S(literal) ((struct slice)SLICE(literal))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* The arguments for a "%.*s" in a message; long text is shortened. */
#define SLICE_ARG(s) (int)((s).n < 200 ? (s).n : 200), (s).n ? (s).p : ""

static inline struct slice slice_of(const char *string)
{
	return (struct slice){ string, strlen(string) };
}

/* The first n bytes, or all if there are fewer. */
static inline struct slice slice_head(struct slice s, size_t n)
{
	return (struct slice){ s.p, n < s.n ? n : s.n };
}

/* All but the first n bytes. */
static inline struct slice slice_from(struct slice s, size_t n)
{
	if (n > s.n)
		n = s.n;
	return n ? (struct slice){ s.p + n, s.n - n } : s;
}

/* The part of s before `part`, and the part after it. `part` must lie within s. */
static inline struct slice slice_before(struct slice s, struct slice part)
{
	return s.n ? slice_head(s, (size_t)(part.p - s.p)) : s;
}

static inline struct slice slice_after(struct slice s, struct slice part)
{
	return slice_from(s, slice_before(s, part).n + part.n);
}

/* The byte at an offset, and the last byte; NUL where there is none. */
static inline char slice_at(struct slice s, size_t i)
{
	return (char)(i < s.n ? s.p[i] : '\0');
}

static inline char slice_last(struct slice s)
{
	return slice_at(s, s.n - 1);
}

/* The byte that two hexadecimal digits at the start of the text encode, or -1. */
static inline int slice_hex_byte(struct slice s)
{
	int high = hex_value(slice_at(s, 0)), low = hex_value(slice_at(s, 1));

	return high < 0 || low < 0 ? -1 : high << 4 | low;
}

static inline bool slice_eq(struct slice a, struct slice b)
{
	return a.n == b.n && (a.n == 0 || (a.p[0] == b.p[0] && memcmp(a.p, b.p, a.n) == 0));
}

static inline bool slice_ieq(struct slice a, struct slice b)
{
	if (a.n != b.n)
		return false;
	for (size_t i = 0; i < a.n; i++)
		if (a.p[i] != b.p[i] && to_lower(a.p[i]) != to_lower(b.p[i]))
			return false;
	return true;
}

static inline bool slice_starts(struct slice s, struct slice prefix)
{
	return s.n >= prefix.n && slice_eq((struct slice){ s.p, prefix.n }, prefix);
}

static inline bool slice_istarts(struct slice s, struct slice prefix)
{
	return slice_ieq(slice_head(s, prefix.n), prefix);
}

static inline bool slice_ends(struct slice s, struct slice suffix)
{
	return s.n >= suffix.n && slice_eq(slice_from(s, s.n - suffix.n), suffix);
}

static inline bool slice_iends(struct slice s, struct slice suffix)
{
	return s.n >= suffix.n && slice_ieq(slice_from(s, s.n - suffix.n), suffix);
}

/* Each removes the prefix or suffix if *s has it, and says whether it did. */
static inline bool slice_eat(struct slice *s, struct slice prefix)
{
	if (!slice_starts(*s, prefix))
		return false;
	*s = slice_from(*s, prefix.n);
	return true;
}

static inline bool slice_ieat(struct slice *s, struct slice prefix)
{
	if (!slice_istarts(*s, prefix))
		return false;
	*s = slice_from(*s, prefix.n);
	return true;
}

static inline bool slice_chop(struct slice *s, struct slice suffix)
{
	if (!slice_ends(*s, suffix))
		return false;
	s->n -= suffix.n;
	return true;
}

/* The number of bytes at the start of s that are of a class. */
static inline size_t slice_run(struct slice s, bool (*in_class)(char))
{
	size_t i = 0;

	while (i < s.n && in_class(s.p[i]))
		i++;
	return i;
}

/* Without spaces, tabs and line ends at the start, at the end, or both. */
static inline struct slice slice_ltrim(struct slice s)
{
	return slice_from(s, slice_run(s, is_space));
}

static inline struct slice slice_rtrim(struct slice s)
{
	while (s.n && is_space(s.p[s.n - 1]))
		s.n--;
	return s;
}

static inline struct slice slice_trim(struct slice s)
{
	return slice_rtrim(slice_ltrim(s));
}

static inline bool slice_blank(struct slice s)
{
	return slice_run(s, is_space) == s.n;
}

static inline size_t slice_find_byte(struct slice s, char c)
{
	const char *hit = s.n ? memchr(s.p, c, s.n) : NULL;

	return hit ? (size_t)(hit - s.p) : s.n;
}

/* Takes the text up to the next separator off *rest. The separator is dropped. */
static inline struct slice slice_take(struct slice *rest, char separator)
{
	struct slice taken = slice_head(*rest, slice_find_byte(*rest, separator));

	*rest = slice_from(*rest, taken.n + 1);
	return taken;
}

static inline struct slice slice_take_line(struct slice *rest)
{
	return slice_take(rest, '\n');
}

static inline struct slice slice_first_line(struct slice s)
{
	return slice_take_line(&s);
}

/* Takes the next run of bytes that are not white space; it is empty at the end. */
struct slice slice_take_word(struct slice *rest);

/* Takes 1 to 18 leading digits. False, with nothing taken, if there are none or more. */
bool slice_take_number(struct slice *rest, uint64_t *number);

/* The first and the last occurrence. The needle must not be empty, and should be short:
 * the worst case is the product of the lengths. */
size_t slice_find(struct slice s, struct slice needle);
size_t slice_ifind(struct slice s, struct slice needle);
size_t slice_rfind(struct slice s, struct slice needle);

static inline bool slice_has(struct slice s, struct slice needle)
{
	return slice_find(s, needle) < s.n;
}

/* What follows the first, or the last, occurrence; the empty end of s if there is none. */
static inline struct slice slice_behind(struct slice s, struct slice needle)
{
	return slice_from(s, slice_find(s, needle) + needle.n);
}

static inline struct slice slice_behind_last(struct slice s, struct slice needle)
{
	return slice_from(s, slice_rfind(s, needle) + needle.n);
}

/* The offset at which the line that holds offset i starts. */
size_t slice_line_start(struct slice s, size_t i);

/* Whether s equals one of `count` words, in any letter case. */
bool slice_among(struct slice s, const struct slice *words, size_t count);

/* The length of the first of `count` prefixes that s has, in any letter case; else 0. */
size_t slice_prefix_among(struct slice s, const struct slice *prefixes, size_t count);

/* Order by bytes, and natural order, in which page2 comes before page10.
 * Both give 0 only for equal slices. */
int slice_cmp(struct slice a, struct slice b);
int slice_natural_cmp(struct slice a, struct slice b);

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
