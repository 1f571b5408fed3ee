#include "report/folder.h"
#include "base/fd.h"
#include "base/hash.h"
#include "base/msg.h"
#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PART = 120, LONGEST_STEM = 80, HASH_DIGITS = 12, BLOCK_SIZE = 64 << 10 };

/* The last file, while it is written. */
#define UNFINISHED "unfinished.tmp"

struct part {
	char name[LONGEST_PART + 1];
};

static _Noreturn void fail(const struct folder *f, const char *deed, struct slice name)
{
	msg_die("%s%s%.*s: cannot %s: %s", f->path, name.n ? "/" : "", SLICE_ARG(name), deed,
		strerror(errno));
}

static struct part list_name(const struct folder *f)
{
	struct part part;

	snprintf(part.name, sizeof(part.name), ".%s", f->program);
	return part;
}

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '.' || c == '_' || c == '-';
}

static bool is_name(struct slice name)
{
	bool fit = slice_last(name) != '/';

	do {
		struct slice part = slice_take(&name, '/');

		fit &= part.n && part.n <= LONGEST_PART && part.p[0] != '.' &&
		       slice_run(part, is_name_byte) == part.n;
	} while (name.n);
	return fit;
}

void folder_open(struct folder *f, const char *path, const char *program, const char *last)
{
	DIR *dir = opendir(path);
	bool empty = true, own = false;

	*f = (struct folder){ path, program, last, -1, -1, false };
	if (!dir) {
		if (errno != ENOENT)
			fail(f, "write into it", S(""));
		return;
	}
	errno = 0;
	for (const struct dirent *entry; (entry = readdir(dir)) != NULL;) {
		struct slice name = slice_of(entry->d_name);

		empty &= slice_eq(name, S(".")) || slice_eq(name, S(".."));
		f->finished |= slice_eq(name, slice_of(last));
		own |= slice_eat(&name, S(".")) && slice_eq(name, slice_of(program));
	}
	if (errno)
		fail(f, "read", S(""));
	closedir(dir);
	if (!empty && !own)
		msg_die("%s: the folder holds files that %s did not write; name a new or an empty one",
			path, program);
}

