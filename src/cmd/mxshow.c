/* mxshow: print each issue as a timeline to read. */
#include "event/people.h"
#include "record/operands.h"
#include "report/timeline.h"

static const struct cli_program program = {
	.name = "mxshow",
	.operands = "[FILE]...",
	.summary = "Print each issue with its events, oldest first, and the start of each comment.",
	.example = "mxsplit < dump | mxdedupe | mxpick key=KELP-7 | mxshow",
	.options = { people_options },
};

int main(int argc, char **argv)
{
	struct history history = { 0 };
	struct arena scratch = { 0 };
	struct timeline timeline;
	struct records records;
	struct record rec;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	people_load(&cli);
	timeline = timeline_open(&history);

	for (records_open(&records, &cli); records_next(&records, &rec); arena_reset(&scratch)) {
		struct event ev;

		event_open(&ev, &rec, &scratch);
		timeline_add(&history, &ev);
	}
	for (struct issue issue = { .history = &history }; history_next_issue(&issue);)
		timeline_print(&timeline, &issue);

	arena_free(&scratch);
	history_free(&history);
	people_free();
	return cli_finish(&cli);
}
