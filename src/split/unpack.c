#include "base/child.h"
#include "base/fd.h"
#include "split/stream.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* A pipe for each of the decompressor's standard descriptors. */
enum { PIPES = 3 };

enum { FEED_SIZE = 64 << 10, COMPLAINT_SIZE = 200, NOT_FOUND_STATUS = 127 };

static const struct {
	struct slice magic;
	const char *program;
} packings[] = {
	{ SLICE("\x1f\x8b"), "gzip" },
	{ SLICE("\x1f\x9d"), "gzip" },
	{ SLICE("BZh"), "bzip2" },
	{ SLICE("\3757zX"), "xz" },
	{ SLICE("\x28\xb5\x2f\xfd"), "zstd" },
	{ SLICE("\x50\x2a\x4d\x18"), "zstd" },
};

const char *unpack_program(struct slice start)
{
	for (size_t i = 0; i < COUNT(packings); i++)
		if (slice_starts(start, packings[i].magic))
			return packings[i].program;
	return NULL;
}

bool unpack_is_certain(struct slice start)
{
	if (slice_starts(start, S("BZh")))
		return slice_starts(slice_from(start, sizeof("BZh")), S("1AY&SY"));
	return unpack_program(start);
}

/* Gives 0 or errno. Nobody waits on the pipe of complaints, however many there are. */
static int open_pipes(int pipes[PIPES][2])
{
	for (int i = 0; i < PIPES; i++)
		if (!child_pipe(pipes[i]))
			return errno;
	for (int end = READ_END; end <= WRITE_END; end++)
		if (fcntl(pipes[STDERR_FILENO][end], F_SETFL, O_NONBLOCK) != 0)
			return errno;
	return 0;
}

/* Gives 0 or an error number. */
static int start_decompressor(struct unpacker *unpacker, int packed, int pipes[PIPES][2])
{
	char name[16], option[] = "-dc", *arguments[] = { name, option, NULL };
	posix_spawn_file_actions_t actions;
	pid_t pid = 0;
	int error = posix_spawn_file_actions_init(&actions);

	if (error)
		return error;
	snprintf(name, sizeof(name), "%s", unpacker->program);
	for (int fd = 0; fd < PIPES && !error; fd++)
		error = posix_spawn_file_actions_adddup2(
			&actions, fd == STDIN_FILENO ? packed : pipes[fd][WRITE_END], fd);
	if (!error)
		error = posix_spawnp(&pid, name, &actions, NULL, arguments, environ);
	posix_spawn_file_actions_destroy(&actions);
	unpacker->decompressor = error ? 0 : pid;
	return error;
}

/* The feeder's life. Its exit status is 0, or the error number of what failed. */
static _Noreturn void feed(const struct input *packed, int to)
{
	struct slice block = input_window(packed);
	char bytes[FEED_SIZE];

	while (block.n) {
		ssize_t n;

		if (!fd_write(to, block))
			_exit(errno == EPIPE ? 0 : errno);
		n = packed->ended ? 0 : fd_read(packed->fd, bytes, sizeof(bytes));
		if (n < 0)
			_exit(errno);
		block = (struct slice){ bytes, (size_t)n };
	}
	_exit(0);
}

/* The feeder holds no end that would keep another process waiting. Gives 0 or errno. */
static int start_feeder(struct unpacker *unpacker, const struct input *packed, int pipes[PIPES][2])
{
	pid_t pid = child_fork();

	if (pid < 0)
		return errno;
	if (pid == 0) {
		for (int i = 0; i < PIPES; i++) {
			close(pipes[i][READ_END]);
			if (i != STDIN_FILENO) {
				close(pipes[i][WRITE_END]);
				close(i);
			}
		}
		feed(packed, pipes[STDIN_FILENO][WRITE_END]);
	}
	unpacker->feeder = pid;
	return 0;
}

