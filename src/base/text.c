#include "base/text.h"
#include "base/pack.h"
#include "base/scan.h"
#include "base/utf8.h"

/* The length of the white space character at offset i, or 0. */
static size_t space_at(struct slice text, size_t i)
{
	if (text.p[i] == UTF8_NBSP[0])
		return slice_at(text, i + 1) == UTF8_NBSP[1] ? 2 : 0;
	return is_space(text.p[i]);
}

/* Whether trimmed text has no white space but single spaces. */
static bool is_folded(struct slice text)
{
	for (size_t i = 0; i < text.n && (i += scan_printable(text.p + i, text.n - i)) < text.n;
	     i++)
		if (space_at(text, i))
			return false;
	return scan_pair(text.p, text.n, ' ', ' ', 1) == text.n;
}

#ifdef VECTORS
/* Folds the blocks behind the text's first byte, up to what may start a no-break space.
 * Gives the number of bytes passed. */
static size_t fold_blocks(char *out, size_t *n, struct slice text)
{
	size_t i = 0;

	for (; i + BLOCK < text.n; i += BLOCK) {
		vector block = vector_load(text.p + i + 1), spaces = vector_space(block);
		vector gone = spaces & vector_space(vector_load(text.p + i));
		vector stops = vector_equal(block, UTF8_NBSP[0]);

		block = (block & ~spaces) | (spaces & ' ');
		if (vector_any(stops)) {
			*n += pack(out + *n, block, gone | pack_from(vector_first(stops)));
			return i + vector_first(stops);
		}
		*n += pack(out + *n, block, gone);
	}
	return i;
}
#endif

struct slice text_fold(struct arena *arena, struct slice text)
{
	char *folded;
	size_t n = 0;

	text = slice_trim(text);
	if (is_folded(text))
		return text;
	folded = arena_alloc(arena, text.n);
	for (size_t i = 0, after_space = 1; i < text.n; i++) {
		size_t space = space_at(text, i);

		folded[n] = (char)(space ? ' ' : text.p[i]);
		n += !(space && after_space);
		after_space = space;
		i += space / 2;
#ifdef VECTORS
		if (!space) {
			i += fold_blocks(folded, &n, slice_from(text, i));
			after_space = is_space(text.p[i]);
		}
#endif
	}
	return slice_rtrim((struct slice){ folded, n });
}

struct slice text_lower(struct arena *arena, struct slice text)
{
	char *lower = arena_alloc(arena, text.n);

	for (size_t i = 0; i < text.n; i++)
		lower[i] = to_lower(text.p[i]);
	return (struct slice){ lower, text.n };
}

struct slice text_join(struct arena *arena, struct slice first, struct slice second)
{
	struct buf joined = { .arena = arena };

	buf_reserve(&joined, first.n + second.n);
	buf_add(&joined, first);
	buf_add(&joined, second);
	return buf_slice(&joined);
}

struct slice text_trim_lines(struct slice text)
{
	text = slice_rtrim(text);
	return slice_from(text, slice_line_start(text, slice_run(text, is_space)));
}

bool text_starts_line(struct slice text, size_t i)
{
	while (i && is_blank(text.p[i - 1]))
		i--;
	return !i || text.p[i - 1] == '\n';
}

struct slice text_dedent(struct arena *arena, struct slice text, size_t most)
{
	struct buf out = { .arena = arena };

	for (struct slice rest = text; rest.n && most;) {
		struct slice line = slice_take_line(&rest);
		size_t indent = slice_run(line, is_blank);

		if (indent < line.n && indent < most)
			most = indent;
	}
	if (!most)
		return text;
	buf_reserve(&out, text.n + 1);
	for (struct slice rest = text; rest.n;) {
		buf_add(&out, slice_from(slice_take_line(&rest), most));
		if (rest.n || slice_last(text) == '\n')
			buf_add_byte(&out, '\n');
	}
	return buf_slice(&out);
}

struct slice text_skip_dashes(struct slice text)
{
	for (size_t n; (n = text_dash(text)) != 0;)
		text = slice_from(text, n);
	return text;
}

struct slice text_chop_dashes(struct slice text)
{
	for (size_t n; (n = text_last_dash(text)) != 0;)
		text.n -= n;
	return text;
}
