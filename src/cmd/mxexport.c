/* mxexport: write whole issues as JSON, or for another tracker. */
#include "base/output.h"
#include "event/aliases.h"
#include "report/export.h"

static const struct cli_option options[] = {
	{ "github", 0, NULL, "print a request for GitHub's issue import per line" },
	{ "gitea", 0, "DIR", "write one project into a folder for gitea restore-repo" },
	{ NULL, 0, NULL, NULL },
};

static const struct cli_program program = {
	.name = "mxexport",
	.operands = "[FILE]...",
	.summary =
		"Print each issue whole, with its fields, comments and events, as a line of JSON.",
	.example = "mxsplit archive | mxdedupe --best | mxexport --gitea dump",
	.options = { options, alias_options },
};

int main(int argc, char **argv)
{
	struct stories stories;
	struct folder folder;
	const char *path;
	struct cli cli;
	bool github;

	cli_start(&cli, &program, argc, argv);
	github = cli_has(&cli, "github");
	path = cli_value(&cli, "gitea");
	if (path && github)
		msg_die("choose one of --gitea and --github");
	aliases_load(&cli);
	if (path)
		folder_open(&folder, path, program.name, GITEA_LAST_FILE);

	stories_read(&stories, &cli);
	if (path) {
		stories_spare(&stories, &folder);
		export_gitea(&folder, &stories);
	} else {
		for (const struct story *story; (story = stories_next(&stories)) != NULL;
		     output_commit())
			(github ? export_github : export_json)(output_buf(), story);
	}

	stories_free(&stories);
	aliases_free();
	return cli_finish(&cli);
}
