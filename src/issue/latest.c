#include "issue/latest.h"
#include "base/mem.h"
#include "base/utf8.h"

struct slice latest_of(struct slice earlier, struct slice later)
{
	struct slice start = later;

	return slice_chop(&start, S(ELLIPSIS)) && slice_starts(earlier, start) ? earlier : later;
}

enum { MOST_ITEMS_TRIED = 1000, MOST_COMPOUNDS = 32 }; /* which keeps time linear */

/* A list is replayed as the additions and removals since it was last quoted whole. */
struct item {
	struct slice text; /* without the mark of a cut */
	size_t order;
	bool added, cut;
};

struct list {
	struct item *items;
	size_t count, room;
	struct texts compounds; /* members that changes name, and that hold a comma and a space */
	struct arena *arena;
};

/* The length of a compound with which a quoted list starts, though it was parted; else 0. */
static size_t compound_length(struct slice members, struct slice compound)
{
	for (size_t i = 0; i < compound.n; i++)
		if (slice_at(members, i) != compound.p[i] &&
		    (slice_at(members, i) != MEMBER_END || compound.p[i] != ' '))
			return 0;
	return members.n == compound.n || slice_at(members, compound.n + 1) == MEMBER_END
		       ? compound.n
		       : 0;
}

static struct slice take_member(const struct list *list, struct slice *members)
{
	size_t end = slice_find_byte(*members, MEMBER_END);
	struct slice member = slice_head(*members, end < members->n ? end - 1 : end);

	for (size_t i = 0; i < list->compounds.count; i++)
		if (compound_length(*members, list->compounds.items[i]) > member.n)
			member = list->compounds.items[i];
	*members = slice_from(*members, member.n + 2);
	return member;
}

/* A cut removal tells which item went only if just one starts so. */
static bool find_removed(const struct list *list, struct item *removal)
{
	struct slice start = removal->text;
	bool found = false;

	for (size_t i = list->count; i-- > 0 && list->count - i <= MOST_ITEMS_TRIED;) {
		struct slice text = list->items[i].text;

		if (!list->items[i].added || !slice_starts(text, start))
			continue;
		if (found && !slice_eq(text, removal->text))
			return false;
		removal->text = text;
		found = true;
	}
	return found;
}

static void note_items(struct list *list, struct slice text, bool added)
{
	while (text.n) {
		struct item item = { take_member(list, &text), list->count, added, false };

		item.cut = slice_chop(&item.text, S(ELLIPSIS));
		if (item.cut && !added && !find_removed(list, &item))
			continue;
		list->items = arena_grow(list->arena, list->items, &list->room, list->count + 1,
					 sizeof(item));
		list->items[list->count++] = item;
	}
}

static int by_order(const void *a, const void *b)
{
	return ORDER(((const struct item *)a)->order, ((const struct item *)b)->order);
}

static int by_text(const void *a, const void *b)
{
	int order = slice_cmp(((const struct item *)a)->text, ((const struct item *)b)->text);

	return order ? order : by_order(a, b);
}

/* The last word on each item counts. A cut one gives way to one that it is the start of. */
static void settle_items(struct list *list, struct texts *members)
{
	struct item *items = list->items;

	mem_sort(items, list->count, sizeof(*items), by_text);
	for (size_t i = 0; i + 1 < list->count; i++) {
		if (slice_eq(items[i].text, items[i + 1].text)) {
			items[i + 1].cut &= items[i].cut;
			items[i + 1].order = items[i].added ? items[i].order : items[i + 1].order;
			items[i].added = false;
		} else if (items[i].cut && slice_starts(items[i + 1].text, items[i].text)) {
			items[i].added = false;
		}
	}
	mem_sort(items, list->count, sizeof(*items), by_order);
	for (size_t i = 0; i < list->count; i++)
		if (items[i].added && items[i].text.n)
			texts_add(members,
				  value_marked(list->arena,
					       (struct value){ items[i].text, items[i].cut }));
}

/* A quoted list does not show which of its commas belong to a member, but a change does. */
static void find_compounds(const struct issue *issue, uint32_t label, struct texts *compounds)
{
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		struct settings all = history_settings(issue->history, step->changes);

		for (size_t i = 0; i < all.count && compounds->count < MOST_COMPOUNDS; i++) {
			const struct setting *s = &all.items[i];
			struct slice member =
				intern_text(&issue->history->texts, s->new ? s->new : s->old);

			if (s->label == label && s->flags & SETTING_OF_ITEMS &&
			    slice_has(member, S(", ")) &&
			    slice_find_byte(member, MEMBER_END) == member.n)
				texts_add(compounds, member);
		}
	}
}

