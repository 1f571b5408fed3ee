#include "mail/charset.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "html/token.h"
#include <errno.h>

enum {
	LONGEST_CHARACTER = 16, /* in UTF-8, with those that combine with it */
	PAIR_VALUES = 94        /* of either byte of a character of two */
};

enum method {
	AS_UTF8,
	AS_1252,
	AS_UTF16,
	AS_UTF16_LE,
	BY_ICONV,        /* ASCII means itself */
	BY_ICONV_EUC,    /* and two bytes from 0xa1 up are one character, known or not */
	BY_ICONV_ALWAYS, /* bytes below 128 can mean something else */
	BY_ICONV_JIS     /* and in their other meaning, two are one character */
};

struct charset {
	struct slice names; /* in lower case without punctuation, each between spaces */
	enum method method;
	const char *iconv_names; /* the first that the C library knows counts */
};

/* Mail programs often name a charset and send its superset. Other names go to iconv as they are. */
static const struct charset charsets[] = {
	{ SLICE(" utf8 usascii ascii us 646 ansix341968 iso646us unicode11utf8 cp65001 "), AS_UTF8,
	  NULL },
	{ SLICE(" iso88591 windows1252 cp1252 latin1 l1 88591 iso885911987 ansi "), AS_1252, NULL },
	{ SLICE(" utf16 utf16be ucs2 iso10646ucs2 unicodefffe "), AS_UTF16, NULL },
	{ SLICE(" utf16le ucs2le unicode "), AS_UTF16_LE, NULL },
	{ SLICE(" gb2312 gb231280 gbk euccn cp936 ms936 windows936 chinese csgb2312 "),
	  BY_ICONV_EUC, "GBK" },
	{ SLICE(" ksc56011987 ksc56011989 ksc5601 euckr cp949 ms949 windows949 uhc korean "),
	  BY_ICONV_EUC, "CP949" },
	{ SLICE(" shiftjis sjis mskanji cp932 ms932 windows31j csshiftjis "), BY_ICONV,
	  "CP932 SHIFT_JIS" },
	{ SLICE(" eucjp "), BY_ICONV_EUC, "EUC-JP" },
	{ SLICE(" big5 cnbig5 cp950 ms950 windows950 "), BY_ICONV_EUC, "BIG5" },
	{ SLICE(" tis620 iso885911 windows874 cp874 ms874 "), BY_ICONV, "CP874 TIS-620" },
	{ SLICE(" iso88599 latin5 "), BY_ICONV, "CP1254" },
	{ SLICE(" iso88598i iso88598e "), BY_ICONV, "ISO-8859-8" },
	{ SLICE(" iso88596i iso88596e "), BY_ICONV, "ISO-8859-6" },
	{ SLICE(" iso885915 latin9 "), BY_ICONV, "ISO-8859-15" },
	{ SLICE(" win1250 cp1250 "), BY_ICONV, "CP1250" },
	{ SLICE(" win1251 cp1251 "), BY_ICONV, "CP1251" },
	{ SLICE(" koi8 koi8r "), BY_ICONV, "KOI8-R" },
	{ SLICE(" macroman mac macintosh "), BY_ICONV, "MACINTOSH" },
	{ SLICE(" maccyrillic "), BY_ICONV, "MAC-CYRILLIC" },
	{ SLICE(" macce maccentraleurope "), BY_ICONV, "MAC-CENTRALEUROPE" },
	{ SLICE(" iso2022jp csiso2022jp cp50220 jis "), BY_ICONV_JIS, "ISO-2022-JP" },
	{ SLICE(" iso2022jp1 iso2022jp2 "), BY_ICONV_JIS, "ISO-2022-JP-2 ISO-2022-JP" },
	{ SLICE(" iso2022jp3 iso2022jp2004 "), BY_ICONV_JIS, "ISO-2022-JP-3" },
	{ SLICE(" iso2022kr "), BY_ICONV_JIS, "ISO-2022-KR" },
	{ SLICE(" iso2022cn "), BY_ICONV_JIS, "ISO-2022-CN" },
	{ SLICE(" utf7 unicode11utf7 unicode20utf7 "), BY_ICONV_ALWAYS, "UTF-7" },
	{ SLICE(" utf32 "), BY_ICONV_ALWAYS, "UTF-32" },
	{ SLICE(" utf32be "), BY_ICONV_ALWAYS, "UTF-32BE" },
	{ SLICE(" utf32le "), BY_ICONV_ALWAYS, "UTF-32LE" },
};

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '_' || c == '.' || c == ':';
}

/* "x-Shift_JIS" and "'shift-jis'" give "Shift_JIS" and "shift-jis". */
static struct slice bare_name(struct slice name)
{
	name = slice_ltrim(name);
	slice_eat(&name, S("'"));
	while (slice_ieat(&name, S("x-")))
		continue;
	return slice_head(name, slice_run(slice_head(name, CHARSET_NAME_SIZE - 1), is_name_byte));
}

static struct charset look_up(struct slice name)
{
	char key[CHARSET_NAME_SIZE + 1] = " ";
	size_t n = 1;

	for (size_t i = 0; i < name.n; i++)
		if (is_alnum(name.p[i]))
			key[n++] = to_lower(name.p[i]);
	if (n == 1)
		return charsets[0];
	key[n++] = ' ';
	for (size_t i = 0; i < COUNT(charsets); i++)
		if (slice_has(charsets[i].names, (struct slice){ key, n }))
			return charsets[i];
	return (struct charset){ .method = BY_ICONV };
}

static bool keeps_ascii(enum method method)
{
	return method == AS_UTF8 || method == AS_1252 || method == BY_ICONV ||
	       method == BY_ICONV_EUC;
}

