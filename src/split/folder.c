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

static void list_folder(struct listing *listing, const char *path)
{
	DIR *folder = opendir(path);

	while (folder) {
		const struct dirent *entry;

		errno = 0;
		entry = readdir(folder);
		if (!entry)
			break;
		add_name(listing, slice_of(entry->d_name));
	}
	if (errno)
		msg_loss((struct place){ path, 0 }, "cannot read the folder: %s", strerror(errno));
	if (folder)
		closedir(folder);
	mem_sort(listing->names, listing->count, sizeof(*listing->names), by_name);
}

static bool holds_mail(struct slice name)
{
	return slice_eq(name, S("cur")) || slice_eq(name, S("new"));
}

/* A copy may have lost one of cur, new and tmp for being empty. */
static bool is_maildir(const struct listing *listing)
{
	int found = 0;

	for (size_t i = 0; i < listing->count; i++)
		found += holds_mail(listing->names[i]) || slice_eq(listing->names[i], S("tmp"));
	return found >= 2;
}

static void visit_entry(const char *path, bool only_folder, folder_visitor *visit, void *context)
{
	struct stat entry, target;
	struct place place = { path, 0 };

	if (lstat(path, &entry) != 0 || stat(path, &target) != 0)
		msg_loss(place, "cannot open: %s", strerror(errno));
	else if (S_ISDIR(entry.st_mode))
		folder_walk(path, visit, context);
	else if (only_folder || S_ISDIR(target.st_mode))
		return;
	else if (S_ISREG(target.st_mode))
		visit(context, path);
	else
		msg_loss(place,
			 "it is no file, and was not read; name it as an operand to read it");
}

void folder_walk(const char *path, folder_visitor *visit, void *context)
{
	struct listing listing = { 0 };
	struct buf entry = { 0 };
	bool maildir;

	list_folder(&listing, path);
	maildir = is_maildir(&listing);
	for (size_t i = 0; i < listing.count; i++) {
		struct slice name = listing.names[i];
		bool dotted = name.p[0] == '.';

		if (maildir ? !dotted && !holds_mail(name) : dotted)
			continue;
		entry.n = 0;
		buf_add(&entry, slice_of(path));
		if (slice_last(buf_slice(&entry)) != '/')
			buf_add_byte(&entry, '/');
		buf_add(&entry, name);
		visit_entry(buf_string(&entry), dotted, visit, context);
	}
	buf_free(&entry);
	free(listing.names);
	arena_free(&listing.arena);
}
