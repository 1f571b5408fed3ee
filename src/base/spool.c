#include "base/spool.h"
#include "base/fd.h"
#include <errno.h>
#include <unistd.h>

enum { BLOCK_SIZE = 128 << 10 };

#define NAME "temporary file"

static _Noreturn void fail(void)
{
	msg_die(NAME ": cannot write: %s; set TMPDIR to a folder with more room", strerror(errno));
}

static void flush(struct spool *spool)
{
	if (!spool->has_file)
		spool->fd = fd_temporary();
	spool->has_file = true;
	if (!fd_write(spool->fd, buf_slice(&spool->pending)))
		fail();
	spool->pending.n = 0;
}

void spool_line(struct spool *spool, struct slice line)
{
	buf_add(&spool->pending, line);
	buf_add_byte(&spool->pending, '\n');
	if (spool->pending.n >= BLOCK_SIZE)
		flush(spool);
}

void spool_read(struct spool *spool, struct input *in)
{
	if (spool->has_file) {
		flush(spool);
		if (lseek(spool->fd, 0, SEEK_SET) != 0)
			fail();
		input_from_fd(in, NAME, spool->fd);
		in->owns_fd = true;
	} else {
		input_from_text(in, NAME, buf_slice(&spool->pending));
	}
	buf_free(&spool->pending);
	spool->has_file = false;
}
