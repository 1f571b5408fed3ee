/* base/help.h: what a program prints about itself, from its own tables. */
#ifndef MX_BASE_HELP_H
#define MX_BASE_HELP_H
#include "base/cli.h"

/* The options that every program has. */
extern const struct cli_option help_options[];

/* The program's options by their index, the common ones last; NULL after them. */
const struct cli_option *help_option(const struct cli_program *program, size_t index);

/* Adds the text of --help to standard output. */
void help_print(const struct cli_program *program);

/* Adds what the shells' completion reads: a line for each option and word, of its name,
 * what its value is called, and its help, separated by tabs. */
void help_print_names(const struct cli_program *program);

#endif
