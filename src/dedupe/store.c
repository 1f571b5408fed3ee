#include "dedupe/store.h"
#include "base/fd.h"
#include "event/events.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void load(struct record_reader *reader, struct seen *seen)
{
	struct arena scratch = { 0 };

	reader->forgive_last = true;
	for (struct record rec; record_next(reader, &rec); arena_reset(&scratch))
		for (struct event *ev = events_of(&rec, &scratch); ev; ev = ev->next)
			seen_add_stored(seen, ev);
	arena_free(&scratch);
	record_reader_free(reader);
}

void store_load_seen(const char *name, struct seen *seen)
{
	struct input in;

	if (!input_open(&in, name))
		return;
	if (records_content(&in) == CONTENT_DUMP)
		msg_die_at((struct place){ name, 0 }, RAW_DUMP_MESSAGE);
	load(&(struct record_reader){ .in = &in }, seen);
	input_close(&in);
}

static _Noreturn void refuse(const struct store *store, const char *cause)
{
	msg_die("%s: %s; it was left untouched, so name another file for --store", store->name,
		cause);
}

static _Noreturn void fail(const struct store *store, const char *deed)
{
	msg_die("%s: cannot %s the store: %s", store->name, deed, strerror(errno));
}

static void check_file(const struct store *store, const struct cli *cli)
{
	struct stat own;

	if (fstat(store->fd, &own) != 0)
		fail(store, "examine");
	if (!S_ISREG(own.st_mode))
		refuse(store, "this is no regular file");
	if (fd_is_file(STDOUT_FILENO, store->name))
		refuse(store, "this is also the output");
	for (size_t i = 0; i < cli->operand_count; i++)
		if (fd_is_file(store->fd, cli->operands[i]))
			refuse(store, "this is also the input");
}

/* A first run that was killed may have left just the first bytes of a record. */
static bool holds_records(struct input *in)
{
	enum content content = records_content(in);

	return content == CONTENT_NONE || content == CONTENT_RECORDS ||
	       record_is_torn(input_window(in));
}

void store_open(struct store *store, const struct cli *cli, struct seen *seen)
{
	struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
	struct input in;
	struct record_reader reader = { .in = &in };
	size_t cursor = 0;
	const char *name = cli_next_value(cli, "store", &cursor);

	*store = (struct store){ .name = name };
	if (cli_next_value(cli, "store", &cursor))
		msg_die("there can be only one --store; name further files with --seen");
	if (strcmp(name, "-") == 0)
		msg_die("--store needs a file's name, not '-'");
	store->fd = open(name, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
	if (store->fd < 0)
		fail(store, "open");
	check_file(store, cli);
	while (fcntl(store->fd, F_SETLKW, &lock) != 0)
		if (errno != EINTR)
			fail(store, "lock");
	input_from_fd(&in, name, store->fd);
	if (!holds_records(&in))
		refuse(store, "this is no record file");
	load(&reader, seen);
	input_close_required(&in);
	if (reader.strangers)
		refuse(store, "this holds more than records of this version");
	store->torn = reader.forgiven;
}

void store_add(struct store *store, struct slice line)
{
	spool_line(&store->fresh, line);
}

static bool has_byte_before(const struct store *store, off_t offset, char c)
{
	char found = '\0';

	if (offset > 0 && pread(store->fd, &found, 1, offset - 1) != 1)
		fail(store, "read");
	return found == c;
}

/* Cuts a torn last line off, and gives the size that is left. */
static off_t mend_end(const struct store *store)
{
	off_t size = lseek(store->fd, 0, SEEK_END);

	if (size < 0)
		fail(store, "read");
	if (!store->torn)
		return size;
	size -= has_byte_before(store, size, '\n');
	size -= has_byte_before(store, size, '\r');
	size -= (off_t)store->torn;
	if (ftruncate(store->fd, size) != 0 || lseek(store->fd, size, SEEK_SET) < 0)
		fail(store, "mend");
	return size;
}

/* A new file is safe only once its folder is synced too. Not every folder can be. */
static bool sync_folder(const char *file)
{
	const char *slash = strrchr(file, '/');
	struct buf folder = { 0 };
	bool synced;
	int fd;

	buf_add(&folder, slash ? (struct slice){ file, (size_t)(slash - file) + 1 } : S("."));
	fd = open(buf_string(&folder), O_RDONLY | O_CLOEXEC);
	buf_free(&folder);
	if (fd < 0)
		return true;
	synced = fsync(fd) == 0 || errno == EINVAL;
	return close(fd) == 0 && synced;
}

static bool append(const struct store *store, struct input *fresh, off_t size)
{
	if (size > 0 && !has_byte_before(store, size, '\n') && !fd_write(store->fd, S("\n")))
		return false;
	for (struct slice block; (block = input_peek(fresh, 1)).n; input_skip(fresh, block.n))
		if (!fd_write(store->fd, block))
			return false;
	return !fresh->failed && fsync(store->fd) == 0 && (size > 0 || sync_folder(store->name));
}

void store_commit(struct store *store)
{
	struct input fresh;
	off_t size;

	spool_read(&store->fresh, &fresh);
	size = mend_end(store);
	if (!append(store, &fresh, size)) {
		int cause = errno;
		bool undone = ftruncate(store->fd, size) == 0;

		msg_die("%s: cannot write the store: %s; %s", store->name, strerror(cause),
			undone ? "nothing was added" : "the next run will mend it");
	}
	input_close_required(&fresh);
	if (close(store->fd) != 0)
		fail(store, "close");
}
