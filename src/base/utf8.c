#include "base/utf8.h"
#include "base/scan.h"

/* The length that a first byte announces; 0 if it can start no character. */
static size_t announced(char first)
{
	unsigned char c = (unsigned char)first;

	if (c < 0xc2)
		return c < 0x80;
	if (c < 0xf0)
		return c < 0xe0 ? 2 : 3;
	return c < 0xf5 ? 4 : 0;
}

static bool is_character(uint32_t code)
{
	return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

size_t utf8_decode(struct slice text, uint32_t *code)
{
	static const uint32_t lowest[] = { 0, 0, 0x80, 0x800, 0x10000 };
	size_t n = text.n ? announced(text.p[0]) : 0;

	if (n == 0 || n > text.n)
		return 0;
	*code = (unsigned char)text.p[0] & (n == 1 ? 0x7fu : 0x7fu >> n);
	for (size_t i = 1; i < n; i++) {
		if (!utf8_is_continuation(text.p[i]))
			return 0;
		*code = *code << 6 | ((unsigned char)text.p[i] & 0x3fu);
	}
	return *code >= lowest[n] && is_character(*code) ? n : 0;
}

uint32_t utf8_from_1252(unsigned char byte)
{
	static const uint16_t from_0x80[32] = {
		0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
		0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
		0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
		0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
	};

	return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

uint32_t utf8_take(struct slice *text)
{
	uint32_t code = 0;
	size_t n = utf8_decode(*text, &code);

	if (n == 0)
		code = utf8_from_1252((unsigned char)slice_at(*text, 0));
	*text = slice_from(*text, n ? n : 1);
	return utf8_is_control(code) ? UTF8_REPLACEMENT : code;
}

void utf8_add(struct buf *out, uint32_t code)
{
	static const unsigned char first[] = { 0, 0, 0xc0, 0xe0, 0xf0 };
	char *to = buf_reserve(out, 4);
	size_t n;

	if (!is_character(code))
		code = UTF8_REPLACEMENT;
	n = 1u + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
	for (size_t i = n - 1; i > 0; i--, code >>= 6)
		to[i] = (char)(0x80 | (code & 0x3f));
	to[0] = (char)(first[n] | code);
	out->n += n;
}

void utf8_add_repaired(struct buf *out, struct slice text)
{
	while (text.n) {
		size_t plain = scan_printable(text.p, text.n);

		buf_add(out, slice_head(text, plain));
		text = slice_from(text, plain);
		if (text.n)
			utf8_add(out, utf8_take(&text));
	}
}

bool utf8_is_clean(struct slice text)
{
	while ((text = slice_from(text, scan_printable(text.p, text.n))).n) {
		uint32_t code = 0;
		size_t n = utf8_decode(text, &code);

		if (n == 0 || utf8_is_control(code))
			return false;
		text = slice_from(text, n);
	}
	return true;
}

size_t utf8_length(struct slice text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.n; i++)
		count += !utf8_is_continuation(text.p[i]);
	return count;
}

struct slice utf8_head(struct slice text, size_t count)
{
	/* It is quicker to scan a whole block than a part. */
	if (text.n <= count || scan_ascii(text.p, slice_head(text, count + 16).n) > count)
		return slice_head(text, count);
	for (size_t i = 0; i < text.n; i++)
		if (!utf8_is_continuation(text.p[i]) && count-- == 0)
			return slice_head(text, i);
	return text;
}

struct slice utf8_whole(struct slice text)
{
	for (size_t back = 1; back <= 3 && back <= text.n; back++) {
		char c = text.p[text.n - back];

		if (!utf8_is_continuation(c))
			return announced(c) > back ? slice_head(text, text.n - back) : text;
	}
	return text;
}
