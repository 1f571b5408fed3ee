/* record/write.h: decoded messages in, mx1 lines out. */
#ifndef MX_RECORD_WRITE_H
#define MX_RECORD_WRITE_H
#include "base/date.h"
#include "base/msg.h"
#include "record/record.h"

/* The text may be any bytes: it is escaped and repaired as it is written. */
struct message {
	struct date date;
	struct date sorts_at; /* for the stamp, where the date is missing */
	uint64_t position;    /* below 10^12 */
	struct place origin;
	enum layout layout;
	struct record_flags flags;
	struct slice id, list, name, address, subject, headers, body;
	struct slice reply_key; /* a reply token that the header gave; it has no column */
};

enum { RECORD_POSITION_OFFSET = sizeof(RECORD_TAG) + STAMP_TIME_DIGITS };

/* Adds the message's record, with its line end. */
void record_add(struct buf *out, const struct message *message);

#endif
