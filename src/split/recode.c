#include "base/utf8.h"
#include "mail/charset.h"
#include "split/stream.h"

/* Once its window is used up, the raw input is read straight to where the bytes belong. */
static size_t read_narrow(struct input *raw, char *to, size_t room)
{
	struct slice held = slice_head(input_window(raw), room);
	size_t n;

	if (held.n) {
		memcpy(to, held.p, held.n);
		input_skip(raw, held.n);
		return held.n;
	}
	n = raw->ended ? 0 : raw->fill(raw, to, room);
	raw->ended = n == 0;
	return n;
}

/* Plain text that was joined behind UTF-16 would pass for Chinese. It shows by a long run of ASCII
 * bytes with a line end in it. */
static void check_wide(struct recoder *recoder, struct slice bytes)
{
	enum { LEAST_RUN = 100 };

	for (size_t i = 0; i < bytes.n && !recoder->mixed; i++) {
		char c = bytes.p[i];

		recoder->ascii_run =
			is_ascii(c) && (c >= ' ' || is_space(c)) ? recoder->ascii_run + 1 : 0;
		recoder->mixed = c == '\n' && recoder->ascii_run >= LEAST_RUN;
		if (recoder->mixed)
			msg_loss(
				(struct place){ recoder->raw->name, 0 },
				"it starts as UTF-16 and goes on in another encoding, which was not "
				"read; if files were joined, name them singly");
	}
}

static size_t read_wide(struct recoder *recoder, char *to, size_t room)
{
	struct input *raw = recoder->raw;
	struct buf *out = &recoder->narrowed;

	out->n = 0;
	do {
		struct slice bytes = slice_head(input_window(raw), room / 2);

		bytes.n = charset_add_utf16(out, bytes, recoder->big_endian);
		check_wide(recoder, bytes);
		input_skip(raw, bytes.n);
	} while (!out->n && input_more(raw));
	if (!out->n && input_window(raw).n) {
		utf8_add(out, UTF8_REPLACEMENT);
		input_skip(raw, input_window(raw).n);
	}
	if (out->n)
		memcpy(to, out->p, out->n);
	return out->n;
}

/* A CR is an LF at once, so that no line waits for the byte behind it. Gives the new length. */
static size_t mend_line_ends(struct recoder *recoder, char *p, size_t n)
{
	struct slice rest = { p, n };
	size_t kept = 0;

	while (rest.n) {
		size_t plain;

		if (recoder->after_cr)
			slice_eat(&rest, S("\n"));
		plain = slice_find_byte(rest, '\r');
		if (rest.p != p + kept)
			memmove(p + kept, rest.p, plain);
		kept += plain;
		recoder->after_cr = plain < rest.n;
		if (recoder->after_cr)
			p[kept++] = '\n';
		rest = slice_from(rest, plain + 1);
	}
	return kept;
}

static size_t fill(struct input *in, char *to, size_t room)
{
	struct recoder *recoder = in->source;
	size_t n, kept;

	do {
		n = recoder->wide ? read_wide(recoder, to, room)
				  : read_narrow(recoder->raw, to, room);
		kept = mend_line_ends(recoder, to, n);
	} while (n && !kept);
	in->failed = !n && recoder->raw->failed;
	progress_add(&recoder->splitter->progress, n, recoder->splitter->count);
	return kept;
}

/* Without a BOM, UTF-16 shows by the zero bytes of its first two letters. */
static bool starts_wide(struct slice start, bool big_endian)
{
	return start.n >= 4 && !start.p[!big_endian] && !start.p[2 + !big_endian] &&
	       start.p[big_endian] && start.p[2 + big_endian];
}

void recode_open(struct recoder *recoder, struct input *raw, struct splitter *splitter)
{
	struct slice start = input_peek(raw, 4);

	*recoder = (struct recoder){ .raw = raw, .splitter = splitter };
	recoder->text =
		(struct input){ raw->name, -1, fill, .source = recoder, .lines = raw->lines };
	recoder->big_endian = slice_eat(&start, S(UTF16_BE_BOM)) || starts_wide(start, true);
	recoder->wide = recoder->big_endian || slice_eat(&start, S(UTF16_LE_BOM)) ||
			starts_wide(start, false);
	if (!recoder->wide)
		slice_eat(&start, S(UTF8_BOM));
	splitter->unicode = recoder->wide || start.n < input_window(raw).n;
	input_skip(raw, input_window(raw).n - start.n);
}

void recode_close(struct recoder *recoder)
{
	input_close(&recoder->text);
	buf_free(&recoder->narrowed);
}
