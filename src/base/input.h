/* base/input.h: a window on a stream of bytes, filled in large blocks.
 * Standard output is flushed before any read that would block. A failed read is reported,
 * makes the exit status 1, and ends the stream. */
#ifndef MX_BASE_INPUT_H
#define MX_BASE_INPUT_H
#include "base/buf.h"
#include "base/msg.h"

struct input {
	const char *name; /* for messages; "-" is standard input */
	int fd;
	/* Puts 1 to `room` bytes at `to` and gives their number, or 0 at the end. A stream that
	 * is made from another one sets its own function, and keeps its state in `source`. */
	size_t (*fill)(struct input *in, char *to, size_t room);
	void *source;
	struct buf buffer;
	size_t start;   /* where the window begins in the buffer */
	uint64_t lines; /* how many input_line has given */
	bool ended, failed, owns_fd;
};

/* Opens a file, or standard input for "-". The name must last. On failure it reports the file,
 * makes the exit status 1 and returns false. */
bool input_open(struct input *in, const char *name);

/* For a file without which the result would be wrong: failing to open it is exit 2, and so is
 * closing it after a failed read. */
void input_require(struct input *in, const char *name);
void input_close_required(struct input *in);

/* Reads a descriptor that stays the caller's. */
void input_from_fd(struct input *in, const char *name, int fd);

/* Reads a copy of the text. */
void input_from_text(struct input *in, const char *name, struct slice text);

/* The bytes that are read and not yet skipped. Any slice of them, also of those skipped since,
 * lasts until the next read: input_more, input_peek or input_line. */
static inline struct slice input_window(const struct input *in)
{
	return slice_from(buf_slice(&in->buffer), in->start);
}

static inline void input_skip(struct input *in, size_t n)
{
	in->start += n;
}

/* Makes the window longer at its end. False if the stream has no more. */
bool input_more(struct input *in);

/* The window, once it holds n bytes or all that is left. */
struct slice input_peek(struct input *in, size_t n);

/* The length of the line that starts at an offset of the window, with its LF if it has one,
 * after reading as far as needed. It is 0 at the end of the stream. Of a line longer than
 * `limit`, one byte more stays in the window and the rest is dropped. */
size_t input_line_length(struct input *in, size_t offset, size_t limit);

#define INPUT_ANY_LENGTH (SIZE_MAX - 1)

/* Takes the next line, without its LF or CRLF, and the first without a BOM. False at the end. */
bool input_line(struct input *in, struct slice *line);

/* The place of the line last taken. */
struct place input_place(const struct input *in);

void input_close(struct input *in);

#endif
