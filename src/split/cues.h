/* split/cues.h: what a line shows, at one quick look, that could end a page's message. Within such
 * a message a container is asked only where its cues are, and a line near none is text.
 * A cue may be given in vain, but is never left out. Those that count at a place are `heeded`. */
#ifndef MX_SPLIT_CUES_H
#define MX_SPLIT_CUES_H
#include "base/sieve.h"

enum cue {
	CUE_SUBJECT = 1 << 0, /* a tracker's */
	CUE_BYLINE = 1 << 1,  /* of a result list */
	CUE_RECORD = 1 << 2,
	CUE_THREAD = 1 << 3,      /* the banner or first line of a thread page */
	CUE_REPLY = 1 << 4,       /* the sender of a reply there */
	CUE_WIKI = 1 << 5,        /* the title of a wiki's page */
	CUE_SITE = 1 << 6,        /* a site's line, menu, rule or pager */
	CUE_FIELD = 1 << 7,       /* a known field of a header, or an mbox's separator */
	CUE_WEEKDAY = 1 << 8,     /* at the start */
	CUE_OPENING = 1 << 9,     /* the start of a notification's opening or lead */
	CUE_VERB = 1 << 10,       /* a word of one that starts with a name: "commented" */
	CUE_FOOTER = 1 << 11,     /* the first line of a footer */
	CUE_JOIN = 1 << 12,       /* the first words of raw mail or a page, anywhere */
	CUE_BRACKET = 1 << 13,    /* a "[" that is glued on, or is behind an opening or a pager */
	CUE_FILE = 1 << 14,       /* the start of markup, a log or another such file */
	CUE_DATE = 1 << 15,       /* anywhere */
	CUE_LAST_WORDS = 1 << 16, /* of a footer or a page, with more glued to them */
	CUE_ODD = 1 << 17,        /* bytes that are or need mending; such a line has all cues */
	CUES_ALL = (1 << 18) - 1,
	CUES_ASK_ALL = 1 << 18, /* in place of the heeded cues, where every container is asked */
	/* These count only between messages, as below a footer. */
	CUES_WEAK = CUE_FILE | CUE_DATE | CUE_LAST_WORDS | CUE_OPENING | CUE_VERB
};

/* A container can have cues in so many lines, from the next one on. */
enum { CUE_LINES = SIEVE_LINES };

/* Which of the wanted cues a line has. It is trimmed, and not empty. */
unsigned cues_find(struct slice line, unsigned wanted);

/* So many bytes are scanned at once, and more only for a single line. */
enum { CUE_BLOCK = 384 };

struct cues_block {
	size_t count;
	size_t ends[CUE_BLOCK + 3]; /* the offset of each line's LF */
	unsigned found[CUE_BLOCK];  /* for cues_finish; with CUE_ODD, the line is to be mended first
				     */
};

/* The same for many raw lines, in two steps. This one scans the first lines of a text that end in
 * LF. There are none if the first does not. */
void cues_scan(struct cues_block *block, struct slice text, unsigned wanted);

/* And this one gives the cues of one of them, which has no indent and is not empty. */
unsigned cues_finish(struct slice line, unsigned found, unsigned wanted);

#endif
