/* split/web/saved.h: one saved page or JSON document, and what its readers share. */
#ifndef MX_SPLIT_WEB_SAVED_H
#define MX_SPLIT_WEB_SAVED_H
#include "base/pattern.h"
#include "split/splitter.h"

struct saved {
	struct splitter *splitter;
	struct slice text;   /* no more than max_size of its bytes */
	struct place origin; /* of its first line */
	bool oversize;       /* its end was left out, which has been reported */
	bool opened, closed; /* it has the tag that starts a page, and the one that ends it */
	bool thread;         /* it may have any number of messages */
	size_t counted;      /* the lines are counted up to this offset, */
	uint64_t lines;      /* and are so many */
	struct buf held;     /* the text, where that is not in the input's window */
};

/* Each takes the page, or the JSON value, that starts the input's window. Its text lasts until the
 * next read. The caller frees `held`. */
struct saved saved_take_page(struct splitter *splitter, struct input *in);
struct saved saved_take_json(struct splitter *splitter, struct input *in);

/* Whether the text starts as only a page does, or with any markup that a page may start with. */
bool saved_starts_page(struct slice text);
bool saved_starts_markup(struct slice text);

/* The place of a part of the text. */
struct place saved_place(struct saved *page, struct slice part);

/* One message of a page, while it is put together in the decoder's arena. */
struct shown {
	struct saved *page;
	struct arena *arena;
	struct message message;
	struct buf header; /* what the page tells, as the fields of a mail */
	bool closed;       /* the page shows where the body ends */
};

/* Starts a message at a part of the page's text. */
struct shown shown_begin(struct saved *page, struct slice start);

/* Each adds to the header, unless the value is empty. The first field of a name counts. */
void shown_add(struct shown *shown, struct slice name, struct slice value);
void shown_add_sender(struct shown *shown, struct slice name, struct slice address);
void shown_add_id(struct shown *shown, struct slice name, struct slice id);

/* The text of markup, on one line. */
struct slice shown_line(struct shown *shown, struct slice html);

/* A part of a link, without its percent signs. */
struct slice shown_unquote(struct shown *shown, struct slice link);

/* Writes the record, reports a body that nothing closes, and empties the arena. */
void shown_write(struct shown *shown);

/* "Jan" for 1. */
struct slice months_name(int month);

/* Puts English for the month of "Mär 03, 2020", "Mar 5 Avr 09:46:36 2016" and "Mar Abr 5 09:46:36
 * 2016", so that mail_date reads them. */
struct slice months_translate(struct arena *arena, struct slice date);

/* The offset of a marker. One that starts with "<" may be in any letter case. */
size_t marker_find(struct slice text, const char *marker);

/* Takes all up to the end of the marker, and gives what was before it. If it never comes, that is
 * all the text, and *found is set to false. `found` may be NULL. */
struct slice marker_take(struct slice *text, const char *marker, bool *found);

/* Passes the markers of a path in turn, and gives the text between the last two; else empty. */
struct slice marker_pick(struct slice text, const char *const *path);

/* Writes the messages of the generators that the page is from, and gives what is behind the last.
 * False if it has none. */
bool generators_read(struct saved *page, struct slice *rest);

/* Whether the text has a message of a known generator; and whether it is another page of one. */
bool generators_have_message(struct slice text);
bool generators_have_index(struct slice text);

/* Reads what stands around a generator's mark. The text ends before the next such mark. Gives the
 * length that it has used, which reaches past the mark. */
typedef size_t page_reader(struct saved *page, struct slice text, size_t mark);

page_reader mhonarc_read, inbox_read_message, inbox_read_entry, ponymail_read_page,
	confluence_read_information, confluence_read_history;

/* Writes the messages in Pony Mail's JSON. False, with nothing reported, if it has none. */
bool ponymail_read_json(struct saved *json);

#endif
