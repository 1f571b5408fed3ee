/* split/splitter.h: what one run of mxsplit keeps from file to file, and where its records go. */
#ifndef MX_SPLIT_SPLITTER_H
#define MX_SPLIT_SPLITTER_H
#include "base/input.h"
#include "mail/decoder.h"
#include "record/write.h"

#define SPLITTER_MAX_SIZE ((size_t)64 << 20)

enum { SPLITTER_CONTAINERS = 8 };

/* The line that shows how far a long run is. A zeroed one shows nothing. */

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

/* Turns the line off and counts from 0; and goes on where another process has stopped. */
void progress_pause(struct progress *progress);
void progress_resume(struct progress *progress, const struct progress *before);

/* Counts bytes read. From two seconds into the run, it renews the line a few times a second. */
void progress_add(struct progress *progress, size_t bytes, uint64_t messages);

/* Where a file lies. A tree is a folder with pages of a known generator, and all below it. */
enum tree {
	TREE_OUTSIDE,
	TREE_NEAR, /* elsewhere in an operand that holds a tree */
	TREE_INSIDE
};

/* Whether a page in a tree has the name of an index. */
bool tree_is_index(struct slice path);

/* Whether it is named as the page of a message is. */
bool tree_is_message(struct slice path);

/* Set `out` and `max_size`, and zero the rest. */
struct splitter {
	struct buf *out; /* output_buf(), or any buf that is to gather the records */
	size_t max_size; /* of a raw message; not 0 */
	bool reporting;  /* a row for each file goes to `out`, in place of the records */
	uint64_t count;  /* of the records so far */
	/* While that is not known, it counts from 0, and the records' offsets in `out` are noted.
	 */
	bool holding;
	size_t *held, held_count, held_room;
	/* Of the file being read. */
	uint64_t records;
	uint64_t pages; /* of known generators, with a message */
	bool index;     /* an index was passed over */
	enum tree tree;
	bool unicode; /* it has a BOM or is UTF-16, which overrules what a page declares */
	bool in_maildir;
	const char *containers[SPLITTER_CONTAINERS]; /* the first few names that it was given */
	struct decoder decoder;
	struct progress progress;
};

/* Gives the message its position and adds its record. Positions go down among the messages of
 * a container that runs newest first. */
void splitter_write(struct splitter *splitter, struct message *message, bool newest_first);

/* Starts and ends a time in which `out` is not written, and it is unknown how many records come
 * before. The end gives those in `out` their true positions. */
void splitter_hold(struct splitter *splitter);
void splitter_release(struct splitter *splitter, uint64_t before);

/* Reports a message that is longer than max_size. */
void splitter_report_size(const struct splitter *splitter, struct place origin);

/* Notes what the file, or a part of it, was taken for. The name must last. */
void splitter_name(struct splitter *splitter, const char *container);

/* Ends a file, with its row if rows are wanted. */
void splitter_end_file(struct splitter *splitter, const char *path);

/* Passes raw bytes of the window, and counts their lines. */
void splitter_skip(struct input *in, size_t n);

void splitter_free(struct splitter *splitter);

#endif
