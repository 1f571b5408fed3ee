/* base/spool.h: text that waits in a temporary file. Any failure is exit 2. */
#ifndef MX_BASE_SPOOL_H
#define MX_BASE_SPOOL_H
#include "base/input.h"

/* A zeroed one is ready for use. The file is made only once a block is full. */
struct spool {
	struct buf pending;
	size_t held; /* the size of the first block, if it is to be larger than usual */
	uint64_t written;
	bool has_file;
	int fd;
};

struct spooled {
	uint64_t offset;
	size_t n;
};

/* Adds the text and a line end, and says where the text is. */
struct spooled spool_line(struct spool *spool, struct slice line);

/* A copy of one text, in the arena. More can be added afterwards. */
struct slice spool_get(const struct spool *spool, struct spooled place, struct arena *arena);

/* The same, into room for place.n bytes. */
void spool_copy(const struct spool *spool, struct spooled place, void *to);

void spool_free(struct spool *spool);

/* Ends the spool, and opens its lines for reading. Close them with input_close_required. */
void spool_read(struct spool *spool, struct input *in);

#endif
