#include "dedupe/seen.h"
#include "base/hash.h"

_Static_assert(SEEN_ORDERS * sizeof(struct tree_node) <= COPIES_INDEX_SIZE, "memory is bounded");

/* A cut wording can be the start of many others. The search gives up after this many of those,
 * or of their copies, which keeps time linear and at worst misses a duplicate. An equal wording is
 * never missed: fewer of its entries than that fit in a window without repeating each other. */
enum { MOST_WORDINGS = 128, MOST_COPIES = 4096 };

struct search {
	struct copies *entries;
	const struct copy *copy;
	enum seen_order order;
	uint64_t hash;
	uint32_t after; /* only entries with a higher number count */
	struct period window;
	struct slice head; /* the wording whose copies are looked at */
	char *room;        /* for that */
	bool has_head, found;
	size_t looked_at;
};

static int64_t day_of(int64_t time)
{
	return date_floor(time, DATE_DAY);
}

/* The hash that entries are sorted by first, for one like the copy but of that time. */
static uint64_t hash_of(const struct copy *copy, enum seen_order order, int64_t time)
{
	if (order == BY_DAY_AND_HEAD)
		return hash_number(copy->kind ^ copy->actor, (uint64_t)day_of(time));
	if (order == BY_EXACT)
		return copy->exact;
	if (order == BY_GIST)
		return (uint64_t)copy->gist << 32 | copy->id;
	return order == BY_HEAD ? copy->kind : copy->kind ^ copy->actor;
}

static bool goes_by_head(enum seen_order order)
{
	return order != BY_EXACT && order != BY_GIST;
}

static int locate_hash(const struct search *s, const struct copy *entry)
{
	return ORDER(hash_of(entry, s->order, entry->time), s->hash);
}

/* The entries with one wording, within the window. */
static int locate_wording(void *context, uint32_t item)
{
	const struct search *s = context;
	const struct copy *entry = copies_get(s->entries, item);
	int place = locate_hash(s, entry);

	if (!place && goes_by_head(s->order))
		place = slice_cmp(copy_head(entry), s->head);
	return place ? place : (entry->time >= s->window.end) - (entry->time < s->window.start);
}

/* The entries that start as the copy does, beyond the wording last looked at. */
static int locate_next_head(void *context, uint32_t item)
{
	const struct search *s = context;
	const struct copy *entry = copies_get(s->entries, item);
	struct slice start = copy_head(s->copy);
	int place = locate_hash(s, entry);

	if (place)
		return place;
	if (s->has_head && slice_cmp(copy_head(entry), s->head) <= 0)
		return -1;
	return slice_cmp(slice_head(copy_head(entry), start.n), start);
}

static bool note_head(void *context, uint32_t item)
{
	struct search *s = context;
	struct slice head = copy_head(copies_get(s->entries, item));

	s->head = (struct slice){ memcpy(s->room, head.p, head.n), head.n };
	return s->has_head = true;
}

static bool try_entry(void *context, uint32_t item)
{
	struct search *s = context;

	s->found = item > s->after && (s->order == BY_GIST ? copy_repeats_gist : copy_repeats)(
					      s->copy, copies_get(s->entries, item));
	return s->found || ++s->looked_at >= (s->order == BY_GIST ? MOST_WORDINGS : MOST_COPIES);
}

/* Puts the next entry that is not in that tree into it. */
static void sort_in(struct seen *seen, enum seen_order order, const struct copy *entry)
{
	struct search s = { &seen->entries, entry, order, .head = copy_head(entry),
			    .window = { entry->time, entry->time + 1 } };

	seen->sorted[order]++;
	if ((order == BY_GIST && !entry->gist) || (order == BY_DAY_AND_HEAD && !entry->precision))
		return;
	s.hash = hash_of(entry, order, entry->time);
	tree_insert(&seen->trees[order], &(struct tree_query){ s.hash, locate_wording, NULL, &s },
		    seen->sorted[order]);
}

