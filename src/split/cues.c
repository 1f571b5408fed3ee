/* The cues are drawn from the tables of signs and marks, so a pattern that is added there needs
 * nothing here. A test compares the program with one that asks every container about every line. */
#include "split/cues.h"
#include "base/scan.h"
#include "base/scan_text.h"
#include "base/utf8.h"
#include "mail/date.h"
#include "mail/header.h"
#include "record/record.h"
#include "split/containers.h"

enum {
	/* What a "[" needs before it in its line, if it is not glued on. */
	CUES_BEFORE_BRACKET = CUE_OPENING | CUE_VERB | CUE_SITE,
	TAG_GLUED = CUES_ALL + 1 /* the line may have one that is */
};

static struct sieve sieve;

/* A sign that is left out is asked about only where a cue has led. */
static const unsigned cue_of_sign[] = {
	[SIGN_LIST_BYLINE] = CUE_BYLINE,  [SIGN_THREAD_BANNER] = CUE_THREAD,
	[SIGN_THREAD_FIRST] = CUE_THREAD, [SIGN_THREAD_REPLY] = CUE_REPLY,
	[SIGN_WIKI_TITLE] = CUE_WIKI,     [SIGN_SITE] = CUE_SITE,
	[SIGN_MENU] = CUE_SITE,
};

/* How the lines start that are known by other means than a sign. */
static const struct {
	unsigned cue;
	const char *const *patterns;
} other_starts[] = {
	{ CUE_RECORD, PATTERNS(RECORD_TAG) },
	{ CUE_SITE, PATTERNS("____", "\xe2\x94\x81", "%d ", "< ") },
	{ CUE_FIELD, PATTERNS("From", "Subject", "Date") },
	{ CUE_WEEKDAY, PATTERNS("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun") },
	{ CUE_FILE, PATTERNS("<", "{", "[", "WARC/", "HTTP/", "====", "%d") },
	{ CUE_SUBJECT, PATTERNS("[") },
};

static void add_starts(const char *const *patterns, unsigned cue, unsigned word_cue)
{
	for (; cue && patterns && *patterns; patterns++)
		sieve_add(&sieve, *patterns, cue, word_cue);
}

/* Each pattern is added with text before it and behind it. */
static void add_anywhere(struct slice before, const char *const *patterns, struct slice behind,
			 unsigned cue)
{
	for (; patterns && *patterns; patterns++) {
		struct buf whole = { 0 };

		buf_add(&whole, before);
		buf_add(&whole, slice_of(*patterns));
		buf_add(&whole, behind);
		sieve_add_anywhere(&sieve, buf_string(&whole), cue);
		buf_free(&whole);
	}
}

static void add_marks(const struct marks *marks)
{
	add_starts(marks->leads, CUE_OPENING, CUE_VERB);
	add_anywhere(S(""), marks->last_words, S("%w"), CUE_LAST_WORDS);
	for (const struct opening *opening = marks->openings; opening && opening->pattern;
	     opening++)
		sieve_add(&sieve, opening->pattern, CUE_OPENING, CUE_VERB);
	for (const struct footer *footer = marks->footers; footer && footer->sentences; footer++)
		add_anywhere(footer->word, footer->sentences, S(""), CUE_FOOTER);
}

static void fill_sieve(void)
{
	const char *const *const joined[] = { PATTERNS(JOINED_MBOX, JOINED_RAWVIEW),
					      signs[SIGN_THREAD_BANNER], signs[SIGN_WIKI_TITLE] };

	for (size_t i = 0; i < COUNT(cue_of_sign); i++)
		add_starts(signs[i], cue_of_sign[i], cue_of_sign[i]);
	for (size_t i = 0; i < COUNT(other_starts); i++)
		add_starts(other_starts[i].patterns, other_starts[i].cue, other_starts[i].cue);
	add_starts(server_fields, CUE_FIELD, CUE_FIELD);
	add_starts(writer_fields, CUE_FIELD, CUE_FIELD);
	add_starts(reply_prefixes, CUE_SUBJECT, CUE_SUBJECT);
	for (const struct marks *const *row = tracker_marks; *row; row++)
		add_marks(*row);
	add_marks(&list_marks);
	add_anywhere(S(""), signs[SIGN_PAGE_END], S("%w"), CUE_LAST_WORDS);
	for (size_t i = 0; i < COUNT(joined); i++)
		add_anywhere(S(""), joined[i], S(""), CUE_JOIN);
}

