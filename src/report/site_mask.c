#include "report/site_mask.h"
#include "base/utf8.h"

enum { LONGEST_NAME = 64 };

/* What stands between a name and its domain, and whether prose has it too. The first that fits
 * is taken. */
static const struct sign {
	struct slice text;
	bool in_prose;
} signs[] = {
	{ SLICE("@ "), true },
	{ SLICE("@"), false },
	{ SLICE("%40"), false },
	{ SLICE("%2540"), false },
	{ SLICE("&#64;"), false },
	{ SLICE("&#x40;"), false },
	{ SLICE("\xef\xbc\xa0"), false },
	{ SLICE("_at_"), false },
	{ SLICE("(a)"), false },
	{ SLICE("(at)"), false },
	{ SLICE("[at]"), false },
	{ SLICE(" (at) "), false },
	{ SLICE(" [at] "), false },
	{ SLICE("<at>"), false },
	{ SLICE("{at}"), false },
	{ SLICE(" <at> "), false },
	{ SLICE(" {at} "), false },
	{ SLICE(" @ "), true },
	{ SLICE(" @"), true },
	{ SLICE(" at "), true },
	{ SLICE("-at-"), true },
};

struct domain {
	struct slice all, first, last; /* the whole, and two of its labels */
	bool dotted, spelt;            /* it has a dot; one that is written as a word */
};

/* Beyond ASCII, the scripts whose letters take two bytes. Others use no spaces, so that an address
 * is followed at once by more of them. */
static size_t label_length(struct slice text)
{
	size_t n = 0;

	for (;;) {
		unsigned char c = (unsigned char)slice_at(text, n);

		if (is_alnum((char)c) || (n && c == '-'))
			n++;
		else if (c >= 0xc3 && c <= 0xdf && n + 1 < text.n)
			n += 2;
		else
			return n;
	}
}

static size_t dot_length(struct slice text)
{
	static const struct slice dots[] = { SLICE("."),       SLICE("%2e"),     SLICE(" dot "),
					     SLICE("_dot_"),   SLICE("(dot)"),   SLICE("[dot]"),
					     SLICE(" (dot) "), SLICE(" [dot] "), SLICE("<dot>"),
					     SLICE("{dot}"),   SLICE(" <dot> "), SLICE(" {dot} ") };

	return slice_prefix_among(text, dots, COUNT(dots));
}

/* It ends with the last label that starts as a word does, so "kelp@1.2.3" has no dot. */
static struct domain read_domain(struct slice text)
{
	struct slice label = slice_head(text, label_length(text));
	struct domain d = { .all = label, .first = label, .last = label };

	while (label.n) {
		struct slice rest = slice_after(text, label);
		size_t dot = dot_length(rest);

		rest = slice_from(rest, dot);
		label = slice_head(rest, dot ? label_length(rest) : 0);
		if (label.n && !is_digit(label.p[0])) {
			d.all.n = slice_before(text, label).n + label.n;
			d.last = label;
			d.dotted = true;
			d.spelt |= dot > 1;
		}
	}
	return d;
}

static bool is_name_byte(char c)
{
	return is_alnum(c) || !is_ascii(c) || c == '.' || c == '_' || c == '+' || c == '-';
}

static struct slice last_name(struct slice text)
{
	size_t n = 0;

	while (n < LONGEST_NAME && n < text.n && is_name_byte(text.p[text.n - 1 - n]))
		n++;
	return slice_from(text, text.n - n);
}

/* "Ada <ada", "cc: ada" or "ada.quill", unlike "it fails" */
static bool is_set_off(struct slice before, struct slice name)
{
	char c;

	before.n -= name.n;
	slice_chop(&before, S(" "));
	c = slice_last(before);
	return !c || strchr("<([\"':,;=\t\n", c) || slice_run(name, is_alpha) < name.n ||
	       slice_ends(before, S(" by")) || slice_ieq(last_name(before), S("from"));
}

/* Tells "ada at example.org" from "look at example.org", "fails at setup.py" and
 * "thrown at org.example.io(". */
static bool is_disguise(struct slice before, const struct domain *d, char next)
{
	static const struct slice common[] = { SLICE("com"), SLICE("org"),  SLICE("net"),
					       SLICE("edu"), SLICE("gov"),  SLICE("info"),
					       SLICE("biz"), SLICE("name"), SLICE("dev") };
	static const struct slice no_mail[] = { SLICE("www"), SLICE("org"), SLICE("com"),
						SLICE("java") };
	static const struct slice prose[] = { SLICE("look"),   SLICE("looked"), SLICE("looking"),
					      SLICE("hosted"), SLICE("found"),  SLICE("available"),
					      SLICE("is"),     SLICE("are"),    SLICE("it") };
	static const struct slice files[] = { SLICE("cc"),   SLICE("cpp"),  SLICE("go"),
					      SLICE("html"), SLICE("java"), SLICE("js"),
					      SLICE("md"),   SLICE("php"),  SLICE("py"),
					      SLICE("rb"),   SLICE("sh"),   SLICE("txt"),
					      SLICE("xml") };
	struct slice name = last_name(before);

	if (!name.n || slice_among(d->first, no_mail, COUNT(no_mail)))
		return false;
	if (d->spelt || next == '>')
		return true;
	if (next == '(' || next == '/' || next == '_' || slice_among(name, prose, COUNT(prose)) ||
	    slice_among(d->last, files, COUNT(files)))
		return false;
	return (name.n == before.n && !next) || slice_among(d->last, common, COUNT(common)) ||
	       (d->last.n == 2 && is_set_off(before, name));
}

/* The length of the domain that starts `rest`, if that is an address's. */
static size_t domain_length(struct slice before, const struct sign *sign, struct slice rest)
{
	struct domain d = read_domain(rest);
	struct slice after = slice_from(rest, d.all.n);

	if (!before.n ||
	    !(is_name_byte(slice_last(before)) || strchr("\"'=\\*}", slice_last(before))))
		return 0;
	if (!sign->in_prose &&
	    (slice_starts(after, S(ELLIPSIS)) || slice_starts(after, S("." ELLIPSIS))))
		return d.all.n;
	if (!d.dotted || d.last.n < 2)
		return 0;
	return !sign->in_prose || is_disguise(before, &d, slice_at(after, 0)) ? d.all.n : 0;
}

static const struct sign *sign_at(struct slice text)
{
	if (is_alnum(text.p[0]) || (text.p[0] == ' ' && !strchr("aA@([<{", slice_at(text, 1))))
		return NULL;
	for (const struct sign *sign = signs; sign < signs + COUNT(signs); sign++)
		if (text.p[0] == sign->text.p[0] && slice_istarts(text, sign->text))
			return sign;
	return NULL;
}

struct slice mask_addresses(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };
	size_t done = 0;

	for (size_t i = 0; i < text.n; i++) {
		const struct sign *sign = sign_at(slice_from(text, i));
		size_t start = sign ? i + sign->text.n : 0;
		size_t n = sign ? domain_length(slice_head(text, i), sign, slice_from(text, start))
				: 0;

		if (!n)
			continue;
		buf_add(&out, slice_from(slice_head(text, start), done));
		done = start + n;
		i = done - 1;
		if (!slice_starts(slice_from(text, done), S(ELLIPSIS)))
			buf_add(&out, S(ELLIPSIS));
	}
	if (!done)
		return text;
	buf_add(&out, slice_from(text, done));
	return buf_slice(&out);
}
