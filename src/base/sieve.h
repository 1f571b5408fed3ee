/* base/sieve.h: tells in one pass which of many patterns may match in a text, so that the others
 * need not be tried. Patterns are those of base/pattern.h, and each is added with a tag: some bits
 * that stand for it. A sieve may give a tag in vain, but never leaves one out. */
#ifndef MX_BASE_SIEVE_H
#define MX_BASE_SIEVE_H
#include "base/slice.h"

enum {
	SIEVE_LINES = 3,
	SIEVE_ROWS = 255,
	SIEVE_STARTS = 192,
	SIEVE_KEY = 4,
	SIEVE_PIECE = 64,
	SIEVE_HASH_BITS = 13
};

struct sieve_rows {
	struct sieve_row {
		char piece[SIEVE_PIECE]; /* the part of a pattern that is matched */
		unsigned tag;
		bool whole;      /* it is all of one that was added to match anywhere */
		uint8_t length;  /* of its first word */
		uint8_t literal; /* and of what stands before any directive, within a block */
		uint8_t next;    /* the number of another row with that hash, from 1; or 0 */
	} row[SIEVE_ROWS];
	size_t count;
};

/* A zeroed one is empty. It owns no memory, and is for tables in the source: adding more than
 * SIEVE_ROWS patterns, or SIEVE_STARTS for the start of a line, is a mistake. */
struct sieve {
	struct sieve_rows starts, words, fragments;
	uint64_t by_byte[SIEVE_KEY][256]
			[SIEVE_STARTS / 64]; /* the starts that allow a byte there */
	uint8_t by_hash[1 << SIEVE_HASH_BITS];
};

/* Adds a pattern that is matched at the start of a line, and may go on in the lines below. If it
 * starts with %w or %t, one of its words is sought anywhere, and gives `word_tag`.
 * That word must be among its first SIEVE_LINES, so that it stands within so many lines. */
void sieve_add(struct sieve *sieve, const char *pattern, unsigned tag, unsigned word_tag);

/* Adds one that may match anywhere within a line. It starts with a word, which counts only as it
 * is written. */
void sieve_add_anywhere(struct sieve *sieve, const char *pattern, unsigned tag);

/* The wanted tags of the patterns that may start a line, which is given without its indent. */
unsigned sieve_starts(const struct sieve *sieve, struct slice line, unsigned wanted);

/* Adds the wanted tags of the words in each line of a text to those that it has. The lines end at
 * the given offsets, and the last of these is the text's length. */
void sieve_lines(const struct sieve *sieve, struct slice text, const size_t *ends, unsigned *tags,
		 unsigned wanted);

#endif
