/* query/shard.h: one of N parts of all events, such that no issue and no set of copies is split.
 * An event's part is the same in every run and on every machine. */
#ifndef MX_QUERY_SHARD_H
#define MX_QUERY_SHARD_H
#include "event/event.h"

struct shard {
	uint64_t number, count; /* 1 <= number <= count */
};

/* Reads "I/N". NULL gives the one part that has everything; any other text is exit 2. */
struct shard shard_read(const char *text);

/* Goes by the key as aliases make it, or without a key by the subject. */
bool shard_has(struct shard shard, struct event *ev);

#endif
