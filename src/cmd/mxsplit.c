/* mxsplit: turn dumps of mail and archive pages into records. */
#include "base/cli.h"
#include "base/output.h"
#include "split/split.h"

static const struct cli_option options[] = {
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

int main(int argc, char **argv)
{
	struct splitter splitter = { .out = output_buf(), .max_size = SPLITTER_MAX_SIZE };
	struct cli cli;

	cli_start(&cli, &program, argc, argv);
	if (cli_has(&cli, "max-size"))
		splitter.max_size = parse_size(cli_value(&cli, "max-size"));
	splitter.reporting = cli_has(&cli, "report");
	cli_expect_files(&cli);
	progress_start(&splitter.progress, cli.operands, cli.operand_count);
	for (size_t i = 0; i < cli.operand_count; i++)
		split_path(&splitter, cli.operands[i]);
	split_finish(&splitter);
	splitter_free(&splitter);
	return cli_finish(&cli);
}
