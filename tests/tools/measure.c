/* measure COMMAND [ARGUMENT]...: run a command with its output thrown away, and print its wall
 * time in seconds and the peak resident memory of its largest process in kilobytes. */
#include "child.h"
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#ifdef __APPLE__
enum { RSS_PER_KILOBYTE = 1024 };
#else
enum { RSS_PER_KILOBYTE = 1 };
#endif

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
	int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC), status;
	double start = now();
	struct rusage usage;

	msg_init("measure");
	if (argc < 2)
		msg_die("usage: measure COMMAND [ARGUMENT]...");
	status = child_wait(child_start(argv + 1, nowhere, STDOUT_FILENO));
	if (status)
		msg_die("%s ended with status %d", argv[1], status);
	getrusage(RUSAGE_CHILDREN, &usage);
	printf("%.6f %ld\n", now() - start, usage.ru_maxrss / RSS_PER_KILOBYTE);
	return 0;
}
