#include "base/help.h"
#include "base/output.h"

enum { LINE_WIDTH = 80 };

const struct cli_option help_options[] = {
	{ "help", 'h', NULL, "print this help" },
	{ "version", 0, NULL, "print the version" },
	{ "complete", 0, NULL, "list options and names, for a shell's completion" },
	{ 0 },
};

const struct cli_option *help_option(const struct cli_program *program, size_t index)
{
	for (size_t i = 0; i <= COUNT(program->options); i++) {
		const struct cli_option *option =
			i < COUNT(program->options) ? program->options[i] : help_options;

		for (; option && option->name; option++)
			if (index-- == 0)
				return option;
	}
	return NULL;
}

/* Adds strings, up to a NULL. */
static void add_all(const char *const *strings)
{
	for (; *strings; strings++)
		buf_add(output_buf(), slice_of(*strings));
}

#define PRINT(...) add_all((const char *const[]){ __VA_ARGS__, NULL })

/* Ends the line that began at `start` with its help, in a column that wraps at a space. */
static void finish_row(size_t start, size_t column, const char *help)
{
	size_t width = output_buf()->n - start;

	buf_add_repeated(output_buf(), S(" "), width < column ? column - width : 1);
	while (column + strlen(help) > LINE_WIDTH) {
		struct slice line = { help, LINE_WIDTH - column + 1 };

		line.n = slice_rfind(line, S(" "));
		help += line.n + (help[line.n] == ' ');
		buf_add(output_buf(), line);
		PRINT("\n");
		buf_add_repeated(output_buf(), S(" "), column);
	}
	PRINT(help, "\n");
}

static void print_option(const struct cli_option *option)
{
	const char letter[] = { '-', option->letter, ',', '\0' };
	size_t start = output_buf()->n;

	PRINT("  ", option->letter ? letter : "   ", " --", option->name);
	if (option->value)
		PRINT(" ", option->value);
	finish_row(start, 25, option->help);
}

void help_print(const struct cli_program *program)
{
	const struct cli_option *option;
	struct word word;

	PRINT("usage: ", program->name, " [OPTION]... ", program->operands, "\n\n");
	PRINT(program->summary, "\n\nOptions:\n");
	for (size_t i = 0; (option = help_option(program, i)) != NULL; i++)
		print_option(option);
	for (size_t list = 0; list < COUNT(program->lists) && program->lists[list].words; list++) {
		PRINT("\n", program->lists[list].heading, ":\n");
		for (size_t i = 0; (word = program->lists[list].words(i)).name; i++) {
			size_t start = output_buf()->n;

			PRINT("  ", word.name);
			finish_row(start, 14, word.help);
		}
	}
	PRINT("\nExample:\n  ", program->example, "\n\nSee ", program->name,
	      "(1) and mxtools(7).\n");
}

void help_print_names(const struct cli_program *program)
{
	const struct cli_option *option;
	struct word word;

	for (size_t i = 0; (option = help_option(program, i)) != NULL; i++) {
		const char letter[] = { '-', option->letter, '\0' };
		const char *value = option->value ? option->value : "";

		PRINT("--", option->name, "\t", value, "\t", option->help, "\n");
		if (option->letter)
			PRINT(letter, "\t", value, "\t", option->help, "\n");
	}
	for (size_t list = 0; list < COUNT(program->lists) && program->lists[list].words; list++)
		for (size_t i = 0; (word = program->lists[list].words(i)).name; i++)
			PRINT(word.name, "\t\t", word.help, "\n");
}