static void report_start(const struct unpacker *unpacker, int error)
{
	struct place place = { unpacker->plain.name, 0 };

	if (error == ENOENT)
		msg_loss(place, "it is compressed, and the program %s is missing; install it",
			 unpacker->program);
	else
		msg_loss(place, "cannot run %s to unpack it: %s", unpacker->program,
			 strerror(error));
}

/* Waits for the children at the end of the stream, and says whether it was whole. Bytes behind a
 * whole stream are a warning to gzip, and to bzip2 not even that. */
static bool finish(struct unpacker *unpacker)
{
	struct place place = { unpacker->plain.name, 0 };
	int status = child_wait(&unpacker->decompressor, false), fed;
	char bytes[COMPLAINT_SIZE];
	ssize_t n = read(unpacker->complaints, bytes, sizeof(bytes));
	int deaf = n < 0 && errno != EAGAIN ? errno : 0;
	struct slice said =
		slice_first_line(slice_trim((struct slice){ bytes, n > 0 ? (size_t)n : 0 }));
	bool trailing = WIFEXITED(status) && slice_has(said, S("trailing garbage"));

	fed = unpacker->feeder ? child_wait(&unpacker->feeder, status != 0 || trailing) : 0;
	if (WIFEXITED(fed) && WEXITSTATUS(fed))
		msg_loss(place, "cannot pass it to %s: %s", unpacker->program,
			 strerror(WEXITSTATUS(fed)));
	else if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND_STATUS)
		report_start(unpacker, ENOENT);
	else if (deaf)
		msg_loss(place, "cannot read what %s said of it: %s", unpacker->program,
			 strerror(deaf));
	else if (trailing)
		msg_loss(
			place,
			"other data follows its %s stream, and was left out; if files were joined, name them singly",
			unpacker->program);
	else if (status != 0 || fed != 0)
		msg_loss(
			place,
			"%s could not unpack all of it (%.*s); what came before was read; fetch it again",
			unpacker->program, SLICE_ARG(said.n ? said : S("it gave no reason")));
	return trailing || (status == 0 && fed == 0);
}

static size_t fill(struct input *in, char *to, size_t room)
{
	struct unpacker *unpacker = in->source;
	size_t n = unpacker->pipe.fill(&unpacker->pipe, to, room);

	if (!n)
		in->failed = unpacker->pipe.failed || !finish(unpacker);
	return n;
}

/* False unless it is a file, which the decompressor can then read by itself. */
static bool rewind_to_window(const struct input *packed)
{
	struct stat status;

	return fstat(packed->fd, &status) == 0 && S_ISREG(status.st_mode) &&
	       lseek(packed->fd, -(off_t)input_window(packed).n, SEEK_CUR) >= 0;
}

bool unpack_open(struct unpacker *unpacker, const char *program, struct input *packed)
{
	int pipes[PIPES][2] = { { -1, -1 }, { -1, -1 }, { -1, -1 } };
	int error = open_pipes(pipes), from = pipes[STDOUT_FILENO][READ_END];
	bool direct = rewind_to_window(packed);

	*unpacker = (struct unpacker){ .program = program,
				       .complaints = pipes[STDERR_FILENO][READ_END] };
	unpacker->plain = (struct input){ packed->name, from, fill, .source = unpacker };
	input_from_fd(&unpacker->pipe, packed->name, from);
	if (!error && !direct)
		error = start_feeder(unpacker, packed, pipes);
	if (!error)
		error = start_decompressor(
			unpacker, direct ? packed->fd : pipes[STDIN_FILENO][READ_END], pipes);
	child_close(&pipes[STDIN_FILENO][READ_END]);
	for (int i = 0; i < PIPES; i++)
		child_close(&pipes[i][WRITE_END]);
	if (error) {
		report_start(unpacker, error);
		unpack_close(unpacker);
		return false;
	}
	fd_widen_pipe(from);
	return true;
}

void unpack_close(struct unpacker *unpacker)
{
	child_wait(&unpacker->decompressor, true);
	child_wait(&unpacker->feeder, true);
	child_close(&unpacker->pipe.fd);
	child_close(&unpacker->complaints);
	input_close(&unpacker->plain);
}
