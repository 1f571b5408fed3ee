#include "base/slice.h"
#include "base/scan.h"

struct slice slice_take_word(struct slice *rest)
{
	struct slice s = slice_ltrim(*rest);
	size_t n = scan_space(s.p, s.n);

	*rest = slice_from(s, n);
	return slice_head(s, n);
}

bool slice_take_number(struct slice *rest, uint64_t *number)
{
	size_t n = slice_run(slice_head(*rest, 19), is_digit);

	if (n == 0 || n > 18)
		return false;
	*number = 0;
	for (size_t i = 0; i < n; i++)
		*number = *number * 10 + (uint64_t)(rest->p[i] - '0');
	*rest = slice_from(*rest, n);
	return true;
}

size_t slice_find(struct slice s, struct slice needle)
{
	size_t gap = needle.n - 1;

	for (size_t i = 0; i + needle.n <= s.n; i++) {
		i += scan_pair(s.p + i, s.n - i, needle.p[0], needle.p[gap], gap);
		if (i < s.n && memcmp(s.p + i, needle.p, needle.n) == 0)
			return i;
	}
	return s.n;
}

size_t slice_ifind(struct slice s, struct slice needle)
{
	char first = to_lower(needle.p[0]);

	for (size_t i = 0; i + needle.n <= s.n; i++)
		if (to_lower(s.p[i]) == first && slice_istarts(slice_from(s, i), needle))
			return i;
	return s.n;
}

size_t slice_rfind(struct slice s, struct slice needle)
{
	for (size_t end = s.n; end >= needle.n; end--) {
		const char *start = s.p + end - needle.n;

		if (*start == needle.p[0] && memcmp(start, needle.p, needle.n) == 0)
			return end - needle.n;
	}
	return s.n;
}

size_t slice_line_start(struct slice s, size_t i)
{
	while (i && s.p[i - 1] != '\n')
		i--;
	return i;
}

bool slice_among(struct slice s, const struct slice *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (slice_ieq(s, words[i]))
			return true;
	return false;
}

size_t slice_prefix_among(struct slice s, const struct slice *prefixes, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (slice_istarts(s, prefixes[i]))
			return prefixes[i].n;
	return 0;
}

int slice_cmp(struct slice a, struct slice b)
{
	size_t n = a.n < b.n ? a.n : b.n;
	int order = n ? memcmp(a.p, b.p, n) : 0;

	return order ? order : ORDER(a.n, b.n);
}

/* Takes a run of digits of any length, and gives it without its leading zeros. */
static struct slice take_digits(struct slice *rest)
{
	struct slice digits = slice_head(*rest, slice_run(*rest, is_digit));

	*rest = slice_from(*rest, digits.n);
	while (slice_at(digits, 0) == '0')
		digits = slice_from(digits, 1);
	return digits;
}

int slice_natural_cmp(struct slice a, struct slice b)
{
	struct slice x = a, y = b;

	while (x.n && y.n) {
		int order;

		if (is_digit(x.p[0]) && is_digit(y.p[0])) {
			struct slice m = take_digits(&x), n = take_digits(&y);

			order = m.n != n.n ? ORDER(m.n, n.n) : slice_cmp(m, n);
		} else {
			order = ORDER((unsigned char)x.p[0], (unsigned char)y.p[0]);
			x = slice_from(x, 1);
			y = slice_from(y, 1);
		}
		if (order)
			return order;
	}
	return x.n || y.n ? ORDER(x.n, y.n) : slice_cmp(a, b);
}
