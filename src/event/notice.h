/* event/notice.h: a record as the text of a notification: its headers, its body, where its footer
 * starts and whether it was cut. Each part is worked out when it is first asked for, and lasts as
 * long as both the record and the arena's allocations do. */
#ifndef MX_EVENT_NOTICE_H
#define MX_EVENT_NOTICE_H
#include "event/value.h"
#include "record/record.h"

/* Pipermail's line above each further part of a message. */
#define NEXT_PART "-------------- next part --------------"

struct notice {
	const struct record *rec;
	struct arena *arena;
	enum layout layout;
	struct record_flags flags;
	struct slice subject, name, address; /* of the record, as text */
	const struct tracker *tracker;       /* whose it is, or who is being asked */
	const struct reader *reader;
	struct event *first, *last;
	bool several;       /* it has more events than one, whichever of them count */
	bool judged, fails; /* for the conditions on the record as a whole */

	/* The rest is for the functions below. */
	char *unescaped;
	struct slice source, pending; /* the body so far, and its part that is still escaped */
	struct slice reduced;
	struct header *headers;
	size_t header_count;
	const struct reader *content_for;
	struct value content;
	bool has_headers, has_reduced, cut;
};

void notice_open(struct notice *n, const struct record *rec, struct arena *arena);

/* A column of the record, as text. */
struct slice notice_column(const struct notice *n, enum column column);

/* The Message-ID without its brackets. */
struct slice notice_id(const struct notice *n);

/* The value of the first header of that name, in any letter case. */
struct slice notice_header(struct notice *n, struct slice name);

/* Gives each header of that name in turn. Start *cursor at 0. */
bool notice_next_header(struct notice *n, struct slice name, size_t *cursor, struct slice *value);

/* Whether the record names no sender, as on a page without such a line. */
bool notice_is_unsigned(const struct notice *n);

/* Whether it has a subject that a sender wrote. A line above a bare body may be any title. */
bool notice_has_subject(const struct notice *n);

/* The whole body as it is stored, so HTML source for HTML mail; and the same as text. */
struct slice notice_source(struct notice *n);
struct slice notice_body(struct notice *n);

/* The start of that text, enough for any lead. It is cheap, and for telling whose a record is. */
struct slice notice_start(struct notice *n);

/* The body up to the reader's footer, or else a list's, without white space at its end. */
struct value notice_content(struct notice *n);

/* As notice_start, as a value. It spares mail the search for its footer. */
struct value notice_opening(struct notice *n);

/* Whether the text stops before the notification does. */
bool notice_cut(struct notice *n);

/* Whether the text starts with the footer that Mailman adds to a list's mail. */
bool notice_is_list_footer(struct slice text);

#endif
