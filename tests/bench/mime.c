#include "mime.h"
#include "base/utf8.h"
#include "print.h"

enum { LINE_LENGTH = 76, BASE64_LINE_BYTES = LINE_LENGTH / 4 * 3, WORD_BYTES = 20 };

bool mime_is_ascii(struct slice text)
{
	return slice_run(text, is_ascii) == text.n;
}

bool mime_latin1(struct buf *out, struct slice text)
{
	while (text.n) {
		uint32_t code = utf8_take(&text);

		if (code > 0xff)
			return false;
		buf_add_byte(out, (char)code);
	}
	return true;
}

static void add_escaped(struct buf *out, char c)
{
	print(out, "=%02X", (unsigned char)c);
}

void mime_quoted_printable(struct buf *out, struct slice text)
{
	size_t line_start = out->n;

	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];

		if (c != '\n' && out->n - line_start > LINE_LENGTH - 4) {
			buf_add(out, S("=\n"));
			line_start = out->n;
		}
		if (c == '=' || !is_ascii(c) || (is_blank(c) && slice_at(text, i + 1) == '\n'))
			add_escaped(out, c);
		else
			buf_add_byte(out, c);
		if (c == '\n')
			line_start = out->n;
	}
}

static void add_base64(struct buf *out, struct slice text)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

	for (; text.n; text = slice_from(text, 3)) {
		uint32_t bits = 0;

		for (size_t i = 0; i < 3; i++)
			bits = bits << 8 | (unsigned char)slice_at(text, i);
		for (size_t i = 0; i < 4; i++)
			buf_add_byte(out, digits[i <= text.n ? bits >> (18 - 6 * i) & 63 : 64]);
	}
}

void mime_base64(struct buf *out, struct slice text)
{
	for (; text.n; text = slice_from(text, BASE64_LINE_BYTES)) {
		add_base64(out, slice_head(text, BASE64_LINE_BYTES));
		buf_add_byte(out, '\n');
	}
}

static void add_q(struct buf *out, struct slice text)
{
	for (size_t i = 0; i < text.n; i++) {
		if (text.p[i] == ' ')
			buf_add_byte(out, '_');
		else if (is_alnum(text.p[i]))
			buf_add_byte(out, text.p[i]);
		else
			add_escaped(out, text.p[i]);
	}
}

void mime_words(struct buf *out, struct slice text, bool base64)
{
	while (text.n) {
		struct slice word = utf8_whole(slice_head(text, WORD_BYTES));

		text = slice_from(text, word.n);
		print(out, "=?UTF-8?%c?", base64 ? 'B' : 'Q');
		(base64 ? add_base64 : add_q)(out, word);
		print(out, "?=%s", text.n ? "\n " : "");
	}
}
