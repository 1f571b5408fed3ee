/* split/containers.h: the containers, each in a file of its own, and the loop that tries them. */
#ifndef MX_SPLIT_CONTAINERS_H
#define MX_SPLIT_CONTAINERS_H
#include "split/dump.h"

/* Writes the records of all containers in a stream whose lines end in LF. */
void containers_read(struct splitter *splitter, struct input *in);

/* The same for the text of one page. False, with nothing reported, if it has no container. */
bool containers_read_text(struct splitter *splitter, struct place origin, struct slice text,
			  bool cut);

/* Looks at the dump's next lines. If none of its messages starts there, it returns false and
 * takes nothing. Else it takes at least one line: a page takes those above the body, which the
 * loop then gathers, and a container of raw bytes takes all that is its own. */
typedef bool container_reader(struct dump *dump);

container_reader refuse_read, records_read, mbox_read, emlx_read, eml_read, list_read,
	list_read_unmarked, thread_read, wiki_read, site_read, site_read_index, single_read,
	rawview_read, bare_read, single_read_heading, web_read, lynx_read;

/* Reports "html", "xml", "json" or "text" that holds no message. In a mirrored tree it is passed
 * over. */
void refuse_markup(struct splitter *splitter, struct place place, const char *name);

/* Which versions a wiki page's screen lists. */
enum wiki_rows { WIKI_RECENT, WIKI_ALL };

/* Writes the records of a screen, whose lines are the message's body. */
void wiki_write(struct splitter *splitter, struct message *page, enum wiki_rows rows);

/* Whether a line ahead is the site's own. */
bool site_owns(struct dump *dump, size_t index);

/* Whether it is that, or a rule that a text browser has drawn. */
bool site_frames(struct dump *dump, size_t index);

/* Whether a line ahead is the wrapped end of a text browser's list item. */
bool site_continues_item(struct dump *dump, size_t index);

/* Whether a line has the shape of an mbox separator. */
bool mbox_is_separator(struct slice line);

/* Whether it is the first line of a patch from git, which has that shape too. */
bool mbox_is_patch_line(struct slice line);

/* Whether a line is a raw message, flattened. */
bool rawview_opens(struct slice line);

/* Whether the text is a result list's pager: "< 1 2 3 >". */
bool site_is_pager(struct slice text);

/* A line without the "- " or "* " that a browser's copy puts before an item of a list. */
struct slice site_without_bullet(struct slice text);

/* Parts the next line where another page starts in it, as it does after a file that lacked its
 * last newline. It looks where the line has one of JOINS_CUES, or the next one is a byline. */
void joins_part(struct dump *dump, unsigned heeded);

enum { JOINS_CUES = CUE_BRACKET | CUE_JOIN | CUE_LAST_WORDS };

/* Whether a line has a "[" behind its start at which a page could start, by what follows there. */
bool joins_has_bracket(struct slice line, bool only_glued);

/* The words by which raw mail is found within a line. */
#define JOINED_MBOX "From "
#define JOINED_RAWVIEW "Return-Path: "

#endif
