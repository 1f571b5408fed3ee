/* Text of several lines, as it was before Trac wrapped and indented it. */
#include "base/text.h"
#include "tracker/trac/trac.h"
#include "tracker/wrap.h"

enum { FULL_LINE = 74 };

struct value trac_unwrap(struct arena *arena, struct value text)
{
	struct buf out = { .arena = arena };
	struct slice above = S("");

	if (slice_first_line(text.text).n == text.text.n)
		return value_trim(text);
	while (text.text.n) {
		struct slice line = slice_take_line(&text.text), words = slice_trim(line);

		if (out.n && words.n && !wrap_broke_word(buf_slice(&out), above, words, FULL_LINE))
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
		if (out.n && !wrap_broke_word(buf_slice(&out), above, words, FULL_LINE))
			buf_add_byte(&out, '\n');
		buf_add(&out, words);
		above = line;
	}
	return (struct value){ slice_rtrim(buf_slice(&out)), text.cut };
}
