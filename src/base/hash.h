/* base/hash.h: 64-bit hashes. */
#ifndef MX_BASE_HASH_H
#define MX_BASE_HASH_H
#include "base/slice.h"

/* Chooses this run's key, so that no input can be made to collide. Call it before any hashing. */
void hash_seed(void);

/* Each adds something to a hash; start with 0. The order and the division into pieces count.
 * The result differs from run to run: it may tell equal from unequal, and must decide no order. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_text(uint64_t hash, struct slice text);

/* The same in every run and release, on any machine, so it may decide an output. Collisions are
 * easy to make: it is not for tables. */
uint64_t hash_fixed(struct slice text);

#endif
