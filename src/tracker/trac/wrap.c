/* Undoes Trac's wrapping. It breaks at a space, which it drops, but also at a hyphen, before a
 * link's slash and between East Asian characters, where it drops nothing. */
#include "base/text.h"
#include "base/utf8.h"
#include "base/width.h"
#include "tracker/trac/trac.h"

enum { FULL_LINE = 74, LONGEST_WORD = 200 };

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

void trac_add_wrapped(struct buf *value, struct slice line)
{
	line = slice_trim(line);
	if (value->n && line.n && !is_within_word(buf_slice(value), line))
		buf_add_byte(value, ' ');
	buf_add(value, line);
}

/* Where the writer may have ended the line, only a full one was broken by Trac. */
static bool is_broken(const struct buf *so_far, struct slice above, struct slice line)
{
	if (!is_within_word(buf_slice(so_far), line))
		return false;
	line = starts_east_asian(line) ? utf8_head(line, 2) : slice_take_word(&line);
	return width_of(above) + width_of(line) >= FULL_LINE;
}

struct value trac_unwrap(struct arena *arena, struct value text)
{
	struct buf out = { .arena = arena };
	struct slice above = S("");

	if (slice_first_line(text.text).n == text.text.n)
		return value_trim(text);
	while (text.text.n) {
		struct slice line = slice_take_line(&text.text), words = slice_trim(line);

		if (out.n && words.n && !is_broken(&out, above, words))
			buf_add(&out, slice_blank(above) ? S("\n\n") : S(" "));
		buf_add(&out, words);
		above = line;
	}
	return (struct value){ buf_slice(&out), text.cut };
}

struct value trac_prose(struct arena *arena, struct value text, struct slice margin)
{
	struct slice rest = text_trim_lines(text.text), above = S("");
	struct buf out = { .arena = arena };

	buf_reserve(&out, rest.n);
	while (rest.n) {
		struct slice line = slice_take_line(&rest), words = line;

		if (!slice_eat(&words, margin))
			slice_eat(&words, slice_rtrim(margin));
		if (out.n && !is_broken(&out, above, words))
			buf_add_byte(&out, '\n');
		buf_add(&out, words);
		above = line;
	}
	return (struct value){ slice_rtrim(buf_slice(&out)), text.cut };
}
