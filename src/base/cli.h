/* base/cli.h: the command line, --help, and how a program starts and ends. */
#ifndef MX_BASE_CLI_H
#define MX_BASE_CLI_H
#include "base/words.h"

/* A table of options ends with a row without a name. */
struct cli_option {
	const char *name;  /* without its dashes */
	char letter;       /* its short form, if any */
	const char *value; /* what its value is called, if it takes one */
	const char *help;
};

struct cli_program {
	const char *name, *operands, *summary, *example;
	const struct cli_option *options[5];
	struct {
		const char *heading;
		word_list *words;
	} lists[3];
};

struct cli {
	const char **operands; /* those not yet taken */
	size_t operand_count;
	struct cli_setting *settings;
	size_t setting_count;
	const char **storage;
};

/* Sets the process up and reads the command line. Options may follow operands, until "--".
 * It answers --help, --version and --complete itself and exits; wrong usage is exit 2. */
void cli_start(struct cli *cli, const struct cli_program *program, int argc, char **argv);

bool cli_has(const struct cli *cli, const char *option);

/* The last value given for an option, or NULL. */
const char *cli_value(const struct cli *cli, const char *option);

/* Each value of an option in turn, then NULL. Start *cursor at 0. */
const char *cli_next_value(const struct cli *cli, const char *option, size_t *cursor);

/* Takes the first operand, or gives the fallback if none is left. */
const char *cli_operand(struct cli *cli, const char *fallback);

/* Makes the operands that are left a list of files: "-" if there are none. */
void cli_expect_files(struct cli *cli);

/* Closes standard output, frees the command line, and gives the exit status. */
int cli_finish(struct cli *cli);

#endif
