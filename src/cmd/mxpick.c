/* mxpick: pass on the events that meet every condition. */
#include "base/intern.h"
#include "base/output.h"
#include "base/text.h"
#include "event/aliases.h"
#include "event/events.h"
#include "event/meaning.h"
#include "query/field.h"
#include "query/hints.h"
#include "query/shard.h"

static const struct cli_option options[] = {
	{ "any", 0, NULL, "one condition that holds is enough" },
	{ "invert", 'v', NULL, "pass the other events; --shard and dates still hold" },
	{ "keys", 0, "FILE", "pass only the issues that FILE lists, one key a line; repeatable" },
	{ "shard", 0, "I/N", "pass only the Ith of N parts; no issue is split" },
	{ 0 },
};

static const struct cli_program program = {
	.name = "mxpick",
	.operands = "[CONDITION]... [FILE]...",
	.summary =
		"Pass on the events for which every condition holds: FIELD=VALUE, FIELD!=VALUE,\n"
		"FIELD~REGEX, FIELD!~REGEX, FIELD<VALUE or FIELD>VALUE. Letter case is ignored.",
	.example = "mxsplit < dump | mxpick --since 2018-Q1 field=Status new=Done | mxfields",
	.options = { options, limits_options, alias_options },
	.lists = { { "Fields", field_word } },
};

/* Leaves the other operands, which are files. */
static void take_conditions(struct cli *cli, struct conditions *conditions)
{
	size_t files = 0;

	for (size_t i = 0; i < cli->operand_count; i++) {
		if (condition_is_one(cli->operands[i]))
			conditions_add(conditions, field_word, cli->operands[i]);
		else
			cli->operands[files++] = cli->operands[i];
	}
	cli->operand_count = files;
}

static void load_keys(const struct cli *cli, struct intern *keys)
{
	struct arena scratch = { 0 };
	const char *file;

	for (size_t cursor = 0; (file = cli_next_value(cli, "keys", &cursor)) != NULL;) {
		struct slice line;
		struct input in;

		for (input_require(&in, file); input_line(&in, &line); arena_reset(&scratch))
			intern_add(keys, text_lower(&scratch,
						    text_fold(&scratch, slice_take(&line, '\t'))));
		input_close_required(&in);
	}
	arena_free(&scratch);
}

int main(int argc, char **argv)
{
	struct conditions conditions = { 0 };
	struct intern keys = { 0 };
	struct events events;
	struct limits limits;
	struct shard shard;
	struct cli cli;
	bool invert, by_key;

	cli_start(&cli, &program, argc, argv);
	invert = cli_has(&cli, "invert");
	by_key = cli_has(&cli, "keys");
	conditions.any = cli_has(&cli, "any");
	limits = limits_read(&cli);
	shard = shard_read(cli_value(&cli, "shard"));
	take_conditions(&cli, &conditions);
	load_keys(&cli, &keys);
	aliases_load(&cli);

	events_open(&events, &cli);
	for (struct event *ev; (ev = events_next(&events)) != NULL; hints_see(ev)) {
		bool met = (!by_key || intern_find(&keys, text_lower(ev->arena, event_key(ev)))) &&
			   field_conditions_hold(&conditions, &(struct row){ .ev = ev });
		struct slice line;

		ev->passes = met != invert && shard_has(shard, ev) &&
			     limits_pass(&limits, date_parse(events.rec.column[COLUMN_DATE]));
		if (!ev->next && (line = events_passed(ev->notice, true)).n)
			output_line(line);
	}
	limits_report(&limits);
	hints_finish();

	intern_free(&keys);
	conditions_free(&conditions);
	aliases_free();
	return cli_finish(&cli);
}
