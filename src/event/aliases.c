#include "event/aliases.h"
#include "base/input.h"
#include "base/intern.h"
#include "base/mem.h"
#include "base/text.h"
#include "base/utf8.h"
#include "event/link.h"

const struct cli_option alias_options[] = {
	{ "aliases", 0, "FILE",
	  "merge names and sites, mark bots and closed statuses; repeatable" },
	{ 0 },
};

enum { MOST_SITE_STEPS = 32 };

struct entry {
	uint32_t same_as; /* the number of the name that this one is an alias of, or 0 */
	bool bot;
};

struct table {
	struct intern names;
	struct entry *entries; /* by the number of their name */
	size_t room;
};

/* A status stands in lower case, as an alias of "OPEN" or "CLOSED". */
static struct table people, sites, statuses;

static uint32_t resolve(struct table *table, uint32_t number)
{
	uint32_t last = number;

	while (last && table->entries[last].same_as)
		last = table->entries[last].same_as;
	/* So that a long chain is walked only once. */
	while (number != last) {
		uint32_t next = table->entries[number].same_as;

		table->entries[number].same_as = last;
		number = next;
	}
	return last;
}

static uint32_t enter(struct table *table, struct slice name)
{
	if (intern_is_new(&table->names, name)) {
		table->entries = mem_grow(table->entries, &table->room,
					  (size_t)table->names.count + 1, sizeof(struct entry));
		table->entries[table->names.count] = (struct entry){ 0 };
	}
	return intern_find(&table->names, name);
}

static struct entry *join(struct table *table, struct slice alias, struct slice name,
			  struct place place)
{
	uint32_t from = enter(table, alias), to = resolve(table, enter(table, name));

	if (table->entries[from].same_as && resolve(table, from) != to && !slice_eq(alias, name))
		msg_die_at(place, "'%.*s' is already %s", SLICE_ARG(alias),
			   table == &statuses ? "said to mean the opposite"
					      : "an alias of another name");
	if (resolve(table, from) != to)
		table->entries[from].same_as = to;
	table->entries[to].bot |= table->entries[from].bot;
	return &table->entries[to];
}

/* Empty for a name that the table lacks. */
static struct slice look_up(struct table *table, struct slice name)
{
	return intern_text(&table->names, resolve(table, intern_find(&table->names, name)));
}

/* A site may be pasted as a link. */
static struct slice bare_site(struct slice site)
{
	if (!slice_ieat(&site, S("https://")))
		slice_ieat(&site, S("http://"));
	if (site.n > 1)
		slice_chop(&site, S("/"));
	return site;
}

static void read_site(struct slice old, struct slice new, struct place place)
{
	old = bare_site(old);
	new = bare_site(new);
	if (!old.n || !new.n || slice_find_byte(new, ' ') < new.n)
		msg_die_at(place, "a site is written as in a key, such as bugs.example.org/kelp");
	join(&sites, old, new, place);
}

/* A spreadsheet puts quotes around a cell, and doubles those within it. */
static struct slice take_cell(struct slice *line, struct arena *arena)
{
	struct slice cell = text_fold(arena, slice_take(line, '\t')), rest = cell;
	struct buf plain = { .arena = arena };

	if (!slice_eat(&rest, S("\"")) || !slice_chop(&rest, S("\"")))
		return cell;
	while (slice_find_byte(rest, '"') < rest.n) {
		buf_add(&plain, slice_take(&rest, '"'));
		if (!slice_eat(&rest, S("\"")))
			return cell;
		buf_add_byte(&plain, '"');
	}
	buf_add(&plain, rest);
	return slice_trim(buf_slice(&plain));
}

void alias_add_cell(struct buf *line, struct slice name)
{
	bool quoted = slice_starts(name, S("\""));

	/* A line that started with "#" would be a comment. */
	buf_add(line, quoted ? S(" \"") : slice_starts(name, S("#")) ? S(" ") : S(""));
	for (size_t i = 0; i < name.n; i++)
		buf_add_repeated(line, (struct slice){ name.p + i, 1 },
				 quoted && name.p[i] == '"' ? 2 : 1);
	buf_add(line, quoted ? S("\"") : S(""));
}

static void read_line(struct slice line, struct place place, struct arena *arena)
{
	struct slice alias = take_cell(&line, arena), name = take_cell(&line, arena);
	struct slice kind =
		slice_has(line = slice_trim(line), S("\t")) ? line : take_cell(&line, arena);
	bool open = slice_ieq(name, S("open"));

	if (!alias.n || !name.n)
		msg_die_at(place, "an alias and a name are needed, with a tab between them");
	if (!kind.n || slice_ieq(kind, S("bot")))
		join(&people, alias, name, place)->bot |= kind.n > 0;
	else if (slice_ieq(kind, S("site")))
		read_site(alias, name, place);
	else if (!slice_ieq(kind, S("status")))
		msg_die_at(place,
			   "the third column is '%.*s'; it can only be 'bot', 'site' or 'status'",
			   SLICE_ARG(kind));
	else if (open || slice_ieq(name, S("closed")))
		join(&statuses, text_lower(arena, alias), open ? S("OPEN") : S("CLOSED"), place);
	else
		msg_die_at(place, "a status is 'open' or 'closed', not '%.*s'", SLICE_ARG(name));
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
		for (struct slice rest = buf_slice(&repaired); rest.n;) {
			line = slice_take(&rest, '\r');
			if (!slice_blank(line) && line.p[0] != '#' && !slice_starts(line, S("\"#")))
				read_line(line, input_place(&in), &arena);
		}
		arena_reset(&arena);
	}
	input_close_required(&in);
	arena_free(&arena);
}

void aliases_load(const struct cli *cli)
{
	const char *file = getenv("MX_ALIASES");

	if (file && *file && !cli_has(cli, "aliases"))
		read_file(file);
	for (size_t cursor = 0; (file = cli_next_value(cli, "aliases", &cursor)) != NULL;)
		read_file(file);
}

bool aliases_name_people(void)
{
	return people.names.count > 0;
}

bool aliases_name_statuses(void)
{
	return statuses.names.count > 0;
}

struct slice alias_of_person(struct slice name)
{
	struct slice other = people.names.count ? look_up(&people, name) : S("");

	return other.n ? other : name;
}

bool alias_is_bot(struct slice name)
{
	uint32_t number = resolve(&people, intern_find(&people.names, name));

	return number && people.entries[number].bot;
}

struct slice alias_of_key(struct arena *arena, struct slice key)
{
	struct slice site;

	if (!sites.names.count)
		return key;
	site = key_project(key);
	for (int depth = 0; site.n && depth < MOST_SITE_STEPS; depth++) {
		struct slice new = look_up(&sites, site);
		size_t slash = slice_rfind(site, S("/"));

		if (new.n)
			return text_join(arena, new, slice_from(key, site.n));
		site.n = slash < site.n ? slash : 0;
	}
	return key;
}

enum state alias_of_status(struct arena *arena, struct slice status)
{
	struct slice state;

	if (!statuses.names.count)
		return STATE_NONE;
	state = look_up(&statuses, text_lower(arena, text_fold(arena, status)));
	return !state.n ? STATE_NONE : slice_eq(state, S("OPEN")) ? STATE_OPEN : STATE_CLOSED;
}

void aliases_free(void)
{
	struct table *const all[] = { &people, &sites, &statuses };

	for (size_t i = 0; i < COUNT(all); i++) {
		intern_free(&all[i]->names);
		free(all[i]->entries);
		*all[i] = (struct table){ 0 };
	}
}
