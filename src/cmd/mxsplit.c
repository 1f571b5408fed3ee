/* mxsplit: turn dumps of mail and archive pages into records. */
#include "base/cli.h"
#include "base/output.h"
#include "split/split.h"
#include <unistd.h>

enum { MOST_DEFAULT_JOBS = 8 };

static const struct cli_option options[] = {
	{ "jobs", 'j', "N", "work on up to N files at once (default: the cores, up to 8)" },
	{ "max-size", 0, "SIZE",
	  "keep only this many bytes of a message; K, M or G (default 64M)" },
	{ "report", 0, NULL, "print each file, its container and its count of messages instead" },
	{ .name = NULL },
};

static const struct cli_program program = {
	.name = "mxsplit",
	.operands = "[FILE|DIRECTORY]...",
	.summary =
		"Split mboxes, Maildirs, mail and archive pages, compressed or not, into records.",
	.example = "mxsplit dev-2020-03.mbox.gz | mxfields key,actor,change",
	.options = { options },
};

/* "4096", "512K" or "2G". A size beyond all memory counts as one that still leaves room to add. */
static size_t parse_size(const char *text)
{
	static const struct slice units[] = { SLICE(""), SLICE("K"), SLICE("M"), SLICE("G") };
	const uint64_t most = SIZE_MAX / 8;
	struct slice rest = slice_of(text);
	uint64_t size = 0;

	slice_take_number(&rest, &size);
	for (size_t i = 0; size && i < COUNT(units); i++)
		if (slice_ieq(rest, units[i]))
			return (size_t)(size > most >> 10 * i ? most : size << 10 * i);
	msg_die("--max-size needs a size above 0, such as 4096, 512K or 2G, not '%s'", text);
}

static size_t parse_jobs(const char *text)
{
	struct slice rest = slice_of(text);
	uint64_t jobs = 0;

	if (!slice_take_number(&rest, &jobs) || !jobs || rest.n)
		msg_die("--jobs needs a number above 0, not '%s'", text);
	return jobs < SIZE_MAX ? (size_t)jobs : SIZE_MAX;
}

static size_t default_jobs(void)
{
	long cores = 1;

#ifdef _SC_NPROCESSORS_ONLN
	cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
	return cores < 1 ? 1 : cores < MOST_DEFAULT_JOBS ? (size_t)cores : MOST_DEFAULT_JOBS;
}

int main(int argc, char **argv)
{
	struct splitter splitter = { .out = output_buf(), .max_size = SPLITTER_MAX_SIZE };
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	if (cli_has(&cli, "max-size"))
		splitter.max_size = parse_size(cli_value(&cli, "max-size"));
	splitter.reporting = cli_has(&cli, "report");
	cli_expect_files(&cli);
	split_operands(&splitter, cli.operands, cli.operand_count,
		       cli_has(&cli, "jobs") ? parse_jobs(cli_value(&cli, "jobs"))
					     : default_jobs());
	splitter_free(&splitter);
	return cli_finish(&cli);
}
