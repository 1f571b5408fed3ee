/* mxshow: print each issue as a timeline to read. */
#include "event/aliases.h"
#include "event/events.h"
#include "issue/order.h"
#include "report/timeline.h"

static const struct cli_option options[] = {
	{ "full", 0, NULL, "print every text whole, as it was laid out" },
	{ NULL, 0, NULL, NULL },
};

static const struct cli_program program = {
	.name = "mxshow",
	.operands = "[FILE]...",
	.summary = "Print each issue with its events, oldest first, and the start of each comment.",
	.example = "mxsplit < dump | mxdedupe | mxpick key=KELP-7 | mxshow",
	.options = { options, alias_options },
};

int main(int argc, char **argv)
{
	struct history history = { 0 };
	struct timeline timeline;
	struct events events;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	aliases_load(&cli);
	timeline = timeline_open(&history, cli_has(&cli, "full"));

	events_open(&events, &cli);
	for (struct event *ev; (ev = events_next(&events)) != NULL;)
		timeline_add(&timeline, &history, ev);
	for (struct issue issue = { .history = &history }; order_next_issue(&issue);)
		timeline_print(&timeline, &issue);

	history_free(&history);
	aliases_free();
	return cli_finish(&cli);
}
