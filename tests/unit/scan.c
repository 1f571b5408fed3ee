/* Holds each function of base/scan.h equal to its portable version, at every alignment and
 * length, and prints the names of those that were. Texts end where their memory does, so a
 * sanitizer sees any step past them. */
#include "base/scan.h"
#include "../bench/random.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/msg.h"
#include <stdio.h>

size_t portable_printable(const char *p, size_t n);
size_t portable_tabs(const char *p, size_t n, size_t *offsets, size_t most, unsigned *others);
size_t portable_digits(const char *p, size_t n);
size_t portable_ascii(const char *p, size_t n);
size_t portable_name(const char *p, size_t n);
size_t portable_unfolded_end(const char *p, size_t n);
size_t portable_copy_escaped(char *to, const char *p, size_t n, size_t *written);
size_t portable_space(const char *p, size_t n);
size_t portable_pair(const char *p, size_t n, char a, char b, size_t gap);
size_t portable_line_of(const char *p, size_t n, const bool firsts[256]);
size_t portable_count(const char *p, size_t n, char c);
size_t portable_copy_plain(char *to, const char *p, size_t n);
size_t portable_copy_until(char *to, const char *p, size_t n, char c);

/* Enough for two strides, the widest gap and a rest. A long text overflows a byte's count. */
enum { ALIGNMENTS = 64, LENGTHS = 210, LONG_LENGTH = 40000, WIDEST_GAP = 40 };

struct trial {
	char *p, *to;
	size_t n, gap;
	char a, b;
};

/* Gives the result of one version. */
typedef size_t call(const struct trial *t, bool portable);

static size_t call_printable(const struct trial *t, bool portable)
{
	return (portable ? portable_printable : scan_printable)(t->p, t->n);
}

/* The result is a hash of all that it tells. */
static size_t call_tabs(const struct trial *t, bool portable)
{
	size_t offsets[WIDEST_GAP];
	unsigned others;
	size_t count = (portable ? portable_tabs : scan_tabs)(t->p, t->n, offsets, t->gap, &others);

	return (size_t)hash_text(others,
				 (struct slice){ (const char *)offsets, count * sizeof(*offsets) });
}

/* The texts are mostly letters, so those are made digits for this call. */
static size_t call_digits(const struct trial *t, bool portable)
{
	char *digits = mem_resize(NULL, t->n, 1);
	size_t n;

	for (size_t i = 0; i < t->n; i++)
		digits[i] = (char)(is_lower(t->p[i]) ? '0' + t->p[i] % 10 : t->p[i]);
	n = (portable ? portable_digits : scan_digits)(digits, t->n);
	free(digits);
	return n;
}

static size_t call_ascii(const struct trial *t, bool portable)
{
	return (portable ? portable_ascii : scan_ascii)(t->p, t->n);
}

static size_t call_name(const struct trial *t, bool portable)
{
	return (portable ? portable_name : scan_name)(t->p, t->n);
}

static size_t call_unfolded_end(const struct trial *t, bool portable)
{
	return (portable ? portable_unfolded_end : scan_unfolded_end)(t->p, t->n);
}

/* Its copy is longer than the text, so the result is a hash of both the offset and the copy. */
static size_t call_copy_escaped(const struct trial *t, bool portable)
{
	char *to = mem_resize(NULL, 2 * t->n, 1);
	size_t written, n = (portable ? portable_copy_escaped : scan_copy_escaped)(to, t->p, t->n,
										   &written);
	uint64_t hash = hash_text(n, (struct slice){ to, written });

	free(to);
	return (size_t)hash;
}

static size_t call_space(const struct trial *t, bool portable)
{
	return (portable ? portable_space : scan_space)(t->p, t->n);
}

static size_t call_pair(const struct trial *t, bool portable)
{
	return (portable ? portable_pair : scan_pair)(t->p, t->n, t->a, t->b, t->gap);
}

static size_t call_line_of(const struct trial *t, bool portable)
{
	bool firsts[256] = { false };

	firsts[(unsigned char)t->a] = true;
	return (portable ? portable_line_of : scan_line_of)(t->p, t->n, firsts);
}

static size_t call_count(const struct trial *t, bool portable)
{
	return (portable ? portable_count : scan_count)(t->p, t->n, t->a);
}

