#include "query/spread.h"

struct spread_list {
	struct slice name;
	struct texts members;
	size_t at;
};

static const struct spread_list *find(const struct spread *spread, struct slice name)
{
	for (size_t i = 0; i < spread->count; i++)
		if (slice_ieq(spread->lists[i].name, name))
			return &spread->lists[i];
	return NULL;
}

void spread_add(struct spread *spread, struct slice name, struct texts members)
{
	if (find(spread, name))
		return;
	spread->lists = arena_grow(members.arena, spread->lists, &spread->room, spread->count + 1,
				   sizeof(*spread->lists));
	spread->lists[spread->count++] = (struct spread_list){ name, members, 0 };
}

bool spread_next(struct spread *spread)
{
	if (!spread->begun) {
		for (size_t i = 0; i < spread->count; i++)
			if (!spread->lists[i].members.count)
				return false;
		return spread->begun = true;
	}
	for (size_t i = spread->count; i-- > 0; spread->lists[i].at = 0)
		if (++spread->lists[i].at < spread->lists[i].members.count)
			return true;
	return spread->begun = false;
}

const struct slice *spread_member(const struct spread *spread, struct slice name)
{
	const struct spread_list *list = find(spread, name);

	return list ? &list->members.items[list->at] : NULL;
}
