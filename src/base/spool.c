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
	bool first = !spool->has_file;

	if (first)
		spool->fd = fd_temporary();
	spool->has_file = true;
	if (!fd_write(spool->fd, buf_slice(&spool->pending)))
		fail();
	spool->written += spool->pending.n;
	spool->pending.n = 0;
	if (first)
		buf_free(&spool->pending);
}

struct spooled spool_line(struct spool *spool, struct slice line)
{
	struct spooled place = { spool->written + spool->pending.n, line.n };

	buf_add(&spool->pending, line);
	buf_add_byte(&spool->pending, '\n');
	if (spool->pending.n >= BLOCK_SIZE && (spool->has_file || spool->pending.n >= spool->held))
		flush(spool);
	return place;
}

void spool_copy(const struct spool *spool, struct spooled place, void *to)
{
	char *text = to;

	if (place.offset >= spool->written) {
		memcpy(text, spool->pending.p + (place.offset - spool->written), place.n);
		return;
	}
	for (size_t done = 0; done < place.n;) {
		ssize_t got =
			pread(spool->fd, text + done, place.n - done, (off_t)(place.offset + done));

		if (got > 0)
			done += (size_t)got;
		else if (!got || errno != EINTR)
			msg_die(NAME ": cannot read: %s", strerror(got ? errno : EIO));
	}
}

struct slice spool_get(const struct spool *spool, struct spooled place, struct arena *arena)
{
	char *text = arena_alloc(arena, place.n);

	spool_copy(spool, place, text);
	return (struct slice){ text, place.n };
}

void spool_free(struct spool *spool)
{
	if (spool->has_file)
		close(spool->fd);
	buf_free(&spool->pending);
	*spool = (struct spool){ 0 };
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
	spool->has_file = false;
	spool_free(spool);
}
