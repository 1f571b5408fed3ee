/* split/split.h: dumps in, records out. What is left out is reported, makes the exit status 1,
 * and stops nothing; only a lack of memory or a failed write ends the program. */
#ifndef MX_SPLIT_SPLIT_H
#define MX_SPLIT_SPLIT_H
#include "base/input.h"
#include "split/splitter.h"

/* Splits files, all files of folders, and standard input for "-", to standard output. They may be
 * compressed. Up to that many processes work at once, which changes no result. */
void split_operands(struct splitter *splitter, const char *const *paths, size_t count,
		    size_t most_jobs);

/* Splits an input that is not compressed. It starts no process, and leaves the input open. */
void split_input(struct splitter *splitter, struct input *in);

#endif
