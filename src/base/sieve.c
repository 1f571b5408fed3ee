/* A start is looked up by its first bytes, and a word by a hash of its last ones, which are found
 * from the white space behind them. A pattern that has no such word gives a fragment, which needs a
 * scan of its own. What is found in any of these ways is then matched. */
#include "base/sieve.h"
#include "base/pattern.h"
#include "base/scan.h"
#include "base/scan_text.h"
#include <assert.h>

enum { LITERAL_SIZE = 16 }; /* a block */

/* The length of the part of a pattern that a line must match for as far as the line goes. */
static size_t piece_length(const char *pattern)
{
	size_t n = 0;

	while (n + 2 < SIEVE_PIECE && pattern[n] &&
	       (pattern[n] != '%' || (pattern[n + 1] != 'w' && pattern[n + 1] != 't')))
		n += pattern[n] == '%' ? 2 : 1;
	return n;
}

static size_t word_length(const char *pattern)
{
	return strcspn(pattern, " %");
}

static struct sieve_row *add_row(struct sieve_rows *rows, const char *pattern, bool whole,
				 unsigned tag)
{
	struct sieve_row *row = &rows->row[rows->count++];

	assert(rows->count <= SIEVE_ROWS);
	row->whole = whole && strlen(pattern) < SIEVE_PIECE;
	memcpy(row->piece, pattern, row->whole ? strlen(pattern) : piece_length(pattern));
	row->length = (uint8_t)word_length(row->piece);
	row->tag = tag;
	row->literal = (uint8_t)slice_head((struct slice){ row->piece, strcspn(row->piece, "%") },
					   LITERAL_SIZE)
			       .n;
	return row;
}

/* Of the bytes before that place; the same in any letter case. */
static size_t hash_before(const char *end)
{
	uint32_t key;

	memcpy(&key, end - SIEVE_KEY, sizeof(key));
	return (uint32_t)((key | 0x20202020u) * 0x9e3779b1u) >> (32 - SIEVE_HASH_BITS);
}

static bool has_key(const char *word)
{
	size_t n = word_length(word);

	return n >= SIEVE_KEY && n + 2 < SIEVE_PIECE && word[n] == ' ';
}

/* The first word with a key, else the first of two bytes or more. */
static const char *best_word(const char *pattern)
{
	const char *fragment = NULL;

	for (size_t n; *pattern; pattern += n ? n : *pattern == '%' ? 2 : 1) {
		n = word_length(pattern);
		if (has_key(pattern))
			return pattern;
		if (!fragment && n >= 2)
			fragment = pattern;
	}
	assert(fragment);
	return fragment;
}

void sieve_add_anywhere(struct sieve *sieve, const char *pattern, unsigned tag)
{
	const char *word = best_word(pattern);
	struct sieve_rows *rows = has_key(word) ? &sieve->words : &sieve->fragments;
	struct sieve_row *row = add_row(rows, word, word == pattern, tag);

	if (has_key(word)) {
		uint8_t *first = &sieve->by_hash[hash_before(word + row->length)];

		row->next = *first;
		*first = (uint8_t)rows->count;
	}
}

/* Whether a match can have that byte at that offset. One byte shows nothing of a name or a dash. */
static bool allows(const struct sieve_row *row, size_t offset, char c)
{
	const char *rest = row->piece + offset;

	if (offset < row->length)
		return to_lower(c) == to_lower(*rest);
	return offset > row->length || (rest[0] == '%' && (rest[1] == 'u' || rest[1] == '-')) ||
	       pattern_match_cut(rest, (struct slice){ &c, 1 }, NULL);
}

/* How often a match can go on to another line before that place of its pattern. */
static inline size_t count_gaps(const char *pattern, const char *end)
{
	size_t count = 0;

	for (; pattern < end; pattern++)
		count += *pattern == ' ' || (pattern[0] == '%' && pattern[1] == '_');
	return count;
}

void sieve_add(struct sieve *sieve, const char *pattern, unsigned tag, unsigned word_tag)
{
	size_t number = sieve->starts.count;
	const struct sieve_row *row;

	if (!piece_length(pattern)) {
		assert(count_gaps(pattern, best_word(pattern)) < SIEVE_LINES);
		sieve_add_anywhere(sieve, pattern, word_tag);
		return;
	}
	assert(number < SIEVE_STARTS);
	row = add_row(&sieve->starts, pattern, false, tag);
	for (size_t offset = 0; offset < SIEVE_KEY; offset++)
		for (size_t byte = 0; byte < COUNT(sieve->by_byte[0]); byte++)
			if (allows(row, offset, (char)byte))
				sieve->by_byte[offset][byte][number / SCAN_BITS] |=
					UINT64_C(1) << number % SCAN_BITS;
}

