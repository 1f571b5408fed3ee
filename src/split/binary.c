/* Binary data in the midst of text. */
#include "split/leftover.h"
#include "split/stream.h"

enum {
	BINARY_REACH = 128,
	MAGIC_REACH = 16, /* a compressed stream has a zero this near its start */
	LEAST_CONTROLS = 6,
};

static bool holds_magic(struct slice bytes)
{
	for (size_t i = 0; i <= MAGIC_REACH; i++)
		if (unpack_is_certain(slice_from(bytes, i)))
			return true;
	return slice_has(bytes, S("\0ustar")) || slice_has(bytes, S("F\0r\0o\0m\0"));
}

static bool holds_many_controls(struct slice bytes)
{
	/* Bell, backspace, white space, the shifts and escape. */
	const uint32_t usual = 0xff80u | 1u << '\033';
	uint32_t kinds = 0;
	size_t runs = 0;

	for (size_t i = 0; i < bytes.n; i++) {
		unsigned char byte = (unsigned char)bytes.p[i];

		if (byte < ' ' && !(usual >> byte & 1)) {
			kinds |= 1u << byte;
			runs += !i || bytes.p[i - 1] != bytes.p[i];
		}
	}
	/* Zeros alone are UTF-16, if there are many. */
	return runs >= (kinds & (kinds - 1) ? LEAST_CONTROLS : BINARY_REACH / 8);
}

/* All such data has zeros, but a short bzip2 stream. */
struct slice binary_find(struct slice text, bool only_packed)
{
	size_t found = text.n;

	/* Of the letters of "BZh" that one is the rarest. */
	for (size_t at = 1;
	     !only_packed && (at += slice_find_byte(slice_from(text, at), 'Z')) < found; at++)
		if (text.p[at - 1] == 'B' && unpack_is_certain(slice_from(text, at - 1)))
			found = at - 1;
	for (size_t at = 0; (at += slice_find_byte(slice_from(text, at), '\0')) < found;
	     at += BINARY_REACH / 2) {
		struct slice near = slice_head(
			slice_from(text, at > MAGIC_REACH ? at - MAGIC_REACH : 0), BINARY_REACH);

		if (holds_magic(near) || (!only_packed && holds_many_controls(near)))
			found = at;
	}
	return slice_from(text, found < text.n ? slice_line_start(text, found) : found);
}
