/* random.h: seeded chance, the same on every system. C leaves the order of arguments and
 * operands open, so no expression may draw twice. */
#ifndef MX_BENCH_RANDOM_H
#define MX_BENCH_RANDOM_H
#include "base/slice.h"

/* Any state is a good seed. */
struct random {
	uint64_t state;
};

/* SplitMix64. */
static inline uint64_t random_next(struct random *random)
{
	uint64_t z = random->state += 0x9e3779b97f4a7c15u;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
	z = (z ^ z >> 27) * 0x94d049bb133111ebu;
	return z ^ z >> 31;
}

static inline unsigned random_below(struct random *random, size_t limit)
{
	return (unsigned)(random_next(random) % limit);
}

/* Both ends are possible. */
static inline unsigned random_between(struct random *random, unsigned low, unsigned high)
{
	return low + random_below(random, high - low + 1);
}

static inline bool random_percent(struct random *random, unsigned percent)
{
	return random_below(random, 100) < percent;
}

#define PICK(random, array) ((array)[random_below(random, COUNT(array))])

#endif
