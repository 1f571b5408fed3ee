/* A file below the header of the HTTP response that brought it. */
#include "base/pattern.h"
#include "split/stream.h"

enum { STATUS_SIZE = 16 }; /* so much of a line tells all that is asked */

/* Takes the header of an HTTP response, as `curl -i` saves it, and says whether it tells of
 * success. After a redirect, the next one follows. */
static bool take_response(struct input *in)
{
	bool success = false;

	for (size_t length; (length = input_line_length(in, 0, STATUS_SIZE)) != 0;) {
		struct slice line = slice_head(input_window(in), length);

		success |= pattern_match("HTTP/%w 2%d", line, NULL);
		splitter_skip(in, length);
		if (slice_blank(line))
			break;
	}
	return success;
}

static bool starts_response(struct input *in)
{
	return slice_starts(input_peek(in, sizeof("HTTP")), S("HTTP/")) &&
	       pattern_match("HTTP/%w %d", slice_head(input_peek(in, STATUS_SIZE), STATUS_SIZE),
			     NULL);
}

/* A body that is still in chunks starts with a line that is the length of the first. */
static bool starts_chunk(struct input *in)
{
	struct slice start = slice_head(input_peek(in, STATUS_SIZE), STATUS_SIZE);
	size_t digits = 0;

	while (hex_value(slice_at(start, digits)) >= 0)
		digits++;
	return digits && slice_starts(slice_from(start, digits), S("\r\n"));
}

bool http_pass(struct splitter *splitter, struct input *in)
{
	struct place place = { in->name, 0 };
	bool success = true, saved = false;

	for (; starts_response(in); saved = true)
		success = take_response(in);
	if (!success)
		msg_loss(place,
			 "it is a saved HTTP response that tells of no success; fetch it again");
	else if (saved && starts_chunk(in))
		msg_loss(
			place,
			"it is a saved HTTP response in chunks; fetch it again with 'curl -o FILE'");
	else
		return true;
	splitter_name(splitter, "http");
	return false;
}
