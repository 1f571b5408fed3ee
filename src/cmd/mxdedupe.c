/* mxdedupe: drop the records that only repeat an event. */
#include "base/output.h"
#include "dedupe/store.h"
#include "event/events.h"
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

static void deliver(struct run *run, struct slice kept, struct slice dropped)
{
	struct slice printed = run->print_dropped ? dropped : kept;

	if (printed.n)
		output_line(printed);
	if (kept.n && run->storing)
		store_add(&run->store, kept);
}

static void deliver_events(struct run *run, const struct notice *n)
{
	deliver(run, events_passed(n, true), run->print_dropped ? events_passed(n, false) : S(""));
}

static void keep_first(struct run *run, struct events *events)
{
	uint32_t known = run->seen.entries.count, repeated = 0;

	for (struct event *ev; (ev = events_next(events)) != NULL;) {
		ev->passes = seen_add(&run->seen, ev) != 0;
		if (!ev->next)
			deliver_events(run, ev->notice);
	}
	for (uint32_t number = known + 1; number <= run->seen.entries.count; number++)
		repeated += seen_has_better_copy(&run->seen, number);
	if (repeated)
		msg_note(
			"%" PRIu32
			" event%s passed again in a whole or better dated copy; --best keeps only that one",
			repeated, repeated == 1 ? "" : "s");
}

/* Only a record whose events fare differently has to be read again. */
static void deliver_marked(struct run *run, struct slice line, struct slice marks)
{
	struct arena arena = { 0 };
	struct record rec;
	struct notice *n;

	if (!slice_has(marks, S("+-")) && !slice_has(marks, S("-+"))) {
		deliver(run, marks.p[0] == '+' ? line : S(""), marks.p[0] == '+' ? S("") : line);
		return;
	}
	record_reopen(line, &rec);
	n = events_of(&rec, &arena)->notice;
	for (struct event *ev = n->first; ev; ev = ev->next, marks = slice_from(marks, 1))
		ev->passes = slice_at(marks, 0) == '+';
	deliver_events(run, n);
	arena_free(&arena);
}

/* Each line waits behind a mark for each of its events: "+" if it was new when it came. */
static void keep_best(struct run *run, struct events *events)
{
	uint32_t number = run->seen.entries.count;
	struct spool spool = { 0 };
	struct buf marks = { 0 };
	struct slice line;
	struct input in;

	for (struct event *ev; (ev = events_next(events)) != NULL;) {
		buf_add_byte(&marks, seen_add(&run->seen, ev) ? '+' : '-');
		if (ev->next)
			continue;
		if (run->print_dropped || slice_has(buf_slice(&marks), S("+"))) {
			spool_line(&spool, buf_slice(&marks));
			spool_line(&spool, ev->notice->rec->line);
		}
		marks.n = 0;
	}
	for (spool_read(&spool, &in); input_line(&in, &line); marks.n = 0) {
		for (size_t i = 0; i < line.n; i++) {
			bool best = line.p[i] == '+' && !seen_has_better_copy(&run->seen, ++number);

			buf_add_byte(&marks, best ? '+' : '-');
		}
		if (!marks.n || !input_line(&in, &line) || in.failed)
			break;
		deliver_marked(run, line, buf_slice(&marks));
	}
	input_close_required(&in);
	buf_free(&marks);
}

int main(int argc, char **argv)
{
	struct events events;
	struct run run = { 0 };
	const char *file;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	run.print_dropped = cli_has(&cli, "dropped");
	run.storing = cli_has(&cli, "store");
	events_open(&events, &cli);
	for (size_t cursor = 0; (file = cli_next_value(&cli, "seen", &cursor)) != NULL;)
		store_load_seen(file, &run.seen);
	if (run.storing)
		store_open(&run.store, &cli, &run.seen);

	if (!records_are_table(&events.records))
		(cli_has(&cli, "best") ? keep_best : keep_first)(&run, &events);
	else if (!run.storing && !cli_has(&cli, "seen"))
		plain_dedupe(&events.records, run.print_dropped);
	else
		msg_die("%s: --seen and --store need records from mxsplit, and these are plain rows",
			events.records.in.name);

	/* Only what was written is stored. */
	output_close();
	if (run.storing)
		store_commit(&run.store);
	seen_free(&run.seen);
	return cli_finish(&cli);
}