bool charset_keeps_ascii(struct slice charset)
{
	return keeps_ascii(look_up(bare_name(charset)).method);
}

struct slice charset_of_html(struct slice html)
{
	struct slice charset = html_charset(html);
	enum method method = look_up(bare_name(charset)).method;

	return keeps_ascii(method) || method == BY_ICONV_JIS ? charset : S("");
}

static uint32_t utf16_unit(const char *p, bool big_endian)
{
	return (uint32_t)(unsigned char)p[!big_endian] << 8 | (unsigned char)p[big_endian];
}

size_t charset_add_utf16(struct buf *out, struct slice bytes, bool big_endian)
{
	size_t i = 0;

	for (; i + 2 <= bytes.n; i += 2) {
		uint32_t code = utf16_unit(bytes.p + i, big_endian);

		if (code >> 10 == 0xd800 >> 10) {
			uint32_t low;

			if (i + 4 > bytes.n)
				break;
			low = utf16_unit(bytes.p + i + 2, big_endian);
			if (low >> 10 == 0xdc00 >> 10) {
				code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
				i += 2;
			}
		}
		utf8_add(out, code);
	}
	return i;
}

/* A BOM overrules the byte order of the label. */
static struct slice from_utf16(struct decoder *decoder, struct slice bytes, bool big_endian)
{
	struct buf out = decoder_buf(decoder, bytes.n);

	if (slice_eat(&bytes, S(UTF16_LE_BOM)))
		big_endian = false;
	else if (slice_eat(&bytes, S(UTF16_BE_BOM)))
		big_endian = true;
	charset_add_utf16(&out, bytes, big_endian);
	return buf_slice(&out);
}

static struct slice from_1252(struct decoder *decoder, struct slice bytes)
{
	struct buf out = decoder_buf(decoder, bytes.n + bytes.n / 8);

	while (bytes.n) {
		size_t plain = scan_ascii(bytes.p, bytes.n);

		buf_add(&out, slice_head(bytes, plain));
		if (plain < bytes.n)
			utf8_add(&out, utf8_from_1252((unsigned char)bytes.p[plain]));
		bytes = slice_from(bytes, plain + 1);
	}
	return buf_slice(&out);
}

/* Converts from *bytes, or with NULL what the converter still holds. Gives 0 or errno. */
static int convert(struct converter *converter, struct buf *out, struct slice *bytes)
{
	char *start = buf_reserve(out, LONGEST_CHARACTER), *to = start;
	size_t room = out->room - out->n;
	/* iconv takes its input as if it would change it. */
	union {
		const char **fixed;
		char **loose;
	} from = { bytes ? &bytes->p : NULL };
	size_t result = iconv(converter->handle, from.loose, bytes ? &bytes->n : NULL, &to, &room);

	out->n += (size_t)(to - start);
	return result == (size_t)-1 ? errno : 0;
}

/* Whether the bytes start with a character of two, which must be passed over as one. */
static bool starts_pair(enum method method, struct slice bytes)
{
	unsigned char first = method == BY_ICONV_EUC ? 0xa1 : '!';

	for (size_t i = 0; i < 2; i++)
		if ((unsigned char)(slice_at(bytes, i) - first) >= PAIR_VALUES)
			return false;
	return method == BY_ICONV_EUC || method == BY_ICONV_JIS;
}

static struct slice from_iconv(struct decoder *decoder, struct converter *converter,
			       enum method method, struct slice bytes, bool cut)
{
	struct buf out = decoder_buf(decoder, bytes.n * 2 + LONGEST_CHARACTER);

	while (bytes.n) {
		int error = convert(converter, &out, &bytes);
		bool pair = starts_pair(method, bytes);

		if (error == EINVAL && cut)
			break;
		if (error && error != E2BIG && bytes.n) {
			utf8_add(&out, pair ? UTF8_REPLACEMENT
					    : utf8_from_1252((unsigned char)bytes.p[0]));
			bytes = slice_from(bytes, pair ? 2 : 1);
		}
	}
	convert(converter, &out, NULL);
	converter->shifted = !keeps_ascii(method);
	return buf_slice(&out);
}

static struct converter *first_known(struct decoder *decoder, struct slice names)
{
	struct converter *converter = NULL;

	while (names.n && !converter)
		converter = decoder_converter(decoder, slice_take_word(&names));
	return converter;
}

/* ISO-2022-JP tells itself: it has seven bits, and shifts to kanji by ESC $ B or ESC $ @. */
static bool is_jis(struct slice bytes)
{
	struct slice rest = slice_from(bytes, slice_find_byte(bytes, '\033'));

	return rest.n && (slice_has(rest, S("\033$B")) || slice_has(rest, S("\033$@"))) &&
	       scan_ascii(bytes.p, bytes.n) == bytes.n;
}

struct slice charset_decode(struct decoder *decoder, struct slice charset, struct slice bytes,
			    bool cut)
{
	struct slice name = !charset.n && is_jis(bytes) ? S("jis") : bare_name(charset);
	struct charset found = look_up(name);
	struct converter *converter = NULL;

	if (found.method == AS_UTF16 || found.method == AS_UTF16_LE)
		return from_utf16(decoder, bytes, found.method == AS_UTF16);
	if (found.method != AS_UTF8 &&
	    (!keeps_ascii(found.method) || scan_ascii(bytes.p, bytes.n) < bytes.n)) {
		if (found.method == AS_1252)
			return from_1252(decoder, bytes);
		converter = first_known(decoder,
					found.iconv_names ? slice_of(found.iconv_names) : name);
	}
	if (converter)
		return from_iconv(decoder, converter, found.method, bytes, cut);
	slice_eat(&bytes, S(UTF8_BOM));
	return cut ? utf8_whole(bytes) : bytes;
}
