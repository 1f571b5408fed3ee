#include "split/containers.h"

/* Each line is offered to these in turn, the surest signs first. What none takes is text.
 * Within a message, one is asked only if the line has a cue of its first set, or the line below
 * that has one of its second, and so on. One without cues starts nothing there. */
/* clang-format off */
static const struct container {
	container_reader *read;
	unsigned cues[CUE_LINES];
} containers[] = {
	/* HTML and JSON */
	{ web_read, { CUE_FILE } },
	/* PDF and the like, which give no records */
	{ refuse_read, { CUE_FILE } },
	/* mxsplit's own output */
	{ records_read, { CUE_RECORD } },
	/* mbox and pipermail text */
	{ mbox_read, { CUE_FIELD } },
	/* a message of Apple Mail */
	{ emlx_read, { CUE_FILE } },
	/* raw messages, alone, joined or in a log */
	{ eml_read, { CUE_FILE } },
	/* a page as lynx prints it */
	{ lynx_read, { 0 } },
	/* the subject above a page's menu */
	{ single_read_heading, { 0 } },
	/* result lists: entries with a date or a tracker's subject */
	{ list_read, { CUE_SUBJECT | CUE_BYLINE, CUE_BYLINE } },
	/* the thread page of lists.apache.org */
	{ thread_read, { CUE_THREAD | CUE_REPLY, CUE_REPLY } },
	/* Confluence's page information */
	{ wiki_read, { CUE_WIKI } },
	/* the lines of archive sites, which are no text */
	{ site_read, { CUE_SITE } },
	/* a raw message flattened to one line */
	{ rawview_read, { CUE_FIELD } },
	/* single-message pages */
	{ single_read, { CUE_SUBJECT | CUE_FIELD | CUE_DATE, CUE_FIELD | CUE_DATE | CUE_WEEKDAY,
			 CUE_WEEKDAY } },
	/* the index of a thread below such a page, which is no text */
	{ site_read_index, { 0 } },
	/* result lists: other entries */
	{ list_read_unmarked, { CUE_SUBJECT } },
	/* a notification's body alone */
	{ bare_read, { CUE_OPENING | CUE_VERB, CUE_VERB, CUE_VERB } },
};
/* clang-format on */

static bool offer(struct dump *dump, unsigned heeded)
{
#pragma GCC unroll 32
	for (size_t i = 0; i < COUNT(containers); i++)
		if (dump_is_cued(dump, containers[i].cues, heeded) && containers[i].read(dump))
			return true;
	return false;
}

static void read_dump(struct dump *dump)
{
	unsigned any[CUE_LINES] = { JOINS_CUES }, heeded;

	for (size_t i = 0; i < COUNT(containers); i++)
		for (size_t line = 0; line < CUE_LINES; line++)
			any[line] |= containers[i].cues[line];
	while (!dump->abandoned && (heeded = dump_take_uncued(dump, any)) != 0) {
		dump->at_start = !dump->started || dump->released;
		dump->released = false;
		/* The lines of a page's source are no text, and are not parted. */
		if (!dump->at_start || dump_line(dump, 0)->text.p[0] != '<')
			joins_part(dump, heeded);
		if (!offer(dump, heeded))
			dump_take_text(dump);
		dump->started = true;
	}
	dump_close(dump);
}

void containers_read(struct splitter *splitter, struct input *in)
{
	read_dump(
		&(struct dump){ splitter, .lines = { .in = in, .max_size = splitter->max_size } });
}

bool containers_read_text(struct splitter *splitter, struct place origin, struct slice text,
			  bool cut)
{
	struct input in;
	struct dump dump = { splitter, .lines = { .in = &in, .max_size = splitter->max_size },
			     .reduced = true };

	input_from_text(&in, origin.file, text);
	in.lines = origin.line - 1;
	in.failed = cut;
	read_dump(&dump);
	input_close(&in);
	return dump.known;
}
