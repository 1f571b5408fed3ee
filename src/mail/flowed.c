#include "mail/mime.h"

struct flowed_line {
	size_t depth;
	struct slice prefix; /* its quote marks, with the space behind them */
	struct slice text;
};

static bool is_quote_mark(char c)
{
	return c == '>';
}

static struct flowed_line take_line(struct slice *rest)
{
	struct slice whole = slice_take_line(rest);
	struct flowed_line line = { .depth = slice_run(whole, is_quote_mark) };

	slice_chop(&whole, S("\r"));
	line.text = slice_from(whole, line.depth);
	slice_eat(&line.text, S(" "));
	line.prefix = slice_head(whole, line.depth ? whole.n - line.text.n : 0);
	return line;
}

static bool is_signature_rule(struct flowed_line line)
{
	return slice_eq(line.text, S("-- "));
}

struct slice flowed_join(struct decoder *decoder, struct slice text, bool delete_space)
{
	struct buf out = decoder_buf(decoder, text.n);
	struct flowed_line above = { 0 };

	for (struct slice rest = text; rest.n;) {
		bool first = rest.n == text.n;
		struct flowed_line line = take_line(&rest);

		if (slice_last(above.text) == ' ' && above.depth == line.depth &&
		    !is_signature_rule(above) && !is_signature_rule(line)) {
			out.n -= delete_space;
		} else {
			if (!first)
				buf_add_byte(&out, '\n');
			buf_add(&out, line.prefix);
		}
		buf_add(&out, line.text);
		above = line;
	}
	if (slice_last(text) == '\n')
		buf_add_byte(&out, '\n');
	return buf_slice(&out);
}
