#include "mail/transfer.h"
#include "base/scan.h"

static int base64_value(char c)
{
	/* From '+' to 'z', each value plus 1. */
	static const unsigned char values[] = {
		63, 0,  0,  0,  64, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 0,  0,  0,  0,  0,
		0,  0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18,
		19, 20, 21, 22, 23, 24, 25, 26, 0,  0,  0,  0,  0,  0,  27, 28, 29, 30, 31, 32,
		33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52,
	};

	return c >= '+' && c <= 'z' ? values[c - '+'] - 1 : -1;
}

/* The three bytes that four letters stand for; higher bits are set if one is no such letter. */
static uint32_t base64_group(const char *p)
{
	return (uint32_t)base64_value(p[0]) << 18 | (uint32_t)base64_value(p[1]) << 12 |
	       (uint32_t)base64_value(p[2]) << 6 | (uint32_t)base64_value(p[3]);
}

static bool opens_footer(struct slice text)
{
	return slice_starts(text, S("\n--")) || slice_starts(text, S("\n__"));
}

void transfer_add_base64(struct buf *out, struct slice text)
{
	char *to = buf_reserve(out, text.n);
	uint32_t bits = 0, count = 0;
	size_t i = 0, n = 0;

	for (; i < text.n; i++) {
		int value;

		for (uint32_t group;
		     !count && i + 4 < text.n && (group = base64_group(text.p + i)) >> 24 == 0;
		     i += 4)
			for (int shift = 16; shift >= 0; shift -= 8)
				to[n++] = (char)(group >> shift & 0xff);
		value = base64_value(text.p[i]);
		if (value >= 0) {
			bits = (bits & 0xff) << 6 | (uint32_t)value;
			count += 6;
			if (count >= 8)
				to[n++] = (char)(bits >> (count -= 8) & 0xff);
		} else if (text.p[i] == '=') {
			count = 0;
		} else if (opens_footer(slice_from(text, i))) {
			break;
		}
	}
	out->n += n;
	buf_add(out, slice_from(text, i));
}

/* Decodes what follows an equals sign: "C3", or the end of a line that goes on below. */
static void take_escape(struct buf *out, struct slice *text)
{
	int byte = slice_hex_byte(*text);
	struct slice behind = slice_from(*text, slice_run(*text, is_blank));

	if (byte >= 0) {
		buf_add_byte(out, (char)byte);
		*text = slice_from(*text, 2);
	} else if (!behind.n || slice_eat(&behind, S("\n")) || slice_eat(&behind, S("\r\n"))) {
		*text = behind;
	} else {
		buf_add_byte(out, '=');
	}
}

void transfer_add_quoted(struct buf *out, struct slice text)
{
	while (text.n) {
		size_t plain = scan_copy_until(buf_reserve(out, text.n), text.p, text.n, '=');

		out->n += plain;
		text = slice_from(text, plain);
		while (slice_eat(&text, S("=")))
			take_escape(out, &text);
	}
}
