/* dribble MOST COMMAND [ARGUMENT]...: feed standard input to a command in pieces of 1 to MOST
 * bytes. A piece is written only when the one before is read, so no read ever gets two. */
#include "../bench/random.h"
#include "base/fd.h"
#include "child.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST_PIECE = 4096 };

static bool has_ended(pid_t pid)
{
	siginfo_t info = { 0 };

	return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid;
}

/* False if the reader ended first. */
static bool wait_until_read(int fd, pid_t reader)
{
	static const struct timespec moment = { .tv_nsec = 1000 };

	while (fd_ready(fd)) {
		if (has_ended(reader))
			return false;
		nanosleep(&moment, NULL);
	}
	return true;
}

int main(int argc, char **argv)
{
	unsigned long most = argc > 2 ? strtoul(argv[1], NULL, 10) : 0;
	struct random random = { most };
	char piece[LONGEST_PIECE];
	int ends[2];
	pid_t pid;

	msg_init("dribble");
	if (most < 1 || most > LONGEST_PIECE)
		msg_die("usage: dribble MOST COMMAND [ARGUMENT]..., with MOST up to %d",
			LONGEST_PIECE);
	if (pipe(ends) < 0 || fcntl(ends[1], F_SETFD, FD_CLOEXEC) < 0)
		msg_die("cannot make a pipe: %s", strerror(errno));
	pid = child_start(argv + 2, ends[0], STDIN_FILENO);
	while (wait_until_read(ends[0], pid)) {
		size_t n = fread(piece, 1, 1 + random_below(&random, most), stdin);

		if (!n)
			break;
		if (!fd_write(ends[1], (struct slice){ piece, n }))
			msg_die("cannot write: %s", strerror(errno));
	}
	close(ends[1]);
	return child_wait(pid);
}
