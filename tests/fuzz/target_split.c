/* The splitter. The input is a dump of any kind. */
#include "fuzz.h"
#include "split/splitter.h"

enum { LONGEST_STEP = 61 };

void fuzz(struct slice input, struct arena *arena)
{
	struct slice records = fuzz_split(arena, input, SPLITTER_MAX_SIZE, SIZE_MAX);
	size_t step = 1 + fuzz_pick(input, LONGEST_STEP);

	check_records(records);
	promise(slice_eq(fuzz_split(arena, input, SPLITTER_MAX_SIZE, step), records),
		"the size of the reads changes nothing", records);
	check_records(fuzz_split(arena, input, 1 + fuzz_pick(input, input.n / 2 + 1), step));
}
