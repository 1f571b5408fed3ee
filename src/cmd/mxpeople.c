/* mxpeople: print the aliases that the mail itself shows. */
#include "event/aliases.h"
#include "event/events.h"
#include "issue/people.h"

static const struct cli_option options[] = {
	{ "anonymous", 0, NULL, "name people person-1 and so on, by their first event" },
	{ 0 },
};

static const struct cli_program program = {
	.name = "mxpeople",
	.operands = "[FILE]...",
	.summary = "Print an alias file that joins each person's logins, addresses and names.\n"
		   "Read it, edit it, and give it to --aliases.",
	.example = "mxsplit < dump | mxpeople > aliases.tsv",
	.options = { options, alias_options },
};

int main(int argc, char **argv)
{
	struct mentions mentions = { 0 };
	struct events events;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	aliases_load(&cli);

	events_open(&events, &cli);
	for (struct event *ev; (ev = events_next(&events)) != NULL;)
		mentions_add(&mentions, ev);
	people_print(&mentions, cli_has(&cli, "anonymous"));

	mentions_free(&mentions);
	aliases_free();
	return cli_finish(&cli);
}
