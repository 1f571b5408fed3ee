#include "html/entity.h"
#include "base/utf8.h"

/* The names of U+00A0 to U+00FF, in order. */
static const struct slice latin1 = SLICE(
	"nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr "
	"deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest "
	"Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
	"ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig "
	"agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml "
	"eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml");

static const struct {
	struct slice name;
	uint32_t code;
} others[] = {
	{ SLICE("amp"), '&' },       { SLICE("lt"), '<' },        { SLICE("gt"), '>' },
	{ SLICE("quot"), '"' },      { SLICE("apos"), '\'' },     { SLICE("OElig"), 0x152 },
	{ SLICE("oelig"), 0x153 },   { SLICE("Scaron"), 0x160 },  { SLICE("scaron"), 0x161 },
	{ SLICE("ensp"), ' ' },      { SLICE("emsp"), ' ' },      { SLICE("thinsp"), ' ' },
	{ SLICE("zwnj"), 0x200c },   { SLICE("zwj"), 0x200d },    { SLICE("ndash"), 0x2013 },
	{ SLICE("mdash"), 0x2014 },  { SLICE("lsquo"), 0x2018 },  { SLICE("rsquo"), 0x2019 },
	{ SLICE("sbquo"), 0x201a },  { SLICE("ldquo"), 0x201c },  { SLICE("rdquo"), 0x201d },
	{ SLICE("bdquo"), 0x201e },  { SLICE("dagger"), 0x2020 }, { SLICE("bull"), 0x2022 },
	{ SLICE("hellip"), 0x2026 }, { SLICE("lsaquo"), 0x2039 }, { SLICE("rsaquo"), 0x203a },
	{ SLICE("euro"), 0x20ac },   { SLICE("trade"), 0x2122 },  { SLICE("larr"), 0x2190 },
	{ SLICE("uarr"), 0x2191 },   { SLICE("rarr"), 0x2192 },   { SLICE("darr"), 0x2193 },
	{ SLICE("harr"), 0x2194 },   { SLICE("minus"), 0x2212 },  { SLICE("ne"), 0x2260 },
	{ SLICE("le"), 0x2264 },     { SLICE("ge"), 0x2265 },
};

enum { LONGEST_NAME = 15 };

static bool code_of_name(struct slice name, uint32_t *code)
{
	struct slice rest = latin1;

	for (size_t i = 0; i < COUNT(others); i++) {
		if (slice_eq(others[i].name, name)) {
			*code = others[i].code;
			return true;
		}
	}
	for (*code = 0xa0; rest.n; ++*code)
		if (slice_eq(slice_take(&rest, ' '), name))
			return true;
	return false;
}

static bool code_of_number(struct slice digits, uint32_t *code)
{
	int base = slice_ieat(&digits, S("x")) ? 16 : 10;
	uint64_t value = 0;

	for (size_t i = 0; i < digits.n; i++) {
		int digit = hex_value(digits.p[i]);

		if (digit < 0 || digit >= base)
			return false;
		value = value * (uint64_t)base + (uint64_t)digit;
	}
	*code = value > 0x10ffff ? UTF8_REPLACEMENT : (uint32_t)value;
	/* Browsers read the numbers of the C1 controls as Windows-1252. */
	if (value < 0x100)
		*code = value == '\r' ? '\n' : utf8_from_1252((unsigned char)value);
	return digits.n > 0;
}

bool entity_take(struct slice *text, struct buf *out)
{
	struct slice rest = *text, name;
	uint32_t code = 0;
	bool number, closed;

	if (slice_eat(text, S(UTF8_NBSP))) {
		buf_add_byte(out, ' ');
		return true;
	}
	if (!slice_eat(&rest, S("&")))
		return false;
	number = slice_eat(&rest, S("#"));
	name = slice_head(rest, slice_run(slice_head(rest, LONGEST_NAME), is_alnum));
	rest = slice_from(rest, name.n);
	closed = slice_eat(&rest, S(";"));
	/* Old mail writes "&nbsp" without its semicolon, but "&copy=1" is a part of a link. */
	if (!closed && !number && !slice_eq(name, S("nbsp")))
		return false;
	if (!(number ? code_of_number(name, &code) : code_of_name(name, &code)))
		return false;
	utf8_add(out, code == 0xa0 ? ' ' : utf8_is_control(code) ? UTF8_REPLACEMENT : code);
	*text = rest;
	return true;
}