static size_t call_copy_plain(const struct trial *t, bool portable)
{
	return (portable ? portable_copy_plain : scan_copy_plain)(t->to, t->p, t->n);
}

static size_t call_copy_until(const struct trial *t, bool portable)
{
	return (portable ? portable_copy_until : scan_copy_until)(t->to, t->p, t->n, t->a);
}

static const struct function {
	const char *name;
	call *call;
	bool copies; /* as many bytes as its result says */
} functions[] = {
	{ "scan_printable", call_printable, false },
	{ "scan_tabs", call_tabs, false },
	{ "scan_digits", call_digits, false },
	{ "scan_pair", call_pair, false },
	{ "scan_line_of", call_line_of, false },
	{ "scan_count", call_count, false },
	{ "scan_copy_plain", call_copy_plain, true },
	{ "scan_copy_until", call_copy_until, true },
	{ "scan_ascii", call_ascii, false },
	{ "scan_name", call_name, false },
	{ "scan_unfolded_end", call_unfolded_end, false },
	{ "scan_copy_escaped", call_copy_escaped, false },
	{ "scan_space", call_space, false },
};

static size_t result(const struct function *function, const struct trial *t, bool portable)
{
	size_t got;

	if (function->copies)
		memset(t->to, 0xaa, t->n);
	got = function->call(t, portable);
	if (function->copies && (got > t->n || memcmp(t->to, t->p, got) != 0))
		msg_die("%s made a wrong copy of %zu bytes", function->name, t->n);
	return got;
}

static void compare(const struct trial *t)
{
	for (const struct function *f = functions; f < functions + COUNT(functions); f++) {
		size_t got = result(f, t, false), expected = result(f, t, true);

		if (got != expected)
			msg_die("%s gives %zu, not %zu, for length %zu, alignment %u, bytes %d and %d, gap %zu",
				f->name, got, expected, t->n,
				(unsigned)((uintptr_t)t->p % ALIGNMENTS), t->a, t->b, t->gap);
	}
}

/* Any byte, but mostly one at the edge of a class. */
static char telling_byte(struct random *random)
{
	static const char edges[] = "\t\n\r\x1f !/:=[\\]~\x7f\x80\xc3\xfe\xff"; /* and its NUL */

	if (random_percent(random, 25))
		return (char)random_below(random, 256);
	return PICK(random, edges);
}

/* Letters, with that share of the two bytes that are looked for. */
static void fill(struct random *random, struct trial *t, unsigned percent)
{
	t->a = telling_byte(random);
	t->b = telling_byte(random);
	t->gap = random_below(random, WIDEST_GAP);
	for (size_t i = 0; i < t->n; i++) {
		t->p[i] = (char)random_between(random, 'a', 'z');
		if (random_percent(random, percent))
			t->p[i] = (char)(random_percent(random, 50) ? t->a : t->b);
	}
}

static void try_one_hit_at_each_offset(struct random *random, struct trial *t)
{
	fill(random, t, 0);
	for (size_t i = 0; i < t->n; i++) {
		t->p[i] = t->a = telling_byte(random);
		if (i + t->gap < t->n)
			t->b = t->p[i + t->gap];
		compare(t);
		t->p[i] = 'x';
	}
}

static void try_shape(struct random *random, size_t alignment, size_t n)
{
	static const unsigned shares[] = { 0, 2, 20, 100 };
	size_t to_alignment = 1 + random_below(random, ALIGNMENTS);
	char *text = mem_zeroed(1 + alignment + n, 1), *room = mem_zeroed(to_alignment + n, 1);
	struct trial t = { .p = text + 1 + alignment, .to = room + to_alignment, .n = n };

	for (size_t i = 0; i < COUNT(shares); i++) {
		fill(random, &t, shares[i]);
		compare(&t);
	}
	memset(t.p, t.a, n);
	compare(&t);
	if (n < LENGTHS)
		try_one_hit_at_each_offset(random, &t);
	free(text);
	free(room);
}

int main(void)
{
	struct random random = { 1 };

	msg_init("scan");
	for (size_t alignment = 0; alignment < ALIGNMENTS; alignment++) {
		for (size_t n = 0; n < LENGTHS; n++)
			try_shape(&random, alignment, n);
		try_shape(&random, alignment, LONG_LENGTH + alignment);
	}
	for (size_t i = 0; i < COUNT(functions); i++)
		puts(functions[i].name);
	return 0;
}
