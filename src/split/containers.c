#include "split/containers.h"

/* Each line is offered to these in turn, the surest signs first. What none takes is text. */
static container_reader *const containers[] = {
	web_read,            /* HTML and JSON */
	refuse_read,         /* PDF and the like, which give no records */
	records_read,        /* mxsplit's own output */
	mbox_read,           /* mbox and pipermail text */
	emlx_read,           /* a message of Apple Mail */
	eml_read,            /* raw messages, alone, joined or in a log */
	lynx_read,           /* a page as lynx prints it */
	single_read_heading, /* the subject above a page's menu */
	list_read,           /* result lists: entries with a date or a tracker's subject */
	thread_read,         /* the thread page of lists.apache.org */
	wiki_read,           /* Confluence's page information */
	site_read,           /* the lines of archive sites, which are no text */
	rawview_read,        /* a raw message flattened to one line */
	single_read,         /* single-message pages */
	site_read_index,     /* the index of a thread below such a page, which is no text */
	list_read_unmarked,  /* result lists: other entries */
	bare_read,           /* a notification's body alone */
};

static bool offer(struct dump *dump)
{
	for (size_t i = 0; i < COUNT(containers); i++)
		if (containers[i](dump))
			return true;
	return false;
}

static void read_dump(struct dump *dump)
{
	while (!dump->abandoned && dump_line(dump, 0)->text.n) {
		dump->at_start = !dump->started || dump->released;
		dump->released = false;
		/* The lines of a page's source are no text, and are not parted. */
		if (!dump->at_start || dump_line(dump, 0)->text.p[0] != '<')
			joins_part(dump);
		if (!offer(dump))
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
