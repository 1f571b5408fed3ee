#include "split/containers.h"

/* Each line is offered to these in turn, the surest signs first. What none takes is text. */
static container_reader *const containers[] = {
	refuse_read,        /* HTML, PDF and the like, which give no records */
	records_read,       /* mxsplit's own output */
	mbox_read,          /* mbox and pipermail text */
	emlx_read,          /* a message of Apple Mail */
	eml_read,           /* raw messages, alone, joined or in a log */
	list_read,          /* result lists: entries with a date or a tracker's subject */
	thread_read,        /* the thread page of lists.apache.org */
	wiki_read,          /* Confluence's page information */
	site_read,          /* the lines of archive sites, which are no text */
	rawview_read,       /* a raw message flattened to one line */
	single_read,        /* single-message pages */
	site_read_index,    /* the index of a thread below such a page, which is no text */
	list_read_unmarked, /* result lists: other entries */
	bare_read,          /* a notification's body alone */
};

static bool offer(struct dump *dump)
{
	for (size_t i = 0; i < COUNT(containers); i++)
		if (containers[i](dump))
			return true;
	return false;
}

void containers_read(struct splitter *splitter, struct input *in)
{
	struct dump dump = { splitter, .lines = { .in = in, .max_size = splitter->max_size } };

	while (!dump.abandoned && dump_line(&dump, 0)->text.n) {
		dump.at_start = !dump.started || dump.released;
		dump.released = false;
		joins_part(&dump);
		if (!offer(&dump))
			dump_take_text(&dump);
		dump.started = true;
	}
	dump_close(&dump);
}
