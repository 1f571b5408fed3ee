#include "base/tsv.h"
#include "base/scan.h"
#include "base/utf8.h"

/* Text is escaped in pieces, so that the room for the worst case stays small. */
enum { PIECE_SIZE = 16 << 10, SHORT_SIZE = 128 };

void tsv_add(struct buf *out, struct slice text)
{
	/* Most cells are short and need no escape. */
	if (text.n && text.n < SHORT_SIZE) {
		size_t plain = scan_copy_plain(buf_reserve(out, text.n), text.p, text.n);

		out->n += plain;
		text = slice_from(text, plain);
	}
	while (text.n) {
		size_t reach = slice_head(text, PIECE_SIZE).n, written;
		char *to = buf_reserve(out, 2 * reach);
		size_t plain = scan_copy_escaped(to, text.p, reach, &written);

		out->n += written;
		text = slice_from(text, plain);
		if (plain == reach)
			continue;
		if (text.p[0] == '\r') {
			buf_add(out, S("\\n"));
			text = slice_from(text, slice_starts(text, S("\r\n")) ? 2 : 1);
		} else {
			do
				utf8_add(out, utf8_take(&text));
			while (!is_ascii(slice_at(text, 0)));
		}
	}
}

static char escaped_byte(char letter)
{
	if (letter == 'n')
		return '\n';
	if (letter == 't')
		return '\t';
	if (letter == 'r')
		return '\r';
	return letter == '\\' ? '\\' : '\0';
}

size_t tsv_unescape(char *to, size_t limit, struct slice *cell)
{
	struct slice rest = *cell;
	size_t n = 0;

	while (rest.n && n < limit) {
		size_t reach = slice_head(rest, limit - n).n;
		size_t plain = scan_copy_until(to + n, rest.p, reach, '\\');

		n += plain;
		if (plain < reach) {
			char c = escaped_byte(slice_at(rest, plain + 1));

			to[n++] = (char)(c ? c : '\\');
			plain += c ? 2 : 1;
		}
		rest = slice_from(rest, plain);
	}
	*cell = rest;
	return n;
}

struct slice tsv_text(struct arena *arena, struct slice cell)
{
	char *text;

	if (slice_find_byte(cell, '\\') == cell.n)
		return cell;
	text = arena_alloc(arena, cell.n);
	return (struct slice){ text, tsv_unescape(text, cell.n, &cell) };
}
