/* split/progress.h: the line that shows how far a long run is. A zeroed one shows nothing. */
#ifndef MX_SPLIT_PROGRESS_H
#define MX_SPLIT_PROGRESS_H
#include "base/slice.h"

struct progress {
	bool on;
	double start, next; /* seconds: when the run began, and when the line is due */
	uint64_t bytes;     /* of text read, after unpacking */
	uint64_t total;     /* the size of all files as they are stored; 0 if unknown */
	uint64_t done;      /* the same for the files that were read */
	int fd;             /* of the file being read */
};

/* Turns the line on if standard error is a terminal. */
void progress_start(struct progress *progress, const char *const *operands, size_t count);

/* Call these around the reading of each file. */
void progress_open(struct progress *progress, int fd);
void progress_close(struct progress *progress);

/* Counts bytes read. From two seconds into the run, it renews the line a few times a second. */
void progress_add(struct progress *progress, size_t bytes, uint64_t messages);

#endif
