#include "base/msg.h"
#include "split/splitter.h"
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define FIRST_SECONDS 2.0
#define NEXT_SECONDS 0.25
#define MEGABYTE 1e6

static double now(void)
{
	struct timespec time = { 0 };

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* It is known only if all operands are files. */
static uint64_t total_size(const char *const *operands, size_t count)
{
	uint64_t total = 0;

	for (size_t i = 0; i < count; i++) {
		struct stat status;
		bool named = strcmp(operands[i], "-") != 0;

		if ((named ? stat(operands[i], &status) : fstat(STDIN_FILENO, &status)) != 0)
			continue;
		if (!S_ISREG(status.st_mode))
			return 0;
		total += (uint64_t)status.st_size;
	}
	return total;
}

void progress_start(struct progress *progress, const char *const *operands, size_t count)
{
	if (!isatty(STDERR_FILENO))
		return;
	*progress =
		(struct progress){ true, now(), .total = total_size(operands, count), .fd = -1 };
	progress->next = progress->start + FIRST_SECONDS;
}

/* The offset is shared with a decompressor, so it tells for that too. */
static uint64_t stored_bytes_read(const struct progress *progress)
{
	off_t offset = progress->total ? lseek(progress->fd, 0, SEEK_CUR) : 0;

	return progress->done + (offset > 0 ? (uint64_t)offset : 0);
}

void progress_open(struct progress *progress, int fd)
{
	progress->fd = fd;
}

void progress_close(struct progress *progress)
{
	progress->done = stored_bytes_read(progress);
	progress->fd = -1;
}

void progress_pause(struct progress *progress)
{
	progress->on = false;
	progress->bytes = progress->done = 0;
}

void progress_resume(struct progress *progress, const struct progress *before)
{
	progress->on = before->on;
	progress->next = before->next;
	progress->bytes += before->bytes;
	progress->done += before->done;
}

void progress_add(struct progress *progress, size_t bytes, uint64_t messages)
{
	char share[32] = "";
	double time, megabytes;

	progress->bytes += bytes;
	if (!progress->on || (time = now()) < progress->next)
		return;
	progress->next = time + NEXT_SECONDS;
	megabytes = (double)progress->bytes / MEGABYTE;
	if (progress->total) {
		uint64_t percent = stored_bytes_read(progress) * 100 / progress->total;

		snprintf(share, sizeof(share), ", %" PRIu64 "%%", percent < 100 ? percent : 100);
	}
	msg_progress("%.1f MB, %" PRIu64 " messages, %.1f MB/s%s", megabytes, messages,
		     megabytes / (time - progress->start), share);
}
