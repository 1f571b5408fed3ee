#include "base/output.h"
#include "base/fd.h"
#include "base/msg.h"
#include <errno.h>
#include <signal.h>
#include <unistd.h>

enum { BLOCK_SIZE = 128 << 10 };

static struct buf pending;
static bool closed;

static _Noreturn void fail(void)
{
	sigset_t pipe_only;

	if (errno != EPIPE)
		msg_die("cannot write to standard output: %s", strerror(errno));
	/* The signal was ignored or blocked, as under cron or a service manager. */
	signal(SIGPIPE, SIG_DFL);
	sigemptyset(&pipe_only);
	sigaddset(&pipe_only, SIGPIPE);
	sigprocmask(SIG_UNBLOCK, &pipe_only, NULL);
	raise(SIGPIPE);
	_exit(EXIT_TROUBLE);
}

struct buf *output_buf(void)
{
	return &pending;
}

void output_commit(void)
{
	if (pending.n >= BLOCK_SIZE)
		output_flush();
}

void output_line(struct slice line)
{
	buf_add(&pending, line);
	buf_add_byte(&pending, '\n');
	output_commit();
}

void output_flush(void)
{
	if (!fd_write(STDOUT_FILENO, buf_slice(&pending)))
		fail();
	pending.n = 0;
}

void output_close(void)
{
	if (closed)
		return;
	closed = true;
	output_flush();
	buf_free(&pending);
	if (close(STDOUT_FILENO) != 0 && errno != EINTR)
		fail();
}
