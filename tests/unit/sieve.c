/* sieve: checks on random text that base/sieve.h gives the tag of every pattern that matches, and
 * that the scans of base/scan_text.h do what a byte loop does. Prints how often each was checked.
 */
#include "base/sieve.h"
#include "../bench/random.h"
#include "base/buf.h"
#include "base/pattern.h"
#include "base/scan_text.h"
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 100000, MOST_PARTS = 30 };

/* The tag of each is 1 << its index. */
static const struct {
	const char *pattern;
	bool anywhere;
} rows[] = {
	{ "To:", false },      { "high tide%$", false }, { "%d-%d", false },
	{ "[%_kelp", false },  { "%t tide %d", false },  { "%w %- ebb:", false },
	{ "High tide", true }, { "(v%w)", true },        { "To kelp ", true },
};

static const char *const parts[] = { " ",        " ",       " ",       "\t",
				     "\n",       "To",      ":",       "High",
				     "tide",     "TIDE",    "7",       "-",
				     "[",        "kelp",    "ebb:",    "(v",
				     ")",        "\xc3",    "\001",    "High tide",
				     "To kelp ", " tide 7", " - ebb:", "a rather long stretch" };

static void expect(bool holds, const char *what, struct slice text)
{
	if (!holds) {
		printf("%s fails on '%.*s'\n", what, SLICE_ARG(text));
		exit(1);
	}
}

static bool same_folded(char a, char b)
{
	return (a | 0x20) == (b | 0x20);
}

static bool is_odd_or_glued(struct slice text, size_t i)
{
	char c = text.p[i];

	return !((c >= ' ' && c <= '~') || c == '\t' || c == '\n') ||
	       (c == '[' && i && !is_space(text.p[i - 1]));
}

static void check_scans(struct slice text)
{
	uint64_t bits = 0;
	size_t i;

	for (i = 0; i < SCAN_BITS; i++)
		bits |= (uint64_t)((unsigned char)slice_at(text, i) <= ' ') << i;
	expect(scan_bits(text.p, text.n, 0, ' ') == bits, "scan_bits", text);
	for (i = 0; i < text.n && !is_odd_or_glued(text, i);)
		i++;
	expect(scan_odd_or_glued(text.p, text.n, '[') == i, "scan_odd_or_glued", text);
	for (i = 0; i < text.n && (unsigned char)text.p[i] > '\n' && !same_folded(text.p[i], 'D');)
		i++;
	expect(scan_low_or_folded(text.p, text.n, '\n', 'D') == i, "scan_low_or_folded", text);
	for (i = 0; i < text.n &&
		    !(same_folded(text.p[i], 'T') && same_folded(slice_at(text, i + 3), 'e'));)
		i++;
	expect(scan_folded_pair(text.p, text.n, 'T', 'e', 3) == i, "scan_folded_pair", text);
}

static bool holds(const char *pattern, struct slice line)
{
	struct slice word = { pattern, strcspn(pattern, " %") };

	for (; line.n; line = slice_from(line, 1))
		if (slice_starts(line, word) && pattern_match(pattern, line, NULL))
			return true;
	return false;
}

/* Checks the first line, and counts the patterns that match there. */
static void check_sieve(const struct sieve *sieve, struct slice text, size_t *counts)
{
	size_t ends[MOST_PARTS + 1], count = 0;
	unsigned tags[MOST_PARTS + 1] = { 0 }, near = 0;
	struct slice line = slice_first_line(text);

	for (size_t i = 0; i <= text.n; i++)
		if (i == text.n || text.p[i] == '\n')
			ends[count++] = i;
	sieve_lines(sieve, text, ends, tags, ~0u);
	for (size_t i = 0; i < count; i++)
		near |= tags[i];
	near |= sieve_starts(sieve, line, ~0u);
	for (size_t i = 0; i < COUNT(rows); i++) {
		if (rows[i].anywhere ? holds(rows[i].pattern, line)
				     : pattern_match(rows[i].pattern, text, NULL)) {
			expect((rows[i].anywhere ? tags[0] : near) >> i & 1, rows[i].pattern, text);
			counts[i]++;
		}
	}
}

int main(void)
{
	static struct sieve sieve;
	struct random random = { 1 };
	struct buf text = { 0 };
	size_t counts[COUNT(rows)] = { 0 };

	for (size_t i = 0; i < COUNT(rows); i++)
		if (rows[i].anywhere)
			sieve_add_anywhere(&sieve, rows[i].pattern, 1u << i);
		else
			sieve_add(&sieve, rows[i].pattern, 1u << i, 1u << i);
	expect(!sieve_starts(&sieve, S("low tide"), ~0u), "a start that is none", S("low tide"));
	for (int round = 0; round < ROUNDS; round++) {
		text.n = 0;
		for (unsigned n = random_between(&random, 1, MOST_PARTS); n; n--)
			buf_add(&text, slice_of(PICK(&random, parts)));
		check_scans(buf_slice(&text));
		check_sieve(&sieve, slice_ltrim(buf_slice(&text)), counts);
	}
	buf_free(&text);
	for (size_t i = 0; i < COUNT(rows); i++)
		printf("%zu\t%s\n", counts[i], rows[i].pattern);
	return 0;
}
