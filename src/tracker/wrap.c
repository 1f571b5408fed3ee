#include "tracker/wrap.h"
#include "base/utf8.h"
#include "base/width.h"

enum { LONGEST_WORD = 200 };

static bool starts_east_asian(struct slice text)
{
	uint32_t code;

	return utf8_decode(text, &code) &&
	       ((code >= 0x2e80 && code < 0xd7b0) || (code >= 0xf900 && code < 0xfb00) ||
		(code >= 0xff00 && code < 0xffe7) || (code >= 0x20000 && code < 0x40000));
}

static struct slice last_character(struct slice text)
{
	size_t i = text.n - 1;

	while (i && text.n - i < 4 && utf8_is_continuation(text.p[i]))
		i--;
	return slice_from(text, i);
}

static struct slice last_word(struct slice text)
{
	size_t i = text.n;

	while (i && text.n - i < LONGEST_WORD && !is_space(text.p[i - 1]))
		i--;
	return slice_from(text, i);
}

static bool is_word_byte(char c)
{
	return is_alnum(c) || c == '_' || !is_ascii(c);
}

/* Whether a break between the two would have fallen within a word. */
static bool is_within_word(struct slice before, struct slice after)
{
	if (!before.n || !after.n)
		return false;
	if (slice_last(before) == '-')
		return is_word_byte(slice_at(before, before.n - 2)) && is_word_byte(after.p[0]);
	if (after.p[0] == '-')
		return is_word_byte(slice_last(before)) && is_word_byte(slice_at(after, 1)) &&
		       slice_has(slice_from(last_word(before), 2), S("-"));
	if (after.p[0] == '/')
		return slice_has(last_word(before), S("://"));
	return starts_east_asian(after) && starts_east_asian(last_character(before));
}

void wrap_add_line(struct buf *value, struct slice line)
{
	line = slice_trim(line);
	if (value->n && line.n && !is_within_word(buf_slice(value), line))
		buf_add_byte(value, ' ');
	buf_add(value, line);
}

struct slice wrap_join(struct arena *arena, struct slice lines)
{
	struct buf value = { .arena = arena };

	lines = slice_trim(lines);
	if (slice_first_line(lines).n == lines.n)
		return lines;
	while (lines.n)
		wrap_add_line(&value, slice_take_line(&lines));
	return buf_slice(&value);
}

bool wrap_broke_word(struct slice so_far, struct slice above, struct slice line, size_t width)
{
	if (!is_within_word(so_far, line))
		return false;
	line = starts_east_asian(line) ? utf8_head(line, 2) : slice_take_word(&line);
	return width_of(above) + width_of(line) >= width;
}
