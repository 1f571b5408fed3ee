/* record/read.h: mx1 lines in, records out. */
#ifndef MX_RECORD_READ_H
#define MX_RECORD_READ_H
#include "base/input.h"
#include "record/record.h"

/* Set `in` and zero the rest. */
struct record_reader {
	struct input *in;
	bool forgive_last;  /* pass over a torn last line in silence */
	size_t forgiven;    /* the length of that line, without its line end */
	uint64_t strangers; /* lines left out that were not even torn records of this version */
	struct slice rest;  /* of a line that held more than one record */
	struct buf repaired;
};

/* Fills *rec with the next whole record. Returns false when input ends.
 * Its slices last until the next call. Blank lines are passed over, and bytes that are not
 * valid text are repaired. A torn line, a stray one or a record of a later version is reported
 * and skipped, and makes the exit status 1; a whole record right behind a torn one is read. */
bool record_next(struct record_reader *reader, struct record *rec);

/* Splits the line of a record that record_next has given before. */
void record_reopen(struct slice line, struct record *rec);

/* Leaves the input open. */
void record_reader_free(struct record_reader *reader);

/* Whether a line starts as a record of this or a later version does, whole or not. */
bool record_starts(struct slice line);

/* Whether the text is a record's start, however short, and no whole record. */
bool record_is_torn(struct slice line);

#endif
