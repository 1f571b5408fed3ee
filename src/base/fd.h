/* base/fd.h: system calls on file descriptors, made patient. */
#ifndef MX_BASE_FD_H
#define MX_BASE_FD_H
#include "base/slice.h"
#include <sys/types.h>

/* As read(2), but it goes on after a signal and waits on a non-blocking descriptor. */
ssize_t fd_read(int fd, char *to, size_t room);

/* Writes all of the text in the same way. False, with errno set, if that fails. */
bool fd_write(int fd, struct slice text);

/* Whether a read would return at once. */
bool fd_ready(int fd);

/* Whether the descriptor is open on the regular file of that name; "-" is standard input. */
bool fd_is_file(int fd, const char *name);

/* Enlarges a pipe, where the system allows it, so that its two ends wait less for each other. */
void fd_widen_pipe(int fd);

/* A private, empty file in $TMPDIR that has no name and so is never left behind.
 * Failure ends the program with exit 2. */
int fd_temporary(void);

/* The width of the terminal on the descriptor, or 0 if it is none. */
size_t fd_terminal_width(int fd);

#endif
