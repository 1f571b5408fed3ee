#include "split/split.h"
#include "split/containers.h"
#include "split/stream.h"
#include <sys/stat.h>
#include <unistd.h>

/* A compressed file can be made to hold itself. */
enum { MOST_PACKINGS = 8 };

void split_input(struct splitter *splitter, struct input *in)
{
	struct recoder recoder;

	recode_open(&recoder, in, splitter);
	containers_read(splitter, &recoder.text);
	recode_close(&recoder);
}

static void split_packed(struct splitter *splitter, struct input *in, int depth)
{
	const char *program = unpack_program(input_peek(in, UNPACK_MAGIC_SIZE));
	struct unpacker unpacker;

	if (!program) {
		split_input(splitter, in);
	} else if (depth == MOST_PACKINGS) {
		msg_loss((struct place){ in->name, 0 },
			 "it is compressed more than %d times over; unpack it first",
			 MOST_PACKINGS);
	} else if (unpack_open(&unpacker, program, in)) {
		split_packed(splitter, &unpacker.plain, depth + 1);
		/* The feeder has used the outer stream up; reading its end reports how it ended. */
		if (depth && unpacker.plain.ended && !unpacker.plain.failed)
			input_more(in);
		unpack_close(&unpacker);
	}
}

/* As in `mxsplit . >records`. Reading that file would never end. */
static bool is_output(const struct input *in)
{
	struct stat file, output;

	return fstat(in->fd, &file) == 0 && S_ISREG(file.st_mode) &&
	       fstat(STDOUT_FILENO, &output) == 0 && file.st_dev == output.st_dev &&
	       file.st_ino == output.st_ino;
}

static void split_file(void *context, const char *path)
{
	struct splitter *splitter = context;
	struct input in;

	if (!input_open(&in, path))
		return;
	if (is_output(&in)) {
		msg_loss((struct place){ path, 0 },
			 "it is also the output, and was not read; write to another place");
	} else {
		progress_open(&splitter->progress, in.fd);
		split_packed(splitter, &in, 0);
		progress_close(&splitter->progress);
	}
	input_close(&in);
}

void split_path(struct splitter *splitter, const char *path)
{
	struct stat status;

	if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
		folder_walk(path, split_file, splitter);
	else
		split_file(splitter, path);
}
