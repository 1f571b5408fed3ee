#include "issue/mention.h"
#include "base/mem.h"
#include "base/text.h"
#include "base/utf8.h"
#include "event/aliases.h"
#include "event/meaning.h"
#include "tracker/common.h"

int moment_order(const struct moment *a, const struct moment *b)
{
	if (a->time != b->time)
		return ORDER(a->time, b->time);
	return a->position != b->position ? ORDER(a->position, b->position)
					  : ORDER(a->order, b->order);
}

static void add(struct mentions *all, const struct event *ev, struct person who, uint64_t order)
{
	const struct record *rec = ev->notice->rec;
	struct slice actor = value_marked(ev->arena, value_fold(ev->arena, person_known_as(&who)));
	struct slice name = text_fold(ev->arena, who.name), told = alias_of_person(actor);
	struct slice site = tracker_project(ev->notice->tracker, ev->key);
	struct moment now = { record_stamp_time(rec), record_stamp_position(rec), order };
	struct stated stated = { .of_list = slice_ieq(who.address, rec->column[COLUMN_LIST]) };
	uint32_t known = all->distinct.count, number;

	if (!actor.n || actor_is_bot(told))
		return;
	if (who.cut)
		who = (struct person){ .login = actor };
	else if (!slice_eq(name, who.login) && !slice_ieq(name, who.address))
		stated.spellings[NAME] = intern_add(&all->texts, name);
	else if (!who.login.n && name.n)
		who.address = name;
	stated.spellings[TOLD] = slice_eq(told, actor) ? 0 : intern_add(&all->texts, told);
	stated.spellings[LOGIN] = intern_add(&all->texts, text_fold(ev->arena, who.login));
	stated.spellings[ADDRESS] = intern_add(&all->texts, text_fold(ev->arena, who.address));
	/* A project without a host is on its tracker's only site, or tells nothing of that. */
	site = slice_take(&site, '/');
	if (who.login.n)
		stated.site =
			intern_add(&all->texts, slice_find_byte(site, '.') < site.n
							? site
							: slice_of(ev->notice->tracker->name));
	number =
		intern_add(&all->distinct, (struct slice){ (const char *)&stated, sizeof(stated) });
	if (number > known) {
		all->items =
			mem_grow(all->items, &all->room, (size_t)number + 1, sizeof(*all->items));
		all->items[number] = (struct mention){ .stated = stated, .first = now };
	}
	all->items[number].count++;
	if (moment_order(&now, &all->items[number].first) < 0)
		all->items[number].first = now;
}

static void add_values(struct mentions *all, const struct event *ev, const struct change *c,
		       struct value value)
{
	for (struct slice rest = value_marked(ev->arena, value); rest.n;) {
		struct slice text = label_take_member(c->label, &rest, true);
		struct person who = { .login = text };

		if (slice_find_byte(text, ' ') < text.n && !slice_ends(text, S(ELLIPSIS)))
			who = (struct person){ .name = text };
		else if (slice_find_byte(text, '@') < text.n)
			who = (struct person){ .address = text };
		add(all, ev, who, UINT64_MAX);
	}
}

void mentions_add(struct mentions *all, struct event *ev)
{
	const struct changes *const values[] = { event_changes(ev), &event_details(ev)->quoted };

	add(all, ev, ev->actor, ev->order);
	for (size_t k = 0; k < COUNT(values); k++) {
		for (size_t i = 0; i < values[k]->count; i++) {
			const struct change *c = &values[k]->items[i];

			if (label_holds_people(c->label)) {
				add_values(all, ev, c, c->old);
				add_values(all, ev, c, c->new);
			}
		}
	}
}

void mentions_free(struct mentions *all)
{
	intern_free(&all->texts);
	intern_free(&all->distinct);
	free(all->items);
}
