#include "base/hash.h"
#include <time.h>
#include <unistd.h>

#define ROTATE(x, n) ((x) << (n) | (x) >> (64 - (n)))

enum { STRETCH = 16 }; /* words */

static uint64_t key[2], stretch_key[STRETCH];

/* Whoever wrote the input knew neither the nanosecond nor where the system puts the stack. */
void hash_seed(void)
{
	struct timespec now = { 0 };

	clock_gettime(CLOCK_REALTIME, &now);
	key[0] = (uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec;
	key[1] = (uint64_t)(uintptr_t)&now ^ (uint64_t)getpid() << 44;
	for (size_t i = 0; i < STRETCH; i++)
		stretch_key[i] = hash_number(0, i);
}

/* Eight bytes, the first one lowest, on any machine. Compilers make this one load. */
static inline uint64_t word_at(const char *text)
{
	const unsigned char *p = (const unsigned char *)text;

	return (uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 |
	       (uint64_t)p[4] << 32 | (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 |
	       (uint64_t)p[7] << 56;
}

/* The bytes behind the last whole word. */
static uint64_t tail_of(struct slice text)
{
	uint64_t tail = 0;

	for (size_t i = text.n - text.n % 8; i < text.n; i++)
		tail = tail << 8 | (unsigned char)text.p[i];
	return tail;
}

/* The keyed hash has the rounds of SipHash-1-3. A mere seed in a multiplying hash would not do,
 * since that has collisions which hold for every seed. */
static inline void sip_round(uint64_t v[4], uint64_t word)
{
	v[3] ^= word;
	v[0] += v[1];
	v[2] += v[3];
	v[1] = ROTATE(v[1], 13) ^ v[0];
	v[3] = ROTATE(v[3], 16) ^ v[2];
	v[0] = ROTATE(v[0], 32) + v[3];
	v[2] += v[1];
	v[1] = ROTATE(v[1], 17) ^ v[2];
	v[3] = ROTATE(v[3], 21) ^ v[0];
	v[2] = ROTATE(v[2], 32);
	v[0] ^= word;
}

/* Takes in the whole stretches of a long text, each shrunk to two words by the NH of UMAC: two
 * that differ give the same under one key in 2^64. Gives the number of bytes taken. */
static inline size_t take_stretches(uint64_t v[4], struct slice text)
{
	size_t done = 0;

#ifdef __SIZEOF_INT128__
	__extension__ typedef unsigned __int128 wide;

	for (; text.n - done >= sizeof(stretch_key); done += sizeof(stretch_key)) {
		const char *p = text.p + done;
		wide sum = 0;

#pragma GCC unroll 8
		for (size_t i = 0; i < STRETCH; i += 2)
			sum += (wide)(word_at(p + 8 * i) + stretch_key[i]) *
			       (word_at(p + 8 * i + 8) + stretch_key[i + 1]);
		sip_round(v, (uint64_t)sum);
		sip_round(v, (uint64_t)(sum >> 64));
	}
#else
	(void)v, (void)text;
#endif
	return done;
}

uint64_t hash_text(uint64_t hash, struct slice text)
{
	uint64_t v[4] = { key[0] ^ 0x736f6d6570736575u, key[1] ^ 0x646f72616e646f6du,
			  key[0] ^ 0x6c7967656e657261u, key[1] ^ 0x7465646279746573u };

	sip_round(v, hash);
	for (size_t i = take_stretches(v, text); i + 8 <= text.n; i += 8)
		sip_round(v, word_at(text.p + i));
	sip_round(v, (uint64_t)text.n << 56 | tail_of(text));
	v[2] ^= 0xff;
	sip_round(v, 0);
	sip_round(v, 0);
	sip_round(v, 0);
	return v[0] ^ v[1] ^ v[2] ^ v[3];
}

uint64_t hash_number(uint64_t hash, uint64_t number)
{
	return hash_text(hash, (struct slice){ (const char *)&number, sizeof(number) });
}

static uint64_t mix(uint64_t hash, uint64_t number)
{
	hash = (hash ^ hash >> 31) * 0xd6e8feb86659fd93u + number + 0x9e3779b97f4a7c15u;
	hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93u;
	hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u;
	return hash ^ hash >> 32;
}

static inline uint64_t stir(uint64_t hash, uint64_t word)
{
	word *= 0x9fb21c651e98df25u;
	return (hash ^ hash >> 29 ^ word ^ word >> 32) * 0xd6e8feb86659fd93u;
}

uint64_t hash_fixed(struct slice text)
{
	uint64_t hash = mix(0, text.n);
	size_t i = 0;

	/* Sums do not wait for each other, and the second depends on the order of the words. */
	for (; i + 2 * sizeof(stretch_key) <= text.n; i += sizeof(stretch_key)) {
		uint64_t sum = 0, sums = 0;

#pragma GCC unroll 16
		for (size_t k = 0; k < STRETCH; k++)
			sums += sum += word_at(text.p + i + 8 * k);
		hash = stir(stir(hash, sum), sums);
	}
	for (; i + 8 <= text.n; i += 8)
		hash = stir(hash, word_at(text.p + i));
	return mix(hash, tail_of(text));
}
