/* generate: write an invented history as a dump, or as the truth about that dump. */
#include "base/cli.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/output.h"
#include "render.h"

static const struct format {
	struct word word;
	const char *header;
	renderer *render; /* NULL for a row per issue */
	bool newest_first;
} formats[] = {
	{ WORD("mbox", "list mail"), .render = render_mail },
	{ WORD("list", "a flattened result list, which is held in memory"), .render = render_entry,
	  .newest_first = true },
	{ WORD("thread", "a thread page"), .render = render_post },
	{ WORD("events", "the rows of mxfields -H"), .header = event_header,
	  .render = render_event_row },
	{ WORD("changes", "the same, a row per value"), .header = change_header,
	  .render = render_change_rows },
	{ WORD("issues", "the rows of mxgroup -H, in no order"), .header = issue_header },
	{ WORD(NULL, NULL) },
};

static struct word format_words(size_t index)
{
	return formats[index].word;
}

static struct word source_words(size_t index)
{
	static const char *const helps[SOURCES] = { "issues", "pull requests, through GitBox",
						    "bugs", "what people write themselves" };

	return index < SOURCES ? (struct word){ .name = source_names[index], .help = helps[index] }
			       : (struct word){ 0 };
}

static const struct cli_option options[] = {
	{ "seed", 0, "N", "which history (default 1)" },
	{ "events", 0, "N", "how many events (default 1000)" },
	{ "megabytes", 0, "N", "instead, go on until the output has this size" },
	{ "source", 0, "SOURCE", "only this source; may be repeated" },
	{ "small", 0, NULL, "short texts and few headers" },
	{ "one-issue", 0, NULL, "every event belongs to one Jira issue" },
	{ "cut", 0, NULL, "cut a list's bodies at about 300 characters" },
	{ "undated", 0, NULL, "leave out a list's date lines" },
	{ NULL, 0, NULL, NULL },
};

static const struct cli_program program = {
	.name = "generate",
	.operands = "[FORMAT]",
	.summary =
		"Writes an invented history. The same options give the same one in every format.",
	.example = "generate --seed 7 --events 500 mbox | mxsplit | mxgroup",
	.options = { options },
	.lists = { { "Formats", format_words }, { "Sources", source_words } },
};

/* Entries that wait to be written, last first. */
struct stack {
	struct arena arena;
	struct slice *entries;
	size_t count, room;
};

static void stack_push(struct stack *stack, struct slice entry)
{
	stack->entries = mem_grow(stack->entries, &stack->room, stack->count + 1, sizeof(entry));
	stack->entries[stack->count++] = arena_copy(&stack->arena, entry);
}

static void write_text(struct slice text)
{
	buf_add(output_buf(), text);
	output_commit();
}

static void stack_write(struct stack *stack)
{
	while (stack->count)
		write_text(stack->entries[--stack->count]);
	free(stack->entries);
	arena_free(&stack->arena);
}

static void write_issue(const struct issue *issue)
{
	render_issue_row(output_buf(), issue);
	output_commit();
}

static uint64_t number(const struct cli *cli, const char *option, uint64_t fallback)
{
	const char *value = cli_value(cli, option);
	struct slice rest = slice_of(value ? value : "");

	if (value && (!slice_take_number(&rest, &fallback) || rest.n))
		msg_die("--%s needs a number", option);
	return fallback;
}

static size_t index_of(word_list *words, const char *name)
{
	struct choice choice;

	if (!words_find(words, slice_of(name), &choice))
		msg_die("unknown name %s; see generate --help", name);
	return choice.index;
}

static void choose_sources(const struct cli *cli, struct history *history)
{
	const char *name;

	for (size_t source = 0; source < SOURCES; source++)
		history->wanted[source] =
			history->one_issue ? source == JIRA : !cli_has(cli, "source");
	for (size_t cursor = 0; (name = cli_next_value(cli, "source", &cursor)) != NULL;)
		history->wanted[index_of(source_words, name)] = true;
}

static void generate(const struct cli *cli, const struct format *format)
{
	uint64_t seed = number(cli, "seed", 1), bytes = number(cli, "megabytes", 0) * 1000000;
	uint64_t events = number(cli, "events", 1000), written = 0;
	struct history history = { .prose = { .random = { seed }, .small = cli_has(cli, "small") },
				   .one_issue = cli_has(cli, "one-issue"),
				   .retire = format->render ? NULL : write_issue };
	struct style style = { .random = { ~seed },
			       .small = history.prose.small,
			       .cut = cli_has(cli, "cut"),
			       .undated = cli_has(cli, "undated") };
	struct stack stack = { 0 };

	if (bytes && format->header)
		msg_die("--megabytes is for dumps; give --events");
	choose_sources(cli, &history);
	if (format->header)
		output_line(slice_of(format->header));
	while (bytes ? written < bytes : history.event.serial < events) {
		const struct event *event = history_next(&history);
		struct buf text = { .arena = &style.arena };

		if (format->render)
			format->render(&text, event, &style);
		if (format->newest_first)
			stack_push(&stack, buf_slice(&text));
		else
			write_text(buf_slice(&text));
		written += text.n;
		arena_reset(&style.arena);
	}
	stack_write(&stack);
	history_end(&history);
	arena_free(&style.arena);
}

int main(int argc, char **argv)
{
	struct cli cli;
	size_t format;

	cli_start(&cli, &program, argc, argv);
	format = index_of(format_words, cli_operand(&cli, "mbox"));
	if (cli.operand_count)
		msg_die("give one format");
	generate(&cli, &formats[format]);
	return cli_finish(&cli);
}