/* Also if it has the character that stands for what was mended. */
static bool is_odd(struct slice line)
{
	for (uint32_t code = 0; (line = slice_from(line, scan_printable(line.p, line.n))).n;) {
		size_t n = utf8_decode(line, &code);

		if (!n || code == '\r' || code == UTF8_REPLACEMENT || lines_mend(code) != code)
			return true;
		line = slice_from(line, n);
	}
	return false;
}

/* The text is the lines that end at those offsets. */
static void scan_lines(struct slice text, const size_t *ends, unsigned *found, unsigned wanted)
{
	if (!sieve.starts.count)
		fill_sieve();
	sieve_lines(&sieve, text, ends, found, wanted | CUES_BEFORE_BRACKET);
	for (size_t at = 0, i = 0;
	     (at += scan_odd_or_glued(text.p + at, text.n - at, '[')) < text.n; at = ends[i]) {
		while (ends[i] < at)
			i++;
		found[i] |=
			is_odd(slice_from(slice_head(text, ends[i]), at)) ? CUES_ALL : TAG_GLUED;
	}
}

void cues_scan(struct cues_block *block, struct slice text, unsigned wanted)
{
	size_t count = 0;

	for (size_t at = 0; at < text.n && (at < CUE_BLOCK || !count); at += SCAN_BITS)
		count += scan_note_bits(block->ends + count, at,
					scan_bits(text.p + at, text.n - at, '\n', '\n'));
	block->count = count;
	memset(block->found, 0, count * sizeof(block->found[0]));
	if (count)
		scan_lines(slice_head(text, block->ends[count - 1]), block->ends, block->found,
			   wanted);
}

/* Whether a word starts with a digit and has a colon, as one of any date does. */
static bool has_time(struct slice line)
{
	for (size_t at; (at = slice_find_byte(line, ':')) < line.n;) {
		size_t start = at;

		while (start && !is_space(line.p[start - 1]))
			start--;
		if (is_digit(line.p[start]))
			return true;
		line = slice_from(line, at + 1);
	}
	return false;
}

static unsigned start_cues(struct slice line, unsigned wanted)
{
	unsigned cues = sieve_starts(&sieve, line, wanted);
	struct slice item = is_alnum(line.p[0]) || (is_ascii(line.p[0]) && slice_at(line, 1) != ' ')
				    ? line
				    : site_without_bullet(line);

	if (cues & CUE_SUBJECT && !mark_subject(line))
		cues &= ~(unsigned)CUE_SUBJECT;
	if (item.n && item.n < line.n)
		cues |= sieve_starts(&sieve, item, wanted & (CUE_SITE | CUE_FIELD));
	if (wanted & CUE_DATE && has_time(line) && mail_date_find(line) < line.n)
		cues |= CUE_DATE;
	return cues;
}

unsigned cues_finish(struct slice line, unsigned found, unsigned wanted)
{
	/* No container starts with a quoted line, unless something is glued to it. */
	if (line.p[0] != '>')
		found |= start_cues(line, wanted | CUES_BEFORE_BRACKET);
	if (found & (CUES_BEFORE_BRACKET | TAG_GLUED) &&
	    joins_has_bracket(line, !(found & CUES_BEFORE_BRACKET)))
		found |= CUE_BRACKET;
	return found & wanted;
}

unsigned cues_find(struct slice line, unsigned wanted)
{
	unsigned found = 0;

	scan_lines(line, &line.n, &found, wanted);
	return cues_finish(line, found, wanted);
}
