/* split/lines.h: the lines of a dump that are not blank, with a look at those ahead.
 * Their raw bytes stay in the input's window until they are dropped, so a container that reads
 * raw bytes can take over at any line. */
#ifndef MX_SPLIT_LINES_H
#define MX_SPLIT_LINES_H
#include "base/input.h"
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
	size_t gap, size; /* the raw bytes of those blank lines, and its own */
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
