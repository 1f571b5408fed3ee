#include "base/cli.h"
#include "base/fd.h"
#include "base/hash.h"
#include "base/help.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/output.h"
#include "base/version.h"
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

struct cli_setting {
	const char *option, *value;
};

struct parser {
	struct cli *cli;
	const struct cli_program *program;
	char **next; /* the arguments not yet read, up to a NULL */
	size_t room;
};

/* Notes an option. Its value is `attached`, if that is not NULL, or else the next argument. */
static void set(struct parser *p, const struct cli_option *option, const char *attached)
{
	struct cli *cli = p->cli;
	const char *value = attached;

	if (!option->value && attached)
		msg_die("--%s takes no value", option->name);
	if (option->value && !value && !(value = *p->next++))
		msg_die("--%s needs its %s", option->name, option->value);
	cli->settings =
		mem_grow(cli->settings, &p->room, cli->setting_count + 1, sizeof(*cli->settings));
	cli->settings[cli->setting_count++] =
		(struct cli_setting){ option->name, value ? value : "" };
}

/* By its name if one is given, else by its letter. */
static const struct cli_option *find_option(const struct parser *p, struct slice name, char letter)
{
	const struct cli_option *option;

	for (size_t i = 0; (option = help_option(p->program, i)) != NULL; i++)
		if (letter ? option->letter == letter : slice_eq(slice_of(option->name), name))
			return option;
	msg_die("unknown option %s%.*s; see %s --help", letter ? "-" : "--", SLICE_ARG(name),
		p->program->name);
}

static void read_long(struct parser *p, const char *text)
{
	const char *equals = strchr(text, '=');

	set(p, find_option(p, (struct slice){ text, strcspn(text, "=") }, 0),
	    equals ? equals + 1 : NULL);
}

static void read_letters(struct parser *p, const char *text)
{
	for (; *text; text++) {
		const struct cli_option *option = find_option(p, (struct slice){ text, 1 }, *text);

		set(p, option, option->value && text[1] ? text + 1 : NULL);
		if (option->value)
			return;
	}
}

static void set_up_process(void)
{
	/* A closed standard descriptor is filled with one that fails, so that no file that is
	 * opened later takes its place. */
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", fd ? O_RDONLY : O_WRONLY) < 0)
			exit(EXIT_TROUBLE);
	/* Passing a limit on file size is then a failed write like any other. */
	signal(SIGXFSZ, SIG_IGN);
	/* Where this one is ignored, children leave no status. */
	signal(SIGCHLD, SIG_DFL);
	fd_widen_pipe(STDIN_FILENO);
	fd_widen_pipe(STDOUT_FILENO);
}

static void answer_questions(struct cli *cli, const struct cli_program *program)
{
	if (cli_has(cli, "help")) {
		help_print(program);
	} else if (cli_has(cli, "complete")) {
		help_print_names(program);
	} else if (cli_has(cli, "version")) {
		buf_add(output_buf(), slice_of(program->name));
		output_line(S(" (mxtools) " MX_VERSION));
	} else {
		return;
	}
	exit(cli_finish(cli));
}

void cli_start(struct cli *cli, const struct cli_program *program, int argc, char **argv)
{
	struct parser p = { .cli = cli, .program = program, .next = argv + (argc > 0) };
	bool options = true;

	hash_seed();
	msg_init(program->name);
	set_up_process();
	*cli = (struct cli){ .storage = mem_zeroed((size_t)argc + 1, sizeof(char *)) };
	cli->operands = cli->storage;
	while (*p.next) {
		const char *argument = *p.next++;

		if (!options || argument[0] != '-' || !argument[1])
			cli->operands[cli->operand_count++] = argument;
		else if (argument[1] != '-')
			read_letters(&p, argument + 1);
		else if (argument[2])
			read_long(&p, argument + 2);
		else
			options = false;
	}
	answer_questions(cli, program);
}

const char *cli_next_value(const struct cli *cli, const char *option, size_t *cursor)
{
	while (*cursor < cli->setting_count) {
		const struct cli_setting *setting = &cli->settings[(*cursor)++];

		if (strcmp(setting->option, option) == 0)
			return setting->value;
	}
	return NULL;
}

const char *cli_value(const struct cli *cli, const char *option)
{
	const char *last = NULL, *value;

	for (size_t cursor = 0; (value = cli_next_value(cli, option, &cursor)) != NULL;)
		last = value;
	return last;
}

bool cli_has(const struct cli *cli, const char *option)
{
	return cli_value(cli, option) != NULL;
}

const char *cli_operand(struct cli *cli, const char *fallback)
{
	if (!cli->operand_count)
		return fallback;
	cli->operand_count--;
	return *cli->operands++;
}

void cli_expect_files(struct cli *cli)
{
	if (!cli->operand_count)
		cli->operands[cli->operand_count++] = "-";
}

int cli_finish(struct cli *cli)
{
	output_close();
	free(cli->storage);
	free(cli->settings);
	return msg_finish();
}
