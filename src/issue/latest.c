#include "issue/latest.h"
#include "base/mem.h"
#include "base/utf8.h"

struct slice latest_of(struct slice earlier, struct slice later)
{
	struct slice start = later;

	return slice_chop(&start, S(ELLIPSIS)) && slice_starts(earlier, start) ? earlier : later;
}

enum { MOST_ITEMS_TRIED = 1000 }; /* which keeps time linear */

/* A list is replayed as the additions and removals since it was last quoted whole. */
struct item {
	struct slice text; /* without the mark of a cut */
	size_t order;
	bool added, cut;
};

struct list {
	struct item *items;
	size_t count, room;
	struct arena *arena;
};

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
		struct item item = { slice_head(text, slice_find(text, S(", "))), list->count,
				     added, false };

		text = slice_from(text, item.text.n + 2);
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
static struct slice join_items(struct list *list)
{
	struct buf joined = { .arena = list->arena };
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
	for (size_t i = 0; i < list->count; i++) {
		if (items[i].added) {
			buf_add_item(&joined, S(", "), items[i].text);
			buf_add(&joined, items[i].cut ? S(ELLIPSIS) : S(""));
		}
	}
	return buf_slice(&joined);
}

static void replay_items(const struct history *h, const struct step *step, uint32_t label,
			 struct list *list)
{
	struct values changes = history_values(h, step->changes),
		      facts = history_values(h, step->facts);

	for (size_t i = 0; i < changes.count; i++) {
		if (changes.items[i].label == label && changes.items[i].flags & VALUE_OF_ITEMS) {
			note_items(list, intern_text(&h->texts, changes.items[i].old), false);
			note_items(list, intern_text(&h->texts, changes.items[i].new), true);
		}
	}
	for (size_t i = 0; i < facts.count; i++) {
		if (facts.items[i].label == label && facts.items[i].flags & VALUE_OF_ITEMS) {
			if (!(facts.items[i].flags & VALUE_NEW_CUT))
				list->count = 0;
			note_items(list, intern_text(&h->texts, facts.items[i].new), true);
		}
	}
}

static struct slice replay_single(const struct history *h, uint32_t values, uint32_t label,
				  struct slice so_far)
{
	struct values all = history_values(h, values);

	for (size_t i = 0; i < all.count; i++)
		if (all.items[i].label == label && !(all.items[i].flags & VALUE_OF_ITEMS))
			so_far = latest_of(so_far, intern_text(&h->texts, all.items[i].new));
	return so_far;
}

struct slice latest_value(const struct issue *issue, uint32_t label, struct arena *arena)
{
	struct list list = { .arena = arena };
	struct slice value = S("");

	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		value = replay_single(issue->history, step->facts, label, value);
		value = replay_single(issue->history, step->changes, label, value);
		replay_items(issue->history, step, label, &list);
	}
	return list.count ? join_items(&list) : value;
}

/* A person's reply repeats an old title, so it counts only where there is no other. */
struct slice latest_title(const struct issue *issue)
{
	struct slice title = S("");

	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++)
		if (step->title && (step->source != SOURCE_MAIL || !title.n))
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
		struct values changes = history_values(h, step->changes),
			      facts = history_values(h, step->facts);

		for (size_t i = 0; i < changes.count; i++) {
			const struct value *v = &changes.items[i];
			struct reached *reached = reached_for(h, v->label);

			gaps += !(v->flags & (VALUE_OLD_CUT | VALUE_OF_LIST)) && v->old_hash &&
				reached->hash && v->old_hash != reached->hash;
			reached->hash = v->flags & VALUE_NEW_CUT ? 0 : v->new_hash;
			reached->changed_by = step;
		}
		for (size_t i = 0; i < facts.count; i++) {
			struct reached *reached = reached_for(h, facts.items[i].label);

			if (reached->changed_by != step && !(facts.items[i].flags & VALUE_NEW_CUT))
				reached->hash = facts.items[i].new_hash;
		}
	}
	return gaps;
}
