/* split/lines.h: the lines of a dump that are not blank, with a look at those ahead.
 * Their raw bytes stay in the input's window until they are dropped, so a container that reads
 * raw bytes can take over at any line. */
#ifndef MX_SPLIT_LINES_H
#define MX_SPLIT_LINES_H
#include "base/input.h"
#include "base/utf8.h"
#include "split/cues.h"
#include "split/signs.h"

enum { LINES_AHEAD = 30, LINES_SLOTS = 32, SUBJECT_SIZE = 300 };

/* Its text is valid UTF-8 with plain spaces for no-break ones, and lasts until it is dropped. */
struct line {
	struct slice text;  /* trimmed; empty only where there is no line */
	struct slice whole; /* with its indent and trailing spaces */
	uint64_t number;
	uint64_t blanks; /* how many blank lines stand above it */
	bool cut;        /* it was too long, and its end is lost */
	bool binary;     /* it holds binary data */
	bool parted;     /* it is one of the two parts of a line */
	/* What is asked of nearly every line: mark_subject, and SIGN_LIST_BYLINE. */
	bool subject, byline;
	unsigned cues, unsought; /* those that lines_cues has found, and has not sought */
	size_t gap, size;        /* the raw bytes of those blank lines, and its own */
	struct buf copy;
};

/* Set `in` and `max_size`, and zero the rest. */
struct lines {
	struct input *in;
	size_t max_size; /* of a message; longer lines are cut */
	struct line slots[LINES_SLOTS];
	size_t first, count;
	size_t held;     /* the raw bytes of all that was looked at and not dropped */
	size_t gap;      /* those of the blank lines at its end */
	uint64_t blanks; /* their number */
	struct buf joined;
};

/* Whether a line could be a subject by its look: "Re: Tides", "[VOTE] Tides". */
bool line_is_subject_like(const struct line *line);

const struct line *lines_load(struct lines *lines, size_t index);

/* The next line for 0, the one after it for 1, and so on. It is empty past the input's end,
 * from LINES_AHEAD on, and where the lines before it already hold more than a message may. */
static inline const struct line *lines_peek(struct lines *lines, size_t index)
{
	if (index < lines->count)
		return &lines->slots[(lines->first + index) % LINES_SLOTS];
	return lines_load(lines, index);
}

/* The character that a line has in place of another; 0 for none. */
static inline uint32_t lines_mend(uint32_t code)
{
	enum { NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };

	if (utf8_is_control(code))
		return UTF8_REPLACEMENT;
	return code == NO_BREAK_SPACE ? ' ' : code == BYTE_ORDER_MARK ? 0 : code;
}

/* Adds a raw line as `whole` has it, and says whether there was a control character. */
bool lines_add_mended(struct buf *out, struct slice raw);

/* Which of the wanted cues that line has; none where there is no line. If it takes a search, that
 * is for all the heeded ones, which include them. */
static inline unsigned lines_cues(struct lines *lines, size_t index, unsigned wanted,
				  unsigned heeded)
{
	const struct line *line = lines_peek(lines, index);

	if (line->unsought & wanted) {
		struct line *slot = &lines->slots[(lines->first + index) % LINES_SLOTS];

		slot->cues = cues_find(line->text, heeded);
		slot->unsought = CUES_ALL & ~heeded;
	}
	return line->cues & wanted;
}

/* Lines that go to a body in one piece. */
struct run {
	const unsigned *cues; /* as for dump_is_cued, which holds at none of them */
	unsigned heeded;      /* from a footer on, the weak ones are heeded too */
	size_t max_size;      /* the body grows no longer than this */
	size_t count;         /* how many there were, not counting blank ones */
	uint64_t first;       /* the number of the first */
	size_t footer;        /* the body's size above the first with CUE_FOOTER; else SIZE_MAX */
};

/* Passes such lines, if the next is one, and adds them to the body with the blank lines between
 * them, and those above them unless it is empty. It stays within the input's window. */
void lines_take_run(struct lines *lines, struct run *run, struct buf *body);

/* The starts of a few lines from that one on, joined by LF, until the next call. */
struct slice lines_passage(struct lines *lines, size_t index);

/* Passes that many lines, which must have been peeked at. */
void lines_drop(struct lines *lines, size_t count);

/* Makes two lines of the next one, at an offset inside its text. */
void lines_part(struct lines *lines, size_t offset);

/* The raw bytes that are read so far, from the next line on, without a BOM. The line must have
 * been peeked at. */
struct slice lines_raw(const struct lines *lines);

/* Gives the input up, with its window at that line and `lines` counting those before it.
 * A later peek goes on wherever the input then stands. */
struct input *lines_release(struct lines *lines);

void lines_free(struct lines *lines);

/* The limit for a line that is a record: escapes and charsets make it longer than its message. */
size_t lines_record_limit(size_t max_size);

#endif
