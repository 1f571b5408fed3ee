/* mxsite: write the issues as a static web site. */
#include "base/msg.h"
#include "event/aliases.h"
#include "report/site.h"

static const struct cli_option options[] = {
	{ "title", 0, "TEXT", "the name at the top of every page" },
	{ "addresses", 0, NULL, "show e-mail addresses, which are else masked" },
	{ 0 },
};

static const struct cli_program program = {
	.name = "mxsite",
	.operands = "DIR [FILE]...",
	.summary = "Write a static site, with an index and a page for each issue, into a folder\n"
		   "that is new, empty, or its own from an earlier run.",
	.example = "mxsplit archive | mxdedupe --best | mxsite --title 'Kelp issues' public",
	.options = { options, alias_options },
};

int main(int argc, char **argv)
{
	struct stories stories;
	struct folder folder;
	const char *path;
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	path = cli_operand(&cli, "");
	if (!*path || strcmp(path, "-") == 0)
		msg_die("name the folder to write into, as in 'mxsite public'");
	aliases_load(&cli);
	folder_open(&folder, path, program.name, SITE_INDEX);

	stories_read(&stories, &cli);
	stories_spare(&stories, &folder);
	site_write(&folder, &stories, cli_value(&cli, "title"), cli_has(&cli, "addresses"));

	stories_free(&stories);
	aliases_free();
	return cli_finish(&cli);
}
