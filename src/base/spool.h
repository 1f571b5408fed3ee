/* base/spool.h: lines that wait in a temporary file. Any failure is exit 2. */
#ifndef MX_BASE_SPOOL_H
#define MX_BASE_SPOOL_H
#include "base/input.h"

/* A zeroed one is ready for use. The file is made only once a block is full. */
struct spool {
	struct buf pending;
	bool has_file;
	int fd;
};

void spool_line(struct spool *spool, struct slice line);

/* Ends the spool, and opens its lines for reading. Close them with input_close_required. */
void spool_read(struct spool *spool, struct input *in);

#endif
