/* A wrong merge is worse than a missed one. So mentions are joined only by a login on one site, a
 * person's own address or a full name, and a spelling that two people share is nobody's alias. */
#include "issue/people.h"
#include "base/mem.h"
#include "base/output.h"
#include "base/text.h"
#include "base/utf8.h"
#include "event/aliases.h"
#include "tracker/common.h"

enum { MOST_NAMES = 3 }; /* that one person's address may come with, if they share no word */

/* What is found out about an address, in lower case. */
struct address {
	uint32_t names, full_name; /* how many it comes with, and one of them */
	bool joins_nobody;
};

/* And about a spelling. */
struct text {
	uint32_t owner; /* the mention that stands for the person, or 0 */
	bool ambiguous;

	enum spelling best;
	uint64_t uses;
	struct moment first;
};

static struct slice spelt(const struct mentions *all, const struct mention *m, enum spelling which)
{
	return intern_text(&all->texts, m->stated.spellings[which]);
}

/* "Quill, Ada" gives "ada quill". What is no full name of one person gives nothing. */
static struct slice full_name(struct arena *arena, struct slice name)
{
	static const struct slice nobodies[] = {
		SLICE("no name"),
		SLICE("no body"),
		SLICE("john doe"),
		SLICE("anonymous user"),
		SLICE("unknown user"),
		SLICE("deleted user"),
		SLICE("former user"),
		SLICE("mail delivery system"),
		SLICE("not provided"),
		SLICE("your name"),
		SLICE("system administrator"),
		SLICE("cron daemon"),
		SLICE("mail delivery subsystem"),
		SLICE("test user"),
	};
	struct slice first = text_lower(arena, name), last = slice_trim(slice_take(&first, ','));
	struct buf full = { .arena = arena };

	buf_add(&full, slice_trim(first));
	buf_add_item(&full, S(" "), last);
	name = slice_trim(buf_slice(&full));
	/* An archive has put "?" for some of its letters. */
	if (slice_find_byte(name, ' ') == name.n || slice_find_byte(name, '?') < name.n ||
	    slice_has(name, S("...")) || slice_among(name, nobodies, COUNT(nobodies)))
		return S("");
	return name;
}

/* "Ada Quill (Code Review)" and "Ada Quill via RT" give "ada quill": the rest is anyone's. */
static struct slice own_words(struct arena *arena, struct slice name)
{
	static const struct slice marks[] = { SLICE(" ("),   SLICE(" ["),    SLICE(" | "),
					      SLICE(" - "),  SLICE(" via "), SLICE(" from "),
					      SLICE(" on "), SLICE(" at ") };
	struct slice full;

	name = text_lower(arena, name);
	for (size_t i = 0; i < COUNT(marks); i++)
		name.n = slice_find(name, marks[i]);
	full = full_name(arena, name);
	return full.n ? full : name;
}

static bool share_a_word(struct slice a, struct slice b)
{
	enum { LONGEST = 200 };

	for (a = slice_head(a, LONGEST); a.n;) {
		struct slice word = slice_take_word(&a);

		for (struct slice rest = slice_head(b, LONGEST); word.n > 2 && rest.n;)
			if (slice_eq(word, slice_take_word(&rest)))
				return true;
	}
	return false;
}

/* Also an address that the archive hides. */
static bool is_impersonal(struct slice address)
{
	struct slice local = slice_head(address, slice_find_byte(address, '@'));

	return local.n + 1 >= address.n || slice_has(address, S("...")) ||
	       slice_has(address, S(ELLIPSIS)) || slice_find_byte(address, '?') < address.n ||
	       sender_is_relay(local);
}

/* The mentions in an order that the input's does not change. */
static const struct mentions *sorting;

static int by_spellings(const void *a, const void *b)
{
	const struct mention *x = a, *y = b;
	int order = 0;

	for (enum spelling i = TOLD; !order && i < SPELLINGS; i++)
		order = slice_cmp(spelt(sorting, x, i), spelt(sorting, y, i));
	return order;
}

/* Marks the addresses of lists and relays: by their names, or by the many who write from them. */
static void judge_addresses(struct mentions *all, struct intern *addresses, struct address **judged,
			    struct arena *arena)
{
	struct intern pairs = { 0 };

