/* report/folder.h: a folder of files that a program writes, and writes anew on a later run.
 *
 * The file .PROGRAM in it lists the files that are the program's. A later run removes those, and
 * leaves all else alone: a clone of the code, .git, CNAME. No file of another's is replaced, and no
 * symbolic link within the folder is followed. One file, without which the folder is of no use, is
 * the first to go and the last to come, so a run that fails leaves none that looks finished.
 * Any failure is exit 2 with a message. */
#ifndef MX_REPORT_FOLDER_H
#define MX_REPORT_FOLDER_H
#include "base/buf.h"

/* Only `path` and `finished` are for the caller to read. */
struct folder {
	const char *path, *program, *last;
	int fd, list_fd;
	bool finished; /* by an earlier run */
};

/* Only checks that the folder is new, empty or the program's own, so call it before the input is
 * read. `last` names the file that folder_finish writes. The strings must last. */
void folder_open(struct folder *folder, const char *path, const char *program, const char *last);

/* Writes a file whole. Its name is like "style.css" or "issues/KELP-7.html": parts of ASCII
 * letters, digits and "._-" that start with no dot. Each name is given once. The first call makes
 * the folder, or clears it of the earlier run. */
void folder_write(struct folder *folder, struct slice name, struct slice content);

/* The same in pieces, for a file that is too large for memory. The name must last. */
struct folder_file {
	struct slice name;
	int fd;
};

struct folder_file folder_create(struct folder *folder, struct slice name);
void folder_add(const struct folder *folder, const struct folder_file *file, struct slice content);
void folder_close(const struct folder *folder, const struct folder_file *file);

/* Writes the last file, which appears whole or not at all, and closes the folder. */
void folder_finish(struct folder *folder, struct slice content);

/* Adds a name for any key that is fit for such a part, and for a link without escapes: KELP-7 as it
 * is, and else its letters and digits and a hash, as in bugs.example.org-41-0f3a5c7e91b2. Different
 * keys get different names, also where the file system ignores letter case. */
void folder_add_name(struct buf *name, struct slice key);

#endif