static void replay_items(const struct history *h, const struct step *step, uint32_t label,
			 struct list *list)
{
	struct settings changes = history_settings(h, step->changes),
			quoted = history_settings(h, step->quoted);

	for (size_t i = 0; i < changes.count; i++) {
		if (changes.items[i].label == label && changes.items[i].flags & SETTING_OF_ITEMS) {
			note_items(list, intern_text(&h->texts, changes.items[i].old), false);
			note_items(list, intern_text(&h->texts, changes.items[i].new), true);
		}
	}
	for (size_t i = 0; i < quoted.count; i++) {
		if (quoted.items[i].label == label && quoted.items[i].flags & SETTING_OF_ITEMS) {
			if (!(quoted.items[i].flags & SETTING_NEW_CUT))
				list->count = 0;
			note_items(list, intern_text(&h->texts, quoted.items[i].new), true);
		}
	}
}

static struct slice replay_single(const struct history *h, uint32_t values, uint32_t label,
				  struct slice so_far)
{
	struct settings all = history_settings(h, values);

	for (size_t i = 0; i < all.count; i++)
		if (all.items[i].label == label && !(all.items[i].flags & SETTING_OF_ITEMS))
			so_far = latest_of(so_far, intern_text(&h->texts, all.items[i].new));
	return so_far;
}

struct slice latest_value(const struct issue *issue, uint32_t label, struct arena *arena)
{
	struct list list = { .compounds = { .arena = arena }, .arena = arena };
	struct texts members = { .arena = arena };
	struct buf printed = { .arena = arena };
	struct slice value = S("");

	find_compounds(issue, label, &list.compounds);
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		value = replay_single(issue->history, step->quoted, label, value);
		value = replay_single(issue->history, step->changes, label, value);
		replay_items(issue->history, step, label, &list);
	}
	settle_items(&list, &members);
	if (list.count)
		return texts_join(&members, S(", "));
	while (value.n)
		buf_add_item(&printed, S(" "), slice_take(&value, MEMBER_END));
	return buf_slice(&printed);
}

/* A person's reply repeats an old title, so it counts only where there is no other. */
struct slice latest_title(const struct issue *issue)
{
	struct slice title = S("");

	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++)
		if (step->title && (!step->loose_title || !title.n))
			title = latest_of(title, intern_text(&issue->history->texts, step->title));
	return title;
}

struct slice latest_url(const struct issue *issue)
{
	for (size_t i = issue->count; i-- > 0;)
		if (issue->steps[i].url)
			return intern_text(&issue->history->texts, issue->steps[i].url);
	return S("");
}

/* What the replay has reached for one label: a hash, or 0 if that is empty, cut or unknown. */
struct reached {
	uint64_t hash;
	const struct step *changed_by;
	uint64_t round; /* what an earlier count left here is void */
};

static struct reached *reached_for(struct history *h, uint32_t label)
{
	struct reached *reached = &h->reached[label];

	if (reached->round != h->gap_round)
		*reached = (struct reached){ .round = h->gap_round };
	return reached;
}

uint64_t latest_gaps(const struct issue *issue)
{
	struct history *h = issue->history;
	uint64_t gaps = 0;

	if (!h->reached)
		h->reached = mem_zeroed((size_t)h->labels.count + 1, sizeof(*h->reached));
	h->gap_round++;
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		struct settings changes = history_settings(h, step->changes),
				quoted = history_settings(h, step->quoted);

		for (size_t i = 0; i < changes.count; i++) {
			const struct setting *v = &changes.items[i];
			struct reached *reached = reached_for(h, v->label);

			gaps += !(v->flags & (SETTING_OLD_CUT | SETTING_OF_LIST)) && v->old_hash &&
				reached->hash && v->old_hash != reached->hash;
			reached->hash = v->flags & SETTING_NEW_CUT ? 0 : v->new_hash;
			reached->changed_by = step;
		}
		for (size_t i = 0; i < quoted.count; i++) {
			struct reached *reached = reached_for(h, quoted.items[i].label);

			if (reached->changed_by != step &&
			    !(quoted.items[i].flags & SETTING_NEW_CUT))
				reached->hash = quoted.items[i].new_hash;
		}
	}
	return gaps;
}