/* Opens the folder that a name lies in, and gives the name's last part. -1 if that fails. */
static int open_parent(const struct folder *f, struct slice name, bool make, struct part *last)
{
	int fd = f->fd;

	for (;;) {
		struct slice part = slice_take(&name, '/');
		int inner, cause;

		memcpy(last->name, part.p, part.n);
		last->name[part.n] = '\0';
		if (!name.n || fd < 0)
			return fd;
		inner = make && mkdirat(fd, last->name, 0777) != 0 && errno != EEXIST
				? -1
				: openat(fd, last->name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
		cause = errno;
		if (fd != f->fd)
			close(fd);
		errno = cause;
		fd = inner;
	}
}

static void close_parent(const struct folder *f, int fd)
{
	if (fd >= 0 && fd != f->fd)
		close(fd);
}

/* Removes a file, and then the folders above it that it leaves empty. */
static void remove_file(const struct folder *f, struct slice name)
{
	for (int flag = 0;; flag = AT_REMOVEDIR) {
		struct part last;
		int parent = open_parent(f, name, false, &last);
		bool removed = parent >= 0 && unlinkat(parent, last.name, flag) == 0;
		size_t above = slice_rfind(name, S("/"));

		if (!removed && !flag && errno != ENOENT)
			fail(f, "remove", name);
		close_parent(f, parent);
		if (!removed || above == name.n)
			return;
		name.n = above;
	}
}

static void remove_listed(const struct folder *f, struct slice list_file)
{
	struct buf list = { 0 };
	ssize_t got;

	while ((got = fd_read(f->list_fd, buf_reserve(&list, BLOCK_SIZE), BLOCK_SIZE)) > 0)
		list.n += (size_t)got;
	if (got < 0)
		fail(f, "read", list_file);
	remove_file(f, slice_of(f->last));
	/* A name without its line end may be a torn one, and no file was made for it. */
	for (struct slice rest = buf_slice(&list); slice_find_byte(rest, '\n') < rest.n;) {
		struct slice name = slice_take_line(&rest);

		slice_chop(&name, S("\r"));
		if (is_name(name))
			remove_file(f, name);
	}
	buf_free(&list);
	if (ftruncate(f->list_fd, 0) != 0)
		fail(f, "write", list_file);
}

static void begin(struct folder *f)
{
	struct part list = list_name(f);

	if (mkdir(f->path, 0777) != 0 && errno != EEXIST)
		fail(f, "make the folder", S(""));
	f->fd = open(f->path, O_RDONLY | O_DIRECTORY);
	if (f->fd < 0)
		fail(f, "write into it", S(""));
	f->list_fd = openat(f->fd, list.name, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW, 0666);
	if (f->list_fd < 0)
		fail(f, "write", slice_of(list.name));
	remove_listed(f, slice_of(list.name));
}

/* A file is listed before it is made, so that a run that is killed leaves no stranger. */
struct folder_file folder_create(struct folder *f, struct slice name)
{
	struct buf line = { 0 };
	struct stat status;
	struct part last;
	int parent, fd;

	assert(is_name(name));
	if (f->fd < 0)
		begin(f);
	parent = open_parent(f, name, true, &last);
	if (parent < 0)
		fail(f, "write", name);
	if (fstatat(parent, last.name, &status, AT_SYMLINK_NOFOLLOW) == 0)
		msg_die("%s/%.*s: a file that %s did not write is in the way; move it", f->path,
			SLICE_ARG(name), f->program);
	buf_add(&line, name);
	buf_add_byte(&line, '\n');
	if (!fd_write(f->list_fd, buf_slice(&line)))
		fail(f, "write", slice_of(list_name(f).name));
	buf_free(&line);
	fd = openat(parent, last.name, O_WRONLY | O_CREAT | O_EXCL, 0666);
	if (fd < 0)
		fail(f, "write", name);
	close_parent(f, parent);
	return (struct folder_file){ name, fd };
}

void folder_add(const struct folder *f, const struct folder_file *file, struct slice content)
{
	if (!fd_write(file->fd, content))
		fail(f, "write", file->name);
}

void folder_close(const struct folder *f, const struct folder_file *file)
{
	if (close(file->fd) != 0)
		fail(f, "write", file->name);
}

void folder_write(struct folder *f, struct slice name, struct slice content)
{
	struct folder_file file = folder_create(f, name);

	folder_add(f, &file, content);
	folder_close(f, &file);
}

void folder_finish(struct folder *f, struct slice content)
{
	folder_write(f, S(UNFINISHED), content);
	if (close(f->list_fd) != 0 || renameat(f->fd, UNFINISHED, f->fd, f->last) != 0)
		fail(f, "write", slice_of(f->last));
	close(f->fd);
}

static bool is_capital_or_digit(char c)
{
	return is_upper(c) || is_digit(c);
}

void folder_add_name(struct buf *name, struct slice key)
{
	struct slice number = slice_from(key, slice_run(key, is_capital_or_digit));
	uint64_t hash = hash_fixed(key);
	size_t start = name->n;

	if (key.n <= LONGEST_STEM && number.n < key.n && slice_eat(&number, S("-")) && number.n &&
	    slice_run(number, is_digit) == number.n) {
		buf_add(name, key);
		return;
	}
	for (size_t i = 0; i < key.n && name->n - start < LONGEST_STEM; i++) {
		if (is_alnum(key.p[i]))
			buf_add_byte(name, key.p[i]);
		else if (name->n > start && is_alnum(name->p[name->n - 1]))
			buf_add_byte(name, key.p[i] == '.' ? '.' : '-');
	}
	if (name->n == start || name->p[name->n - 1] != '-')
		buf_add_byte(name, name->n == start ? '_' : '-');
	for (int i = 0; i < HASH_DIGITS; i++, hash <<= 4)
		buf_add_byte(name, "0123456789abcdef"[hash >> 60]);
}
