/* Mail that was held back has all its tables first, one for each run of one person's changes, and
 * then all its comments. Nothing ties a comment to a table but its author. */
#include "base/text.h"
#include "tracker/bugzilla/bugzilla.h"

enum {
	LONGEST_LINE = 1000,   /* a text whose first is longer, or is all of it, was flattened */
	MOST_SKIPPED = 5,      /* private comments, which a list is not sent, between two others */
	MOST_TABLES_TRIED = 64 /* for one comment */
};

#define ANY_NUMBER UINT64_MAX

struct heading {
	size_t start; /* the text's length if there is none */
	struct slice number, who, below;
};

/* "--- Comment #2 from Ada Quill <ada@example.org> ---" and its older forms, by the offset of the
 * word "Comment". */
static bool read_heading(struct slice text, size_t i, struct heading *found)
{
	struct slice above = slice_rtrim(slice_head(text, i)), rest = slice_from(text, i);
	struct match m;

	*found = (struct heading){ 0 };
	if (pattern_match("Comment #%d from ", rest, &m))
		found->number = m.hole[0];
	else if (!slice_chop(&above, S(" Additional")) ||
		 !pattern_match("Comments From ", rest, &m))
		return false;
	if (!text_last_dash(above))
		return false;
	found->start = text_chop_dashes(above).n;
	rest = m.rest;
	/* In flattened text, a dash that ends the line may be far behind the heading's own. */
	if ((pattern_match("%t %-%$", rest, &m) && !slice_has(m.hole[0], S(" --- "))) ||
	    pattern_match_any(PATTERNS("%t --- ", "%t"), rest, &m)) {
		found->who = m.hole[0];
		rest = m.rest;
	}
	found->below = slice_from(rest, slice_run(rest, is_blank));
	return true;
}

/* A person can paste a heading. Bugzilla's own has the next number, and an empty line above it
 * wherever lines are kept. */
static bool follows(struct slice text, const struct heading *heading, uint64_t last, bool flat)
{
	struct slice above = slice_head(text, heading->start), digits = heading->number;
	struct slice words = slice_rtrim(above), gap = slice_after(above, words);
	uint64_t number;

	slice_take_line(&gap);
	if (flat ? slice_last(words) == '>' : slice_last(gap) != '\n')
		return false;
	if (!slice_take_number(&digits, &number))
		return !heading->number.n;
	return number > last && number - last <= MOST_SKIPPED + 1;
}

static struct heading find_heading(struct slice text, uint64_t last)
{
	struct slice start = slice_head(slice_ltrim(text), LONGEST_LINE);
	bool flat = slice_find_byte(start, '\n') == start.n;
	struct heading found;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("Comment"))) < text.n; i++)
		if (read_heading(text, i, &found) &&
		    (last == ANY_NUMBER || follows(text, &found, last, flat)))
			return found;
	return (struct heading){ .start = text.n };
}

size_t bugzilla_find_comment(struct slice text, bool new)
{
	return find_heading(text, new ? 0 : ANY_NUMBER).start;
}

/* Takes the comment whose heading starts the text. */
static void take_comment(struct arena *arena, struct value *text, struct save *save)
{
	struct heading heading = find_heading(text->text, ANY_NUMBER);
	struct value below = value_from(*text, text->text.n - heading.below.n);
	uint64_t number = 0;

	*save = (struct save){ .number = heading.number };
	slice_take_number(&heading.number, &number);
	save->who = bugzilla_person(arena, value_part(*text, heading.who));
	save->text = value_head(below, find_heading(below.text, number).start);
	save->comment = value_head(*text, text->text.n - below.text.n + save->text.text.n);
	*text = value_from(below, save->text.text.n);
}

static void add(struct arena *arena, struct saves *saves, struct save save)
{
	saves->items =
		arena_grow(arena, saves->items, &saves->room, saves->count + 1, sizeof(save));
	saves->items[saves->count++] = save;
}

/* A table without a head may be anyone's, and a name that is cut anyone's who starts so. */
static bool may_be_same(const struct person *a, const struct person *b)
{
	struct value x = person_known_as(a), y = person_known_as(b);

	if (!x.text.n || !y.text.n ||
	    (a->name.n && slice_eq(a->name, b->name) && (!a->login.n || !b->login.n)))
		return true;
	if (!y.cut)
		return slice_ieq(x.text, y.text);
	/* What is left of an address may not be known for one, and then counts to the name. */
	if (a->name.n ? slice_starts(b->name, a->name) : !b->login.n)
		return true;
	return slice_starts(a->name, y.text) || slice_starts(x.text, slice_take_word(&y.text));
}

/* The first table from `next` on that is the commenter's; else the count of tables. */
static size_t find_table_of(const struct saves *tables, size_t next, const struct person *who)
{
	for (size_t i = next; i < tables->count && i - next < MOST_TABLES_TRIED; i++)
		if (may_be_same(&tables->items[i].who, who))
			return i;
	return tables->count;
}

/* Tables keep their order, and comments theirs. Where that leaves a choice, the text's holds. */
struct saves bugzilla_read_saves(struct arena *arena, struct value tables, struct value comments)
{
	struct saves changed = { 0 }, alone = { 0 }, saves = { 0 };
	struct save save;
	size_t next = 0;

	while (bugzilla_take_table(arena, &tables, &save))
		add(arena, &changed, save);
	for (bool more = true; more; alone.count = 0) {
		size_t own = changed.count;

		while (comments.text.n && own == changed.count) {
			take_comment(arena, &comments, &save);
			own = find_table_of(&changed, next, &save.who);
			if (own == changed.count)
				add(arena, &alone, save);
		}
		while (next < own)
			add(arena, &saves, changed.items[next++]);
		for (size_t i = 0; i < alone.count; i++)
			add(arena, &saves, alone.items[i]);
		more = own < changed.count;
		if (more) {
			const struct save *table = &changed.items[next++];

			save.table = table->table;
			save.rows = table->rows;
			save.runs_on = table->runs_on;
			if (table->who.login.n || !person_known_as(&save.who).text.n)
				save.who = table->who;
			add(arena, &saves, save);
		}
	}
	return saves;
}
