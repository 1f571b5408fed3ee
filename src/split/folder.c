#include "base/buf.h"
#include "base/mem.h"
#include "base/msg.h"
#include "split/stream.h"
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

/* So many files of a folder are opened to see whether it is a tree: those named as pages, and
 * others. */
enum { PAGES_PROBED = 64, OTHERS_PROBED = 2 };

struct listing {
	struct slice *names;
	size_t count, room;
	struct arena arena;
};

struct walker {
	folder_visitor *visit;
	void *context;
	enum tree tree; /* of the folder being walked */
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

/* Gives 0 or errno. */
static int list_folder(struct listing *listing, const char *path)
{
	DIR *folder = opendir(path);
	int error;

	while (folder) {
		const struct dirent *entry;

		errno = 0;
		entry = readdir(folder);
		if (!entry)
			break;
		add_name(listing, slice_of(entry->d_name));
	}
	error = errno;
	if (folder)
		closedir(folder);
	mem_sort(listing->names, listing->count, sizeof(*listing->names), by_name);
	return error;
}

static void free_listing(struct listing *listing)
{
	free(listing->names);
	arena_free(&listing->arena);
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

static bool holds_page(struct buf *buf, const char *path, const struct listing *listing)
{
	size_t pages = 0, others = 0;

	for (size_t i = 0; i < listing->count; i++)
		if ((tree_may_be_page(listing->names[i]) ? pages++ < PAGES_PROBED
							 : others++ < OTHERS_PROBED) &&
		    tree_is_page(entry_path(buf, path, listing->names[i])))
			return true;
	return false;
}

static bool holds_tree(const char *path)
{
	struct listing listing = { 0 };
	struct buf entry = { 0 };
	struct stat status;
	int error = is_maildir(&entry, path) ? 0 : list_folder(&listing, path);
	bool found = holds_page(&entry, path, &listing);

	/* The walk itself tells of a folder that is closed to the user. */
	if (error && error != EACCES)
		msg_loss((struct place){ path, 0 }, "cannot look for pages in it: %s",
			 strerror(error));
	for (size_t i = 0; i < listing.count && !found; i++)
		found = listing.names[i].p[0] != '.' &&
			lstat(entry_path(&entry, path, listing.names[i]), &status) == 0 &&
			S_ISDIR(status.st_mode) && holds_tree(buf_string(&entry));
	buf_free(&entry);
	free_listing(&listing);
	return found;
}

/* The role of an entry, or of the files in it. */
static enum folder_role role_of(struct slice name, bool in_maildir, enum folder_role above,
				enum tree tree)
{
	if (!in_maildir && tree && name.p[0] != '.' && tree_is_accessory(name, tree))
		return FOLDER_ACCESSORY;
	if (!in_maildir)
		return name.p[0] == '.' ? FOLDER_SKIPPED : above;
	if (slice_eq(name, S("cur")) || slice_eq(name, S("new")))
		return FOLDER_IN_MAILDIR;
	return slice_eq(name, S("tmp")) ? FOLDER_SKIPPED : FOLDER_BESIDE_MAILDIR;
}

static void walk(const struct walker *outer, const char *path, enum folder_role above);

static void visit_entry(const struct walker *walker, const char *path, bool dotted,
			enum folder_role role)
{
	struct stat entry, target;
	struct place place = { path, 0 };

	if (role == FOLDER_SKIPPED) {
		walker->visit(walker->context, path, role, walker->tree);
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
	} else if (role == FOLDER_ACCESSORY && tree_is_page(path)) {
		role = FOLDER_FILE;
	}
	walker->visit(walker->context, path, role, walker->tree);
}

static void walk(const struct walker *outer, const char *path, enum folder_role above)
{
	struct walker walker = *outer;
	struct listing listing = { 0 };
	struct buf entry = { 0 };
	bool maildir = is_maildir(&entry, path);
	int error = list_folder(&listing, path);

	if (error) {
		msg_loss((struct place){ path, 0 }, "cannot read the folder: %s", strerror(error));
		walker.visit(walker.context, path, FOLDER_UNREADABLE, walker.tree);
	}
	if (maildir) {
		walker.tree = TREE_OUTSIDE;
	} else if ((walker.tree == TREE_NEAR || above == FOLDER_ACCESSORY) &&
		   holds_page(&entry, path, &listing)) {
		walker.tree = TREE_INSIDE;
		above = FOLDER_FILE;
	}
	for (size_t i = 0; i < listing.count; i++) {
		struct slice name = listing.names[i];

		visit_entry(&walker, entry_path(&entry, path, name), name.p[0] == '.',
			    role_of(name, maildir, above, walker.tree));
	}
	buf_free(&entry);
	free_listing(&listing);
}

void folder_walk(const char *path, folder_visitor *visit, void *context)
{
	walk(&(struct walker){ visit, context, holds_tree(path) ? TREE_NEAR : TREE_OUTSIDE }, path,
	     FOLDER_FILE);
}
