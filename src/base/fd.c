/* For F_SETPIPE_SZ, O_TMPFILE and TIOCGWINSZ, each used only where it exists. */
#define _GNU_SOURCE /* NOLINT */
#include "base/fd.h"
#include "base/buf.h"
#include "base/msg.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* After a failed call: whether to try it again, once the descriptor is ready. */
static bool can_retry(int fd, short events)
{
	struct pollfd waiting = { .fd = fd, .events = events };

	if (errno == EAGAIN)
		return poll(&waiting, 1, -1) >= 0 || errno == EINTR;
	return errno == EINTR;
}

ssize_t fd_read(int fd, char *to, size_t room)
{
	ssize_t n;

	do
		n = read(fd, to, room);
	while (n < 0 && can_retry(fd, POLLIN));
	return n;
}

bool fd_write(int fd, struct slice text)
{
	while (text.n) {
		ssize_t n = write(fd, text.p, text.n);

		if (n >= 0)
			text = slice_from(text, (size_t)n);
		else if (!can_retry(fd, POLLOUT))
			return false;
	}
	return true;
}

bool fd_ready(int fd)
{
	struct pollfd waiting = { .fd = fd, .events = POLLIN };

	return poll(&waiting, 1, 0) > 0;
}

bool fd_is_file(int fd, const char *name)
{
	struct stat own, named;

	return fstat(fd, &own) == 0 && S_ISREG(own.st_mode) &&
	       (strcmp(name, "-") ? stat(name, &named) : fstat(STDIN_FILENO, &named)) == 0 &&
	       own.st_dev == named.st_dev && own.st_ino == named.st_ino;
}

void fd_widen_pipe(int fd)
{
#ifdef F_SETPIPE_SZ
	(void)fcntl(fd, F_SETPIPE_SZ, 1 << 20);
#else
	(void)fd;
#endif
}

int fd_temporary(void)
{
	const char *folder = getenv("TMPDIR");
	struct buf path = { 0 };
	int fd = -1;

	if (!folder || !*folder)
		folder = "/tmp";
#ifdef O_TMPFILE
	fd = open(folder, O_TMPFILE | O_RDWR | O_EXCL, 0600);
#endif
	if (fd >= 0)
		return fd;
	buf_add(&path, slice_of(folder));
	buf_add(&path, S("/mxtools.XXXXXX\0"));
	fd = mkstemp(path.p);
	if (fd < 0 || unlink(path.p) != 0)
		msg_die("%s: cannot make a temporary file: %s; set TMPDIR to a writable folder",
			folder, strerror(errno));
	buf_free(&path);
	return fd;
}

size_t fd_terminal_width(int fd)
{
#ifdef TIOCGWINSZ
	struct winsize size = { 0 };

	if (ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col)
		return size.ws_col;
#endif
	return isatty(fd) ? 80 : 0;
}
