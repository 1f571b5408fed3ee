/* split/folder.h: the files of a folder or a Maildir. */
#ifndef MX_SPLIT_FOLDER_H
#define MX_SPLIT_FOLDER_H

typedef void folder_visitor(void *context, const char *path);

/* Visits every file below the folder, in natural order. Dot files and links to folders are
 * passed over; of a Maildir only cur, new and its dot folders are read. What cannot be read,
 * or is no file, is reported and makes the exit status 1. */
void folder_walk(const char *path, folder_visitor *visit, void *context);

#endif
