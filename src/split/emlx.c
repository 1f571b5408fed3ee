/* A message as Apple Mail stores it: a line with its length, the message, and a property list. */
#include "split/containers.h"
#include "split/raw.h"

#define PLIST_END S("</plist>")

enum { LENGTH_SIZE = 10, PLIST_SIZE = 64 << 10 };

/* The line above a message. */
static bool is_length(struct slice line, uint64_t *length)
{
	return line.n <= LENGTH_SIZE && slice_take_number(&line, length) && slice_blank(line);
}

/* The length of the property list that starts the text; else 0. */
static size_t plist_length(struct slice text)
{
	size_t end;

	text = slice_head(text, PLIST_SIZE);
	if (!slice_starts(text, S("<?xml")))
		return 0;
	end = slice_find(slice_from(text, 1), S("<?xml")) + 1;
	end = slice_find(slice_head(text, end), PLIST_END) + PLIST_END.n;
	return slice_ends(slice_head(text, end), PLIST_END) ? end : 0;
}

/* The length is wrong where line ends were changed. Then the list is the first that ends the input
 * or has the next message below it, since a mail may quote one too. */
static size_t find_plist(struct slice text, uint64_t length)
{
	if (length < text.n && plist_length(slice_from(text, (size_t)length)))
		return (size_t)length;
	for (size_t at = 0; (at += slice_find(slice_from(text, at), S("<?xml"))) < text.n; at++) {
		size_t size = plist_length(slice_from(text, at));
		struct slice below = slice_ltrim(slice_from(text, at + size));

		if (size && (!below.n ||
			     is_length(slice_first_line(slice_head(below, PLIST_SIZE)), &length)))
			return at;
	}
	return text.n;
}

static bool take_message(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0);
	struct raw raw = { .origin = { dump->lines.in->name, line->number },
			   .lines_above = 1,
			   .bounded = true };
	struct input *in = dump->lines.in;
	size_t most = dump->splitter->max_size, end;
	uint64_t length;

	if (!is_length(line->text, &length) || !dump_between_messages(dump) ||
	    dump_line(dump, 1)->blanks || !header_is_known(dump_line(dump, 1)->whole))
		return false;
	most = line->gap + PLIST_SIZE + (length < most ? (size_t)length : most);
	input_peek(in, most);
	raw.text = slice_head(lines_raw(&dump->lines), most);
	slice_take_line(&raw.text);
	end = find_plist(raw.text, length);
	dump->no_emlx = end == raw.text.n;
	if (dump->no_emlx)
		return false;
	dump_release(dump, "emlx");
	length = slice_before(input_window(in), raw.text).n + end +
		 plist_length(slice_from(raw.text, end));
	raw.text.n = end;
	raw_write(dump->splitter, &raw);
	splitter_skip(in, (size_t)length);
	return true;
}

bool emlx_read(struct dump *dump)
{
	return is_digit(dump_line(dump, 0)->text.p[0]) && !dump->no_emlx && take_message(dump);
}
