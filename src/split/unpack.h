/* split/unpack.h: a compressed stream, read through the system's decompressor.
 * Two children run: the decompressor, started without a shell, and a copy of this process that
 * feeds it. So it does not matter whether the stream is a file, a pipe or itself unpacked. */
#ifndef MX_SPLIT_UNPACK_H
#define MX_SPLIT_UNPACK_H
#include "base/input.h"
#include <sys/types.h>

struct unpacker {
	struct input plain; /* what to read; if the stream is broken, it reports that and fails */
	struct input pipe;
	const char *program;
	pid_t decompressor, feeder; /* 0 once they are waited for */
	int complaints;             /* the decompressor's standard error */
};

/* Starts `program -dc` on the window and the rest of `packed`, which the caller must not read
 * any further. False, with a message, if it cannot be started. The unpacker must not move. */
bool unpack_open(struct unpacker *unpacker, const char *program, struct input *packed);

/* Ends the children, also if the stream was not read to its end. */
void unpack_close(struct unpacker *unpacker);

#endif
