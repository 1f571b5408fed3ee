/* dedupe/store.h: record files that remember what earlier runs passed on. */
#ifndef MX_DEDUPE_STORE_H
#define MX_DEDUPE_STORE_H
#include "base/spool.h"
#include "dedupe/seen.h"

struct store {
	const char *name;
	int fd;
	size_t torn; /* the length of a torn last line, without its line end */
	struct spool fresh;
};

/* Adds the records of a file. A torn last line is passed over in silence. */
void store_load_seen(const char *name, struct seen *seen);

/* Opens or creates the file of --store, waits for its lock, and adds its records. It is exit 2,
 * with the file untouched, if it holds anything else, or is standard output or one of the input
 * files. The lock ends when any descriptor of the file is closed, so load other files first. */
void store_open(struct store *store, const struct cli *cli, struct seen *seen);

/* Holds a record back for store_commit. */
void store_add(struct store *store, struct slice line);

/* Mends a torn end, appends the new records, syncs and closes. On failure it takes them out again
 * and exits 2. If it is killed, the next commit mends the end. */
void store_commit(struct store *store);

#endif
