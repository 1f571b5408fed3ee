/* split/splitter.h: what one run of mxsplit keeps from file to file, and where its records go. */
#ifndef MX_SPLIT_SPLITTER_H
#define MX_SPLIT_SPLITTER_H
#include "mail/decoder.h"
#include "record/write.h"
#include "split/progress.h"

#define SPLITTER_MAX_SIZE ((size_t)64 << 20)

/* Set `out` and `max_size`, and zero the rest. */
struct splitter {
	struct buf *out; /* output_buf(), or any buf that is to gather the records */
	size_t max_size; /* of a raw message; not 0 */
	uint64_t count;  /* of the records so far */
	struct decoder decoder;
	struct progress progress;
};

/* Gives the message its position and adds its record. Positions go down among the messages of
 * a container that runs newest first. */
void splitter_write(struct splitter *splitter, struct message *message, bool newest_first);

/* Marks and reports a message that is longer than max_size. */
void splitter_report_size(const struct splitter *splitter, struct message *message);

void splitter_free(struct splitter *splitter);

#endif
