/* child.h: running a command. */
#ifndef MX_TOOLS_CHILD_H
#define MX_TOOLS_CHILD_H
#include "base/msg.h"
#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Starts the command with `fd` in the place of one of its standard descriptors. */
static inline pid_t child_start(char **command, int fd, int standard)
{
	pid_t pid = fork();

	if (pid == 0 && dup2(fd, standard) >= 0)
		execvp(command[0], command);
	if (pid <= 0)
		msg_die("cannot run %s: %s", command[0], strerror(errno));
	return pid;
}

/* The exit status, as a shell gives it. */
static inline int child_wait(pid_t pid)
{
	int status;

	if (waitpid(pid, &status, 0) < 0)
		msg_die("cannot wait: %s", strerror(errno));
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

#endif
