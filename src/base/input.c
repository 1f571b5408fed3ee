#include "base/input.h"
#include "base/fd.h"
#include "base/output.h"
#include "base/utf8.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Small enough to be worked on while it is still in the processor's cache. */
enum { BLOCK_SIZE = 128 << 10 };

static size_t fill_from_fd(struct input *in, char *to, size_t room)
{
	ssize_t n;

	if (output_buf()->n && !fd_ready(in->fd))
		output_flush();
	n = fd_read(in->fd, to, room);
	if (n >= 0)
		return (size_t)n;
	in->failed = true;
	msg_loss((struct place){ in->name, 0 }, "cannot read: %s", strerror(errno));
	return 0;
}

bool input_open(struct input *in, const char *name)
{
	bool named = strcmp(name, "-") != 0;
	int fd = named ? open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY) : STDIN_FILENO;

	if (fd < 0) {
		msg_loss((struct place){ name, 0 }, "cannot open: %s", strerror(errno));
		return false;
	}
	input_from_fd(in, name, fd);
	in->owns_fd = named;
	return true;
}

void input_require(struct input *in, const char *name)
{
	if (!input_open(in, name))
		exit(EXIT_TROUBLE);
}

void input_close_required(struct input *in)
{
	if (in->failed)
		exit(EXIT_TROUBLE);
	input_close(in);
}

void input_from_fd(struct input *in, const char *name, int fd)
{
	*in = (struct input){ .name = name, .fd = fd, .fill = fill_from_fd };
}

void input_from_text(struct input *in, const char *name, struct slice text)
{
	*in = (struct input){ .name = name, .fd = -1, .ended = true };
	buf_add(&in->buffer, text);
}

bool input_more(struct input *in)
{
	struct buf *buffer = &in->buffer;
	size_t n;

	if (in->ended)
		return false;
	/* Moving only what is no longer than the gap keeps the cost linear. */
	if (in->start && buffer->n - in->start <= in->start) {
		buffer->n -= in->start;
		memmove(buffer->p, buffer->p + in->start, buffer->n);
		in->start = 0;
	}
	n = in->fill(in, buf_reserve(buffer, BLOCK_SIZE), BLOCK_SIZE);
	buffer->n += n;
	in->ended = n == 0;
	return n > 0;
}

struct slice input_peek(struct input *in, size_t n)
{
	while (input_window(in).n < n && input_more(in))
		continue;
	return input_window(in);
}

size_t input_line_length(struct input *in, size_t offset, size_t limit)
{
	size_t length = 0;

	do {
		struct slice fresh = slice_from(input_window(in), offset + length);
		size_t end = slice_find_byte(fresh, '\n');

		length += end;
		if (length > limit + 1) {
			char *line = in->buffer.p + in->start + offset;

			memmove(line + limit + 1, line + length, fresh.n - end);
			in->buffer.n -= length - (limit + 1);
			length = limit + 1;
		}
		if (end < fresh.n)
			return length + 1;
	} while (input_more(in));
	return length;
}

bool input_line(struct input *in, struct slice *line)
{
	size_t length = input_line_length(in, 0, INPUT_ANY_LENGTH);

	if (!length)
		return false;
	*line = slice_head(input_window(in), length);
	input_skip(in, length);
	slice_chop(line, S("\n"));
	slice_chop(line, S("\r"));
	if (in->lines++ == 0)
		slice_eat(line, S(UTF8_BOM));
	return true;
}

struct place input_place(const struct input *in)
{
	return (struct place){ in->name, in->lines };
}

void input_close(struct input *in)
{
	if (in->owns_fd)
		close(in->fd);
	in->owns_fd = false;
	buf_free(&in->buffer);
}
