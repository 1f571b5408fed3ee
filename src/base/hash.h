/* base/hash.h: a fast 64-bit hash, the same in every run. It is not cryptographic. */
#ifndef MX_BASE_HASH_H
#define MX_BASE_HASH_H
#include "base/slice.h"

/* Each adds something to a hash; start with 0. The order and the division into pieces count. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_text(uint64_t hash, struct slice text);

#endif