	*judged = mem_zeroed((size_t)all->distinct.count + 1, sizeof(**judged));
	for (uint32_t i = 1; i <= all->distinct.count; i++, arena_reset(arena)) {
		const struct mention *m = &all->items[i];
		struct slice address = text_lower(arena, spelt(all, m, ADDRESS)),
			     name = spelt(all, m, NAME);
		struct slice full = full_name(arena, name);
		struct address *t = &(*judged)[intern_add(addresses, address)];
		struct slice earlier = intern_text(&all->texts, t->full_name);

		t->joins_nobody |= m->stated.of_list || is_impersonal(address);
		/* A login's name may be anything, and still be one person's. */
		if (m->stated.spellings[LOGIN] || !name.n ||
		    share_a_word(own_words(arena, name), own_words(arena, earlier)) ||
		    (full.n && slice_eq(full, full_name(arena, earlier))))
			continue;
		t->names +=
			intern_is_new(&pairs, text_join(arena, address, text_lower(arena, name)));
		t->joins_nobody |= t->names > MOST_NAMES || (full.n && earlier.n);
		if (full.n)
			t->full_name = m->stated.spellings[NAME];
	}
	intern_free(&pairs);
}

static uint32_t person_of(struct mentions *all, uint32_t mention)
{
	uint32_t person = mention;

	while (all->items[person].same_as)
		person = all->items[person].same_as;
	while (mention != person) {
		uint32_t next = all->items[mention].same_as;

		all->items[mention].same_as = person;
		mention = next;
	}
	return person;
}

/* What joins mentions, each with the first that had it. */
struct links {
	struct intern names;
	uint32_t *first;
	size_t room;
};

static void join_by(struct mentions *all, struct links *links, uint32_t mention, struct slice kind,
		    struct slice link, struct arena *arena)
{
	struct slice name = text_join(arena, kind, link);
	uint32_t a, b;

	if (!link.n)
		return;
	if (intern_is_new(&links->names, name)) {
		links->first = mem_grow(links->first, &links->room, (size_t)links->names.count + 1,
					sizeof(*links->first));
		links->first[links->names.count] = mention;
	}
	a = person_of(all, links->first[intern_find(&links->names, name)]);
	b = person_of(all, mention);
	if (a != b)
		all->items[b].same_as = a;
}

/* A login that anyone may go by. */
static bool is_shared(struct slice login)
{
	static const struct slice guests[] = { SLICE("anonymous"), SLICE("guest"), SLICE("ghost") };

	return slice_among(login, guests, COUNT(guests)) ||
	       sender_is_relay(slice_head(login, slice_find_byte(login, '@')));
}

static void join_mentions(struct mentions *all)
{
	struct intern addresses = { 0 };
	struct links links = { 0 };
	struct arena arena = { 0 };
	struct address *judged;

	judge_addresses(all, &addresses, &judged, &arena);
	for (uint32_t i = 1; i <= all->distinct.count; i++, arena_reset(&arena)) {
		struct mention *m = &all->items[i];
		struct slice address = text_lower(&arena, spelt(all, m, ADDRESS)),
			     login = spelt(all, m, LOGIN);
		struct slice site =
			text_join(&arena, intern_text(&all->texts, m->stated.site), S("\t"));

		if (!judged[intern_find(&addresses, address)].joins_nobody)
			join_by(all, &links, i, S("@"), address, &arena);
		else if (m->stated.spellings[NAME] || login.n)
			m->stated.spellings[ADDRESS] = 0;
		if (!is_shared(login))
			join_by(all, &links, i, site, login, &arena);
		join_by(all, &links, i, S("\t"), full_name(&arena, spelt(all, m, NAME)), &arena);
		join_by(all, &links, i, S("\t"), full_name(&arena, spelt(all, m, TOLD)), &arena);
		join_by(all, &links, i, S("\n"), spelt(all, m, TOLD), &arena);
		/* One word that is all there is to go by. */
		if (!login.n && !m->stated.spellings[ADDRESS])
			join_by(all, &links, i, S("\n"), spelt(all, m, NAME), &arena);
	}
	intern_free(&addresses);
	intern_free(&links.names);
	free(links.first);
	free(judged);
	arena_free(&arena);
}

/* A login that stands alone, as in a value or behind a relay, claims no text that has an owner. */
static bool is_bare_login(const struct mention *m)
{
	return !m->stated.spellings[NAME] && !m->stated.spellings[ADDRESS] &&
	       !m->stated.spellings[TOLD];
}

