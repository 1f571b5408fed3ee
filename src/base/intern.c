#include "base/intern.h"
#include "base/hash.h"
#include "base/mem.h"

struct intern_slot {
	uint32_t hash, number; /* number 0 marks a free slot */
};

/* The slot that holds the text, or the free one where it belongs. */
static struct intern_slot *find_slot(const struct intern *table, struct slice text, uint32_t hash)
{
	for (size_t i = hash;; i++) {
		struct intern_slot *slot = &table->slots[i & (table->slot_count - 1)];

		if (!slot->number ||
		    (slot->hash == hash && slice_eq(table->texts[slot->number], text)))
			return slot;
	}
}

static void double_slots(struct intern *table)
{
	struct intern_slot *old = table->slots;
	size_t old_count = table->slot_count;

	table->slot_count = old_count ? old_count * 2 : 16;
	table->slots = mem_zeroed(table->slot_count, sizeof(*old));
	/* No slot holds the empty text, so the search for it ends at a free one. */
	for (size_t i = 0; i < old_count; i++)
		if (old[i].number)
			*find_slot(table, S(""), old[i].hash) = old[i];
	free(old);
}

uint32_t intern_add(struct intern *table, struct slice text)
{
	struct intern_slot *slot;
	uint32_t hash;

	if (!text.n)
		return 0;
	hash = (uint32_t)hash_text(0, text);
	if (table->count >= table->slot_count / 2)
		double_slots(table);
	slot = find_slot(table, text, hash);
	if (!slot->number) {
		*slot = (struct intern_slot){ hash, ++table->count };
		table->texts = mem_grow(table->texts, &table->room, (size_t)table->count + 1,
					sizeof(text));
		table->texts[table->count] = arena_copy(&table->copies, text);
	}
	return slot->number;
}

bool intern_is_new(struct intern *table, struct slice text)
{
	uint32_t before = table->count;

	return intern_add(table, text) > before;
}

uint32_t intern_find(const struct intern *table, struct slice text)
{
	return table->count ? find_slot(table, text, (uint32_t)hash_text(0, text))->number : 0;
}

struct slice intern_text(const struct intern *table, uint32_t number)
{
	return number ? table->texts[number] : S("");
}

struct numbered {
	struct slice text;
	uint32_t number;
};

static int by_text(const void *a, const void *b)
{
	return slice_natural_cmp(((const struct numbered *)a)->text,
				 ((const struct numbered *)b)->text);
}

uint32_t *intern_sorted(const struct intern *table)
{
	struct numbered *all = mem_resize(NULL, table->count, sizeof(*all));
	uint32_t *numbers = mem_resize(NULL, table->count, sizeof(*numbers));

	for (uint32_t i = 0; i < table->count; i++)
		all[i] = (struct numbered){ table->texts[i + 1], i + 1 };
	mem_sort(all, table->count, sizeof(*all), by_text);
	for (uint32_t i = 0; i < table->count; i++)
		numbers[i] = all[i].number;
	free(all);
	return numbers;
}

void intern_free(struct intern *table)
{
	free(table->texts);
	free(table->slots);
	arena_free(&table->copies);
	*table = (struct intern){ 0 };
}
