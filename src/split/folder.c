#include "base/buf.h"
#include "base/mem.h"
#include "base/msg.h"
#include "split/stream.h"
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

struct listing {
	struct slice *names;
	size_t count, room;
	struct arena arena;
};

struct walker {
	folder_visitor *visit;
	void *context;
};

static int by_name(const void *a, const void *b)
{
	return slice_natural_cmp(*(const struct slice *)a, *(const struct slice *)b);
}

static void add_name(struct listing *listing, struct slice name)
{
	if (slice_eq(name, S(".")) || slice_eq(name, S("..")))
		return;
	listing->names = mem_grow(listing->names, &listing->room, listing->count + 1, sizeof(name));
	listing->names[listing->count++] = arena_copy(&listing->arena, name);
}

static bool list_folder(struct listing *listing, const char *path)
{
	DIR *folder = opendir(path);
	bool failed;

	while (folder) {
		const struct dirent *entry;

		errno = 0;
		entry = readdir(folder);
		if (!entry)
			break;
		add_name(listing, slice_of(entry->d_name));
	}
	failed = errno != 0;
	if (failed)
		msg_loss((struct place){ path, 0 }, "cannot read the folder: %s", strerror(errno));
	if (folder)
		closedir(folder);
	mem_sort(listing->names, listing->count, sizeof(*listing->names), by_name);
	return !failed;
}

static const char *entry_path(struct buf *buf, const char *folder, struct slice name)
{
	buf->n = 0;
	buf_add(buf, slice_of(folder));
	if (slice_last(buf_slice(buf)) != '/')
		buf_add_byte(buf, '/');
	buf_add(buf, name);
	return buf_string(buf);
}

static bool has_folder(struct buf *buf, const char *path, struct slice name)
{
	struct stat status;

	return stat(entry_path(buf, path, name), &status) == 0 && S_ISDIR(status.st_mode);
}

/* A copy may have lost new or tmp for being empty. */
static bool is_maildir(struct buf *buf, const char *path)
{
	return has_folder(buf, path, S("cur")) &&
	       (has_folder(buf, path, S("new")) || has_folder(buf, path, S("tmp")));
}

/* The role of an entry, or of the files in it. */
static enum folder_role role_of(struct slice name, bool in_maildir, enum folder_role above)
{
	if (!in_maildir)
		return name.p[0] == '.' ? FOLDER_SKIPPED : above;
	if (slice_eq(name, S("cur")) || slice_eq(name, S("new")))
		return FOLDER_IN_MAILDIR;
	return slice_eq(name, S("tmp")) ? FOLDER_SKIPPED : FOLDER_BESIDE_MAILDIR;
}

static void walk(const struct walker *walker, const char *path, enum folder_role above);

static void visit_entry(const struct walker *walker, const char *path, bool dotted,
			enum folder_role role)
{
	struct stat entry, target;
	struct place place = { path, 0 };

	if (role == FOLDER_SKIPPED) {
		walker->visit(walker->context, path, role);
		return;
	}
	if (lstat(path, &entry) != 0 || stat(path, &target) != 0) {
		msg_loss(place, "cannot open: %s", strerror(errno));
		role = FOLDER_UNREADABLE;
	} else if (S_ISDIR(entry.st_mode)) {
		walk(walker, path, role);
		return;
	} else if (dotted || S_ISDIR(target.st_mode)) {
		role = FOLDER_SKIPPED;
	} else if (!S_ISREG(target.st_mode)) {
		msg_loss(place,
			 "it is no file, and was not read; name it as an operand to read it");
		role = FOLDER_UNREADABLE;
	}
	walker->visit(walker->context, path, role);
}

static void walk(const struct walker *walker, const char *path, enum folder_role above)
{
	struct listing listing = { 0 };
	struct buf entry = { 0 };
	bool maildir = is_maildir(&entry, path);

	if (!list_folder(&listing, path))
		walker->visit(walker->context, path, FOLDER_UNREADABLE);
	for (size_t i = 0; i < listing.count; i++) {
		struct slice name = listing.names[i];

		visit_entry(walker, entry_path(&entry, path, name), name.p[0] == '.',
			    role_of(name, maildir, above));
	}
	buf_free(&entry);
	free(listing.names);
	arena_free(&listing.arena);
}

void folder_walk(const char *path, folder_visitor *visit, void *context)
{
	walk(&(struct walker){ visit, context }, path, FOLDER_FILE);
}
