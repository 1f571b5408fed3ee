/* record/record.h: the mx1 line. It is stored data: mxrecord(5) fixes every column. */
#ifndef MX_RECORD_RECORD_H
#define MX_RECORD_RECORD_H
#include "base/buf.h"

#define RECORD_TAG "mx1"

enum column {
	COLUMN_TAG,
	COLUMN_STAMP,
	COLUMN_DATE,
	COLUMN_ORIGIN,
	COLUMN_LAYOUT,
	COLUMN_FLAGS,
	COLUMN_ID,
	COLUMN_LIST,
	COLUMN_NAME,
	COLUMN_ADDRESS,
	COLUMN_SUBJECT,
	COLUMN_HEADERS,
	COLUMN_BODY,
	COLUMN_END,
	COLUMN_COUNT
};

enum { STAMP_TIME_DIGITS = 14, STAMP_POSITION_DIGITS = 12 };

enum layout { LAYOUT_MAIL, LAYOUT_PAGE, LAYOUT_FLAT, LAYOUT_WIKI };

struct record_flags {
	bool html;         /* the body is HTML source */
	bool truncated;    /* a limit was hit */
	bool whole;        /* it is from a page whose markup shows where the body ends */
	uint64_t again;    /* N for the Nth like message of a thread page, from 2; else 0 */
	struct slice only; /* "212,940": the offsets in the body of the only events that count */
};

/* A record as it was read: valid UTF-8, with its escapes still in place. */
struct record {
	struct slice line; /* without its line end */
	struct slice column[COLUMN_COUNT];
	bool escaped; /* false if no column holds an escape */
};

struct slice record_layout_name(enum layout layout);

/* An unknown layout counts as a page, of which least is assumed. */
enum layout record_layout(const struct record *rec);

/* Unknown flags are ignored. */
struct record_flags record_flags(const struct record *rec);

/* Adds the record's line, without its end, with these offsets as its flag `only`. */
void record_add_only(struct buf *out, const struct record *rec, struct slice offsets);

/* The stamp's two parts as numbers; the time reads YYYYMMDDhhmmss. */
uint64_t record_stamp_time(const struct record *rec);
uint64_t record_stamp_position(const struct record *rec);

#endif
