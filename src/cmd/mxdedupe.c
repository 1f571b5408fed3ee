/* mxdedupe: drop the records that only repeat an event. */
#include "base/output.h"
#include "dedupe/store.h"
#include "issue/plain.h"
#include <inttypes.h>

static const struct cli_option options[] = {
	{ "dropped", 'd', NULL, "print the dropped records instead" },
	{ "best", 0, NULL, "read all first, and keep each event's best copy" },
	{ "seen", 0, "FILE", "also drop what that record file holds; repeatable" },
	{ "store", 0, "FILE", "the same, and at the end append the new records to it" },
	{ 0 },
};

static const struct cli_program program = {
	.name = "mxdedupe",
	.operands = "[FILE]...",
	.summary =
		"Pass records on, and drop each one whose event was passed on already in a copy\n"
		"that tells at least as much. Plain rows are compared as whole lines.",
	.example = "mxsplit page.txt month.mbox | mxdedupe --best > history.mx",
	.options = { options },
};

struct run {
	struct seen seen;
	struct store store;
	bool print_dropped, storing;
};

static void deliver(struct run *run, struct slice line, bool kept)
{
	if (kept != run->print_dropped)
		output_line(line);
	if (kept && run->storing)
		store_add(&run->store, line);
}

static void keep_first(struct run *run, struct records *records)
{
	uint32_t known = run->seen.count, repeated = 0;

	for (struct record rec; records_next(records, &rec);)
		deliver(run, rec.line, seen_add(&run->seen, &rec));
	for (uint32_t number = known + 1; number <= run->seen.count; number++)
		repeated += seen_has_better_copy(&run->seen, number);
	if (repeated)
		msg_note(
			"%" PRIu32
			" event%s passed again in a whole or better dated copy; --best keeps only that one",
			repeated, repeated == 1 ? "" : "s");
}

/* Each line waits behind a mark that tells whether it was new when it came. */
static void keep_best(struct run *run, struct records *records)
{
	uint32_t number = run->seen.count;
	struct spool spool = { 0 };
	struct slice mark, line;
	struct input in;

	for (struct record rec; records_next(records, &rec);) {
		bool entered = seen_add(&run->seen, &rec);

		if (entered || run->print_dropped) {
			spool_line(&spool, entered ? S("+") : S(""));
			spool_line(&spool, rec.line);
		}
	}
	spool_read(&spool, &in);
	while (input_line(&in, &mark) && input_line(&in, &line) && !in.failed)
		deliver(run, line, mark.n && !seen_has_better_copy(&run->seen, ++number));
	input_close_required(&in);
}

int main(int argc, char **argv)
{
	struct records records;
	struct run run = { 0 };
	const char *file;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	run.print_dropped = cli_has(&cli, "dropped");
	run.storing = cli_has(&cli, "store");
	records_open(&records, &cli);
	for (size_t cursor = 0; (file = cli_next_value(&cli, "seen", &cursor)) != NULL;)
		store_load_seen(file, &run.seen);
	if (run.storing)
		store_open(&run.store, &cli, &run.seen);

	if (!records_are_table(&records))
		(cli_has(&cli, "best") ? keep_best : keep_first)(&run, &records);
	else if (!run.storing && !cli_has(&cli, "seen"))
		plain_dedupe(&records, run.print_dropped);
	else
		msg_die("%s: --seen and --store need records from mxsplit, and these are plain rows",
			records.in.name);

	/* Only what was written is stored. */
	output_close();
	if (run.storing)
		store_commit(&run.store);
	seen_free(&run.seen);
	return cli_finish(&cli);
}
