#include "dedupe/ledger.h"
#include "base/mem.h"

/* A cut wording can be the start of many others. The search gives up after this many of those,
 * or of their copies, which keeps time linear and at worst misses a duplicate. */
enum { MOST_WORDINGS = 128, MOST_COPIES = 4096 };

struct search {
	const struct identity *entries, *copy;
	uint32_t after; /* only entries with a higher number count */
	struct period window;
	struct slice head; /* the wording whose copies are looked at */
	bool has_head, found;
	size_t looked_at;
};

static int locate_time(const struct search *s, const struct identity *entry)
{
	return (entry->time >= s->window.end) - (entry->time < s->window.start);
}

static int locate_wording(void *context, uint32_t item)
{
	const struct search *s = context;
	const struct identity *entry = &s->entries[item];

	return entry->exact != s->copy->exact ? ORDER(entry->exact, s->copy->exact)
					      : locate_time(s, entry);
}

static int locate_head(void *context, uint32_t item)
{
	const struct search *s = context;
	const struct identity *entry = &s->entries[item];
	int order = ORDER(entry->kind, s->copy->kind);

	if (!order)
		order = slice_cmp(identity_head(entry), s->head);
	return order ? order : locate_time(s, entry);
}

/* The entries that start as the copy does, beyond the wording last looked at. */
static int locate_next_head(void *context, uint32_t item)
{
	const struct search *s = context;
	const struct identity *entry = &s->entries[item];
	struct slice start = identity_head(s->copy);

	if (entry->kind != s->copy->kind)
		return ORDER(entry->kind, s->copy->kind);
	if (s->has_head && slice_cmp(identity_head(entry), s->head) <= 0)
		return -1;
	return slice_cmp(slice_head(identity_head(entry), start.n), start);
}

static bool note_head(void *context, uint32_t item)
{
	struct search *s = context;

	s->head = identity_head(&s->entries[item]);
	return s->has_head = true;
}

static bool try_entry(void *context, uint32_t item)
{
	struct search *s = context;

	s->found = item > s->after && identity_covers(&s->entries[item], s->copy);
	return s->found || ++s->looked_at >= MOST_COPIES;
}

static void file_entry(struct ledger *ledger, struct tree *tree, uint32_t number)
{
	const struct identity *entry = &ledger->entries[number];
	struct search s = { ledger->entries, entry, .window = { entry->time, entry->time + 1 },
			    .head = identity_head(entry) };
	struct tree_query by_wording = { entry->exact, locate_wording, NULL, &s };
	struct tree_query by_start = { entry->kind, locate_head, NULL, &s };

	tree_insert(tree, tree == &ledger->by_start ? &by_start : &by_wording, number);
}

static bool find_cover(struct ledger *ledger, const struct identity *copy, uint32_t after)
{
	struct search s = { ledger->entries, copy, after, .window = identity_window(copy) };

	if (!copy->open) {
		tree_search(&ledger->by_wording,
			    &(struct tree_query){ copy->exact, locate_wording, try_entry, &s });
		return s.found;
	}
	while (ledger->started < ledger->count)
		file_entry(ledger, &ledger->by_start, ++ledger->started);
	for (int i = 0; i < MOST_WORDINGS; i++)
		if (!tree_search(
			    &ledger->by_start,
			    &(struct tree_query){ copy->kind, locate_next_head, note_head, &s }) ||
		    tree_search(&ledger->by_start,
				&(struct tree_query){ copy->kind, locate_head, try_entry, &s }))
			break;
	return s.found;
}

static bool is_covered(struct ledger *ledger, const struct identity *copy, uint32_t after)
{
	struct identity with_address;
	char room[IDENTITY_HEAD];

	return find_cover(ledger, copy, after) ||
	       (identity_with_address(copy, &with_address, room) &&
		find_cover(ledger, &with_address, after));
}

uint32_t ledger_enter(struct ledger *ledger, const struct record *rec)
{
	struct identity it;
	struct event ev;
	char *head;

	arena_reset(&ledger->scratch);
	event_open(&ev, rec, &ledger->scratch);
	it = identity_of(&ev);
	if (is_covered(ledger, &it, 0))
		return 0;
	head = arena_alloc(&ledger->heads, it.head_length);
	it.head = memcpy(head, it.head, it.head_length);
	ledger->entries =
		mem_grow(ledger->entries, &ledger->room, (size_t)ledger->count + 2, sizeof(it));
	ledger->entries[++ledger->count] = it;
	if (!it.open)
		file_entry(ledger, &ledger->by_wording, ledger->count);
	return ledger->count;
}

bool ledger_is_outdone(struct ledger *ledger, uint32_t number)
{
	const struct identity *entry = &ledger->entries[number];

	return (entry->cut || entry->precision < DATE_SECOND) && is_covered(ledger, entry, number);
}

void ledger_free(struct ledger *ledger)
{
	free(ledger->entries);
	arena_free(&ledger->heads);
	arena_free(&ledger->scratch);
	tree_free(&ledger->by_wording);
	tree_free(&ledger->by_start);
}
