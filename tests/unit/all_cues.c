/* In place of split/cues.c, this gives an mxsplit that asks every container about every line. */
#include "split/cues.h"

unsigned cues_find(struct slice line, unsigned wanted)
{
	(void)line;
	return wanted;
}

void cues_scan(struct cues_block *block, struct slice text, unsigned wanted)
{
	(void)text;
	(void)wanted;
	block->count = 0;
}

unsigned cues_finish(struct slice line, unsigned found, unsigned wanted)
{
	return cues_find(line, found | wanted);
}