static const struct tree *updated_tree(struct seen *seen, enum seen_order order)
{
	while (seen->sorted[order] < seen->entries.count) {
		struct copy entry = *copies_get(&seen->entries, seen->sorted[order] + 1);

		sort_in(seen, order, &entry);
	}
	return &seen->trees[order];
}

static bool search(const struct tree *tree, struct search s)
{
	struct tree_query wording = { s.hash, locate_wording, try_entry, &s };
	struct tree_query next_head = { s.hash, locate_next_head, note_head, &s };

	if (!goes_by_head(s.order))
		return tree_search(tree, &wording) && s.found;
	for (int i = 0; i < MOST_WORDINGS; i++)
		if (!tree_search(tree, &next_head) || tree_search(tree, &wording))
			break;
	return s.found;
}

/* Where entries are sorted by day, the window may reach into a second one. */
static bool find(struct seen *seen, enum seen_order order, const struct copy *copy, uint32_t after)
{
	const struct tree *tree = updated_tree(seen, order);
	struct period window = (order == BY_GIST ? copy_gist_window : copy_window)(copy);
	char room[LONGEST_HEAD];
	struct search s = { &seen->entries, copy,   order,       hash_of(copy, order, window.start),
			    after,          window, .room = room };

	if (search(tree, s))
		return true;
	if (order != BY_DAY_AND_HEAD || day_of(window.start) == day_of(window.end - 1))
		return false;
	s.hash = hash_of(copy, order, window.end - 1);
	return search(tree, s);
}

static bool find_gist(struct seen *seen, const struct copy *copy, uint32_t after)
{
	return copy->gist && seen->has_altered && find(seen, BY_GIST, copy, after);
}

static bool repeats_an_entry(struct seen *seen, const struct copy *copy, uint32_t after)
{
	enum seen_order order = !copy->actor      ? BY_HEAD
				: copy->precision ? BY_DAY_AND_HEAD
						  : BY_ACTOR_AND_HEAD;
	struct copy with_address;

	if (find(seen, BY_EXACT, copy, after))
		return true;
	return copy->wording_cut &&
	       (find(seen, order, copy, after) || (copy_with_address(copy, &with_address) &&
						   find(seen, order, &with_address, after)));
}

static bool is_poor(const struct copy *copy)
{
	return copy->cut || copy->lacks_login || copy->precision < DATE_SECOND;
}

static uint32_t append(struct seen *seen, const struct copy *copy)
{
	uint32_t number = copies_add(&seen->entries, copy);

	seen->has_poor |= is_poor(copy);
	/* While it is at hand, it goes into the trees that are in use. */
	for (enum seen_order order = 0; order < SEEN_ORDERS; order++)
		if (seen->trees[order].roots && seen->sorted[order] == number - 1)
			sort_in(seen, order, copy);
	return number;
}

static struct copy next_copy(struct seen *seen, struct event *ev)
{
	struct copy copy = copy_of(ev);

	if (ev == ev->notice->first)
		seen->records++;
	copy.record = seen->records;
	seen->has_altered |= copy.altered;
	return copy;
}

uint32_t seen_add(struct seen *seen, struct event *ev)
{
	struct copy copy = next_copy(seen, ev);

	return repeats_an_entry(seen, &copy, 0) || find_gist(seen, &copy, 0) ? 0
									     : append(seen, &copy);
}

/* A longer wording is no reason to leave it out: a later search might give up before that one. */
void seen_add_stored(struct seen *seen, struct event *ev)
{
	struct copy copy = next_copy(seen, ev);

	if (!find(seen, BY_EXACT, &copy, 0))
		append(seen, &copy);
}

bool seen_has_better_copy(struct seen *seen, uint32_t number)
{
	struct copy entry;

	if (!seen->has_poor && !seen->has_altered)
		return false;
	entry = *copies_get(&seen->entries, number);
	return (is_poor(&entry) && repeats_an_entry(seen, &entry, number)) ||
	       find_gist(seen, &entry, number);
}

void seen_free(struct seen *seen)
{
	copies_free(&seen->entries);
	for (size_t i = 0; i < SEEN_ORDERS; i++)
		tree_free(&seen->trees[i]);
}
