/* split/split.h: dumps in, records out. What is left out is reported, makes the exit status 1,
 * and stops nothing; only a lack of memory or a failed write ends the program. */
#ifndef MX_SPLIT_SPLIT_H
#define MX_SPLIT_SPLIT_H
#include "base/input.h"
#include "split/splitter.h"

/* Splits a file, all files of a folder, or standard input for "-". They may be compressed. */
void split_path(struct splitter *splitter, const char *path);

/* Splits an input that is not compressed. It starts no process, and leaves the input open. */
void split_input(struct splitter *splitter, struct input *in);

/* Reports indexes that were named without any page of a message. */
void split_finish(struct splitter *splitter);

#endif
