#include "event/people.h"
#include "base/input.h"
#include "base/intern.h"
#include "base/mem.h"
#include "base/text.h"
#include "base/utf8.h"

const struct cli_option people_options[] = {
	{ "aliases", 0, "FILE", "merge names and mark bots: ALIAS<tab>NAME[<tab>bot]" },
	{ 0 },
};

struct person {
	uint32_t same_as; /* the number of the name that this one is an alias of, or 0 */
	bool bot;
};

static struct intern names;
static struct person *persons; /* by the number of their name */
static size_t person_room;

static uint32_t resolve(uint32_t number)
{
	while (number && persons[number].same_as)
		number = persons[number].same_as;
	return number;
}

static uint32_t enter(struct slice name)
{
	if (intern_is_new(&names, name)) {
		persons =
			mem_grow(persons, &person_room, (size_t)names.count + 1, sizeof(*persons));
		persons[names.count] = (struct person){ 0 };
	}
	return intern_find(&names, name);
}

static void read_alias(struct slice line, struct place place, struct arena *arena)
{
	struct slice alias = text_fold(arena, slice_take(&line, '\t'));
	struct slice name = text_fold(arena, slice_take(&line, '\t')), mark = slice_trim(line);
	uint32_t from, to;

	if (!alias.n || !name.n)
		msg_die_at(place, "an alias and a name are needed, with a tab between them");
	if (mark.n && !slice_ieq(mark, S("bot")))
		msg_die_at(place, "the third column is '%.*s'; it can only be 'bot'",
			   SLICE_ARG(mark));
	from = enter(alias);
	to = resolve(enter(name));
	if (persons[from].same_as && resolve(from) != to && !slice_eq(alias, name))
		msg_die_at(place, "'%.*s' is already an alias of another name", SLICE_ARG(alias));
	if (resolve(from) != to)
		persons[from].same_as = to;
	persons[to].bot |= persons[from].bot || mark.n;
}

static void read_file(const char *file)
{
	struct arena arena = { 0 };
	struct input in;
	struct slice line;

	input_require(&in, file);
	while (input_line(&in, &line)) {
		struct buf repaired = { .arena = &arena };

		utf8_add_repaired(&repaired, line);
		if (!slice_blank(line) && line.p[0] != '#')
			read_alias(buf_slice(&repaired), input_place(&in), &arena);
		arena_reset(&arena);
	}
	input_close_required(&in);
	arena_free(&arena);
}

void people_load(const struct cli *cli)
{
	const char *file = getenv("MX_ALIASES");

	if (file && *file && !cli_has(cli, "aliases"))
		read_file(file);
	for (size_t cursor = 0; (file = cli_next_value(cli, "aliases", &cursor)) != NULL;)
		read_file(file);
}

struct slice people_name(struct slice name)
{
	uint32_t number = resolve(intern_find(&names, name));

	return number ? intern_text(&names, number) : name;
}

bool people_is_bot(struct slice name)
{
	static const struct slice whole[] = {
		SLICE("Hudson"),
		SLICE("Jenkins"),
		SLICE("asfgit"),
		SLICE("asfbot"),
		SLICE("bot"),
		SLICE("ASF subversion and git services"),
		SLICE("Apache Jenkins Server"),
		SLICE("Apache Hudson Server"),
		SLICE("Apache Spark"),
		SLICE("Apache-HBase"),
		SLICE("AmplabJenkins"),
		SLICE("SparkQA"),
		SLICE("genericqa"),
		SLICE("hadoop-yetus"),
		SLICE("buildbot"),
		SLICE("flinkbot"),
		SLICE("githubbot"),
		SLICE("dependabot"),
		SLICE("github-actions"),
		SLICE("coveralls"),
		SLICE("codecov-io"),
		SLICE("codecov-commenter"),
		SLICE("CLAassistant"),
		SLICE("Travis CI"),

		SLICE("jiraposter"),
		SLICE("bugzilla-daemon"),
		SLICE("bugzilla"),
		SLICE("Phabricator"),
	};
	static const struct slice endings[] = {
		SLICE("[bot]"),  SLICE("-bot"), SLICE("_bot"), SLICE(" bot"),
		SLICE("-robot"), SLICE(" QA"),  SLICE("-ci"),  SLICE("-jenkins"),
	};
	uint32_t number = resolve(intern_find(&names, name));
	struct slice login = slice_head(name, slice_find_byte(name, '@'));

	for (size_t i = 0; i < COUNT(endings); i++)
		if (slice_iends(login, endings[i]))
			return true;
	return (number && persons[number].bot) || slice_ends(login, S("Bot")) ||
	       slice_among(login, whole, COUNT(whole));
}

void people_free(void)
{
	intern_free(&names);
	free(persons);
	persons = NULL;
	person_room = 0;
}
