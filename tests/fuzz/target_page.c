/* The readers of saved pages. The input is a page, or the inside of one. */
#include "base/text.h"
#include "fuzz.h"
#include "split/splitter.h"

void fuzz(struct slice input, struct arena *arena)
{
	struct slice page = text_join(arena, S("<!-- saved -->"), input);

	check_records(fuzz_split(arena, page, SPLITTER_MAX_SIZE, SIZE_MAX));
	check_records(
		fuzz_split(arena, page, 1 + fuzz_pick(input, page.n), 1 + fuzz_pick(input, 61)));
}