static void find_owners(struct mentions *all, struct text *texts)
{
	for (int bare = 0; bare < 2; bare++) {
		for (uint32_t i = 1; i <= all->distinct.count; i++) {
			const struct mention *m = &all->items[i];

			for (enum spelling s = TOLD; is_bare_login(m) == bare && s < SPELLINGS;
			     s++) {
				struct text *t = &texts[m->stated.spellings[s]];

				if (!t->owner)
					*t = (struct text){ .owner = person_of(all, i),
							    .best = s,
							    .first = m->first };
				t->ambiguous |= (!bare && t->owner != person_of(all, i)) ||
						(s == LOGIN && is_shared(spelt(all, m, s)));
				t->best = s < t->best ? s : t->best;
				t->uses += m->count;
				if (moment_order(&m->first, &t->first) < 0)
					t->first = m->first;
			}
		}
	}
	texts->owner = 0;
}

/* The user's name, else the name most used, else a login or an address. */
static bool is_better_name(const struct mentions *all, const struct text *texts, uint32_t a,
			   uint32_t b)
{
	struct slice x = intern_text(&all->texts, a), y = intern_text(&all->texts, b);

	if (!b || texts[a].best != texts[b].best)
		return !b || texts[a].best < texts[b].best;
	if (texts[a].uses != texts[b].uses)
		return texts[a].uses > texts[b].uses;
	if (slice_has(x, S(",")) != slice_has(y, S(",")))
		return slice_has(y, S(","));
	return x.n != y.n ? x.n > y.n : slice_cmp(x, y) < 0;
}

/* For each text, the text that is its person's name. An ambiguous one is its own. */
static uint32_t *choose_names(struct mentions *all, const struct text *texts)
{
	uint32_t *names = mem_zeroed((size_t)all->texts.count + 1, sizeof(*names));

	for (uint32_t i = 1; i <= all->texts.count; i++)
		if (texts[i].owner && !texts[i].ambiguous &&
		    is_better_name(all, texts, i, all->items[texts[i].owner].name))
			all->items[texts[i].owner].name = i;
	for (uint32_t i = 1; i <= all->texts.count; i++)
		if (texts[i].owner)
			names[i] = texts[i].ambiguous ? i : all->items[texts[i].owner].name;
	return names;
}

struct debut {
	struct moment first;
	struct slice text;
	uint32_t name;
};

static int by_debut(const void *a, const void *b)
{
	const struct debut *x = a, *y = b;
	int order = moment_order(&x->first, &y->first);

	return order ? order : slice_cmp(x->text, y->text);
}

/* For each name, its person's number by first event. */
static uint32_t *number_people(const struct mentions *all, const struct text *texts,
			       const uint32_t *names)
{
	struct debut *debuts = mem_resize(NULL, all->texts.count, sizeof(*debuts));
	uint32_t *numbers = mem_zeroed((size_t)all->texts.count + 1, sizeof(*numbers)), count = 0;

	for (uint32_t i = 1; i <= all->texts.count; i++)
		debuts[i - 1] =
			(struct debut){ texts[i].first, intern_text(&all->texts, i), names[i] };
	mem_sort(debuts, all->texts.count, sizeof(*debuts), by_debut);
	for (uint32_t i = 0; i < all->texts.count; i++)
		if (debuts[i].name && !numbers[debuts[i].name])
			numbers[debuts[i].name] = ++count;
	free(debuts);
	return numbers;
}

static int by_line(const void *a, const void *b)
{
	return slice_cmp(*(const struct slice *)a, *(const struct slice *)b);
}

void people_print(struct mentions *all, bool anonymous)
{
	struct text *texts = mem_zeroed((size_t)all->texts.count + 1, sizeof(*texts));
	struct arena arena = { 0 };
	struct texts lines = { .arena = &arena };
	uint32_t *names, *numbers;

	sorting = all;
	if (all->distinct.count)
		mem_sort(all->items + 1, all->distinct.count, sizeof(*all->items), by_spellings);
	join_mentions(all);
	find_owners(all, texts);
	names = choose_names(all, texts);
	numbers = number_people(all, texts, names);
	for (uint32_t i = 1; i <= all->texts.count; i++) {
		struct slice alias = intern_text(&all->texts, i);
		struct buf line = { .arena = &arena };

		if (!names[i] || (names[i] == i && !anonymous))
			continue;
		alias_add_cell(&line, alias);
		buf_add_byte(&line, '\t');
		alias_add_cell(&line,
			       anonymous ? S("person-") : intern_text(&all->texts, names[i]));
		if (anonymous)
			buf_add_number(&line, numbers[names[i]], 1);
		texts_add(&lines, buf_slice(&line));
	}
	mem_sort(lines.items, lines.count, sizeof(*lines.items), by_line);
	for (size_t i = 0; i < lines.count; i++)
		output_line(lines.items[i]);
	arena_free(&arena);
	free(numbers);
	free(names);
	free(texts);
}
