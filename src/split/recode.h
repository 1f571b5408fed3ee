/* split/recode.h: a stream as the containers read it: UTF-16 as UTF-8, without a BOM, and with
 * LF for CRLF and for a lone CR. Other bytes stay as they are. */
#ifndef MX_SPLIT_RECODE_H
#define MX_SPLIT_RECODE_H
#include "base/input.h"
#include "split/splitter.h"

struct recoder {
	struct input text; /* what to read; it fails when `raw` does */
	struct input *raw;
	struct splitter *splitter; /* is told of the progress */
	bool wide, big_endian, after_cr;
	struct buf narrowed;
};

/* The recoder must not move until it is closed. */
void recode_open(struct recoder *recoder, struct input *raw, struct splitter *splitter);

/* Leaves the raw input open. */
void recode_close(struct recoder *recoder);

#endif
