#include "base/child.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHECK_MICROSECONDS = 50000 };

static volatile sig_atomic_t parent;

bool child_pipe(int ends[2])
{
	return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
	       fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

void child_close(int *end)
{
	if (*end >= 0)
		close(*end);
	*end = -1;
}

void child_check_parent(void)
{
	if (getppid() != parent)
		_exit(EXIT_FAILURE);
}

static void on_alarm(int number)
{
	(void)number;
	child_check_parent();
}

static void watch_parent(void)
{
	const struct timeval interval = { 0, CHECK_MICROSECONDS };
	struct sigaction action = { .sa_handler = on_alarm, .sa_flags = SA_RESTART };

	sigemptyset(&action.sa_mask);
	sigaddset(&action.sa_mask, SIGALRM);
	sigaction(SIGALRM, &action, NULL);
	sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ interval, interval }, NULL);
}

pid_t child_fork(void)
{
	pid_t self = getpid(), pid = fork();

	if (pid == 0) {
		parent = self;
		watch_parent();
	}
	return pid;
}

int child_wait(pid_t *child, bool kill_first)
{
	int status = -1;

	if (*child && kill_first)
		kill(*child, SIGKILL);
	while (*child && waitpid(*child, &status, 0) < 0 && errno == EINTR)
		continue;
	*child = 0;
	return status;
}