/* False if the text's first block differs from the row's, other than in white space. */
static inline bool may_match(const struct sieve_row *row, struct slice text)
{
#ifdef VECTORS
	if (text.n >= BLOCK) {
		vector same =
			(vector)((vector_load(text.p) | 0x20) == (vector_load(row->piece) | 0x20));
		size_t i = (size_t)__builtin_ctz(~vector_mask(same));

		return i >= row->literal || is_space(text.p[i]);
	}
#endif
	return pattern_may_match(row->piece, text);
}

/* Its first byte has been found to fit. A short piece without directives is taken on trust. */
static bool matches(const struct sieve_row *row, struct slice line)
{
	if (row->whole)
		return pattern_match(row->piece, line, NULL);
	return (row->length <= SIEVE_KEY && !row->piece[row->length]) ||
	       pattern_match_cut(row->piece, line, NULL);
}

unsigned sieve_starts(const struct sieve *sieve, struct slice line, unsigned wanted)
{
	uint64_t sets[SIEVE_STARTS / SCAN_BITS], any = 0;
	unsigned tags = 0;

#pragma GCC unroll 3
	for (size_t part = 0; part < COUNT(sets); part++) {
		sets[part] = sieve->by_byte[0][(unsigned char)line.p[0]][part];
#pragma GCC unroll 4
		for (size_t i = 1; i < SIEVE_KEY; i++)
			if (i < line.n)
				sets[part] &= sieve->by_byte[i][(unsigned char)line.p[i]][part];
		any |= sets[part];
	}
	for (size_t part = 0; any && part < COUNT(sets); part++) {
		while (sets[part]) {
			const struct sieve_row *row =
				&sieve->starts.row[part * SCAN_BITS + scan_take_bit(&sets[part])];

			if (row->tag & wanted & ~tags && may_match(row, line) && matches(row, line))
				tags |= row->tag;
		}
	}
	return tags & wanted;
}

struct sifting {
	struct slice text;
	const size_t *ends;
	unsigned *tags, wanted;
};

static void try_at(const struct sifting *sifting, const struct sieve_row *row, size_t at)
{
	unsigned tag = row->tag & sifting->wanted;
	size_t line = 0;

	if (!tag || (sifting->text.p[at] ^ row->piece[0]) & (row->whole ? 0xff : 0xdf) ||
	    !may_match(row, slice_from(sifting->text, at)))
		return;
	while (sifting->ends[line] < at)
		line++;
	if (tag & ~sifting->tags[line] &&
	    matches(row, slice_from(slice_head(sifting->text, sifting->ends[line]), at)))
		sifting->tags[line] |= tag;
}

static void sift_words(const struct sieve *sieve, const struct sifting *sifting)
{
	struct slice text = sifting->text;

	for (size_t at = 0; at + SIEVE_KEY <= text.n; at += SCAN_BITS - SIEVE_KEY) {
		uint64_t spaces = scan_bits(text.p + at, text.n - at, 0, ' ');
		uint64_t near = spaces << 1 | spaces << 2;
		uint64_t ends = (spaces & ~(near | near << 2)) >> SIEVE_KEY;

		while (ends) {
			size_t end = at + SIEVE_KEY + scan_take_bit(&ends);
			const struct sieve_row *row;

			for (size_t i = sieve->by_hash[hash_before(text.p + end)]; i;
			     i = row->next) {
				row = &sieve->words.row[i - 1];
				if (end >= row->length)
					try_at(sifting, row, end - row->length);
			}
		}
	}
}

static void sift_fragment(const struct sieve_row *row, const struct sifting *sifting)
{
	struct slice text = sifting->text;
	size_t gap = row->length - 1u;

	for (size_t at = 0;
	     (at += (row->whole ? scan_pair : scan_folded_pair)(
		      text.p + at, text.n - at, row->piece[0], row->piece[gap], gap)) < text.n;
	     at++)
		try_at(sifting, row, at);
}

void sieve_lines(const struct sieve *sieve, struct slice text, const size_t *ends, unsigned *tags,
		 unsigned wanted)
{
	struct sifting sifting = { text, ends, .wanted = wanted };

	sifting.tags = tags;
	sift_words(sieve, &sifting);
	for (size_t i = 0; i < sieve->fragments.count; i++)
		if (sieve->fragments.row[i].tag & wanted)
			sift_fragment(&sieve->fragments.row[i], &sifting);
}
