#include "base/output.h"
#include "base/fd.h"
#include "base/msg.h"
#include <errno.h>
#include <signal.h>
#include <unistd.h>

enum { BLOCK_SIZE = 256 << 10 };

static struct buf pending;
static size_t due = BLOCK_SIZE;
static bool closed;
static bool (*gate)(void *context);
static void *gate_context;

void output_abandon(void)
{
	sigset_t pipe_only;

	/* The signal was ignored or blocked, as under cron or a service manager. */
	signal(SIGPIPE, SIG_DFL);
	sigemptyset(&pipe_only);
	sigaddset(&pipe_only, SIGPIPE);
	sigprocmask(SIG_UNBLOCK, &pipe_only, NULL);
	raise(SIGPIPE);
	_exit(EXIT_TROUBLE);
}

static _Noreturn void fail(void)
{
	if (errno == EPIPE)
		output_abandon();
	msg_die("cannot write to standard output: %s", strerror(errno));
}

void output_gate(bool (*may_write)(void *context), void *context)
{
	gate = may_write;
	gate_context = context;
}

struct buf *output_buf(void)
{
	return &pending;
}

void output_commit(void)
{
	if (pending.n >= due)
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
	if (!gate || gate(gate_context)) {
		if (!fd_write(STDOUT_FILENO, buf_slice(&pending)))
			fail();
		pending.n = 0;
	}
	due = pending.n + BLOCK_SIZE;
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
