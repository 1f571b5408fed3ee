/* split/dump.h: one input while it is split: its lines, the message of a page that is being
 * gathered, and the lines that belong to no message. */
#ifndef MX_SPLIT_DUMP_H
#define MX_SPLIT_DUMP_H
#include "base/intern.h"
#include "record/marks.h"
#include "split/lines.h"
#include "split/splitter.h"

enum page {
	PAGE_NONE,
	PAGE_DATED_LIST,
	PAGE_UNDATED_LIST,
	PAGE_THREAD,
	PAGE_WIKI,
	PAGE_SINGLE,
	PAGE_BARE
};

static inline bool page_is_list(enum page page)
{
	return page == PAGE_DATED_LIST || page == PAGE_UNDATED_LIST;
}

struct dump;

/* A page's message, from its first line until the next message starts. */
struct draft {
	enum page page; /* PAGE_NONE while there is none */
	struct message message;
	/* If set, it writes the finished message's records in place of splitter_write. */
	void (*write)(struct dump *dump, struct message *message);
	size_t indent;      /* of its first line, which was added to the whole page */
	size_t text_lines;  /* in the body, not counting blank ones */
	uint64_t body_line; /* the number of the first of them */
	bool listed;        /* it is surely an entry of a result list */
	/* What dump_tracker found in so many lines and bytes of the body. */
	const struct marks *tracker;
	size_t tried_lines, tried;
	/* What dump_has_footer found in the first `searched` bytes. */
	size_t searched, footer_end;
	bool footer_cued; /* one of the lines behind those may start a footer */
};

/* The lines since the last message that are part of none. */
struct stray {
	uint64_t first, count;
	uint64_t allowed; /* so many may be a site's own, below one that is known to be */
	bool binary;      /* they are binary data, which has been reported */
	bool text;        /* one of them is surely of a message */
};

/* Messages of one page that nothing tells apart but their place. */

/* A zeroed one is ready for use. */
struct repeats {
	struct intern seen;
	uint64_t *times; /* by the number of a hash */
	size_t room;
};

/* A hash of the parts of a message. */
uint64_t repeats_hash(const struct slice *parts, size_t count);

/* Counts a message by its hash, and gives its `again` flag: 0 the first time, then 2, 3, ... */
uint64_t repeats_again(struct repeats *repeats, uint64_t hash);

/* Leaves it empty and ready for use. */
void repeats_free(struct repeats *repeats);

/* What the messages of one thread page have in common. */
struct thread {
	struct buf list;
	struct date date;
	struct repeats repeats;
	bool ending; /* the draft is its last message */
};

/* The run of entries with one date in a result list. A zeroed one is ready for use. */
struct day {
	int64_t time;
	struct day_entry *entries;
	size_t count, room;
	size_t written; /* the others are held back, and have their text in the arena */
	size_t held_size;
	struct arena arena;
};

/* Writes an entry of a dated result list, now or when its day ends. Its draft is the dump's. */
void day_write(struct dump *dump, struct message *message);

/* Writes what was held back. */
void day_end(struct day *day, struct splitter *splitter);
void day_free(struct day *day);

struct dump {
	struct splitter *splitter;
	struct lines lines;
	struct draft draft;
	struct buf body; /* the draft's */
	struct stray stray;
	struct thread thread;
	struct day day;
	bool started;    /* a line was read */
	bool below_site; /* a line of the site's own came after the last text of a message */
	bool in_index;   /* the lines are the rows of a thread's index, below a message */
	bool released;   /* the last line was taken by a container of raw bytes */
	bool at_start;   /* the next line is the input's first, or the first behind such a container
			  */
	bool no_emlx;    /* a search for the end of one has failed, and is too costly to repeat */
	bool no_lynx;    /* the same for the list of links below lynx's text */
	bool reduced;   /* the input is the text of one page, whose reader tells if it is no dump */
	bool known;     /* a container was found */
	bool abandoned; /* the rest is not to be read */
};

static inline const struct line *dump_line(struct dump *dump, size_t index)
{
	return lines_peek(&dump->lines, index);
}

/* Whether the next line has one of the first cues, or the line below it one of the second, and so
 * on. Only the heeded ones count. */
static inline bool dump_is_cued(struct dump *dump, const unsigned cues[CUE_LINES], unsigned heeded)
{
	if (heeded == CUES_ASK_ALL)
		return true;
#pragma GCC unroll 4
	for (size_t i = 0; i < CUE_LINES; i++)
		if (cues[i] & heeded && lines_cues(&dump->lines, i, cues[i] & heeded, heeded))
			return true;
	return false;
}

/* Writes the draft, and starts one at the next line. The caller fills in its message, with text
 * that dump_keep has copied, and drops the lines above the body. */
struct message *dump_begin(struct dump *dump, enum page page);

/* A copy that lasts until the draft is written. */
struct slice dump_keep(struct dump *dump, struct slice text);

/* Sets the draft's sender from a line's text. */
void dump_set_sender(struct dump *dump, struct slice text);

/* Writes the draft, and hands the input to the named container, which reads raw bytes from the next
 * line. A container that names itself later gives NULL. */
struct input *dump_release(struct dump *dump, const char *container);

/* Takes the next line as text: into the draft if there is one, else as a stray line. */
void dump_take_text(struct dump *dump);

/* Takes lines as text until dump_is_cued holds. Gives the cues that are heeded there, or 0 at the
 * end of the input. */
unsigned dump_take_uncued(struct dump *dump, const unsigned cues[CUE_LINES]);

/* Takes the next line as one that is part of no message. A few such lines above a message are
 * a title; others are reported. */
void dump_take_stray(struct dump *dump);

/* Takes the next line as binary data. It ends the message, and is reported. */
void dump_take_binary(struct dump *dump);

/* Takes the next line as the site's own. Below a body, it ends the message. */
void dump_take_site_line(struct dump *dump);

/* Takes the next line as the banner of another page. */
void dump_take_banner(struct dump *dump);

/* The tracker whose notification the draft is; or NULL. */
const struct marks *dump_tracker(struct dump *dump);

/* Whether the line starts a footer of the list, or has one of that tracker, which may be NULL. */
bool line_holds_footer(const struct marks *tracker, struct slice line);

/* Notes that the line behind an offset of the body may start a footer. */
void draft_expect_footer(struct draft *draft, size_t offset);

/* Whether the draft has reached the footer of its tracker or of the list. */
bool dump_has_footer(struct dump *dump);

/* Whether the draft's body is one line that holds a flattened notification. */
bool dump_is_flat(const struct dump *dump);

/* Whether the next line need not be the draft's, so that a weak sign starts a message. */
bool dump_between_messages(struct dump *dump);

/* Whether a file of another format could start at the next line. */
bool dump_may_switch(struct dump *dump);

/* Writes the draft, reports what is left over, and frees the dump. */
void dump_close(struct dump *dump);

#endif
