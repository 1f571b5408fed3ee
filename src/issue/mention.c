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

static void add(struct mentions *p, const struct event *ev, struct person who, uint64_t order)
{
	const struct record *rec = ev->notice->rec;
	struct slice actor = value_marked(ev->arena, value_fold(ev->arena, person_known_as(&who)));
	struct slice name = text_fold(ev->arena, who.name), told = alias_of_person(actor);
	struct slice site = tracker_project(ev->notice->tracker, ev->key);
	struct moment now = { record_stamp_time(rec), record_stamp_position(rec), order };
	struct stated stated = { .of_list = slice_ieq(who.address, rec->column[COLUMN_LIST]) };
	uint32_t known = p->distinct.count, number;

	if (!actor.n || actor_is_bot(told))
		return;
	if (who.cut)
		who = (struct person){ .login = actor };
	else if (!slice_eq(name, who.login) && !slice_ieq(name, who.address))
		stated.spellings[NAME] = intern_add(&p->texts, name);
	else if (!who.login.n && name.n)
		who.address = name;
	stated.spellings[TOLD] = slice_eq(told, actor) ? 0 : intern_add(&p->texts, told);
	stated.spellings[LOGIN] = intern_add(&p->texts, text_fold(ev->arena, who.login));
	stated.spellings[ADDRESS] = intern_add(&p->texts, text_fold(ev->arena, who.address));
	/* A project without a host is on its tracker's only site, or tells nothing of that. */
	site = slice_take(&site, '/');
	if (who.login.n)
		stated.site = intern_add(&p->texts, slice_find_byte(site, '.') < site.n
							    ? site
							    : slice_of(ev->notice->tracker->name));
	number = intern_add(&p->distinct, (struct slice){ (const char *)&stated, sizeof(stated) });
	if (number > known) {
		p->items = mem_grow(p->items, &p->room, (size_t)number + 1, sizeof(*p->items));
		p->items[number] = (struct mention){ .stated = stated, .first = now };
	}
	p->items[number].count++;
	if (moment_order(&now, &p->items[number].first) < 0)
		p->items[number].first = now;
}

static void add_values(struct mentions *p, const struct event *ev, const struct change *c,
		       struct value value)
{
	for (struct slice rest = value_marked(ev->arena, value); rest.n;) {
		struct slice text = label_take_member(c->label, &rest, true);
		struct person who = { .login = text };

		if (slice_find_byte(text, ' ') < text.n && !slice_ends(text, S(ELLIPSIS)))
			who = (struct person){ .name = text };
		else if (slice_find_byte(text, '@') < text.n)
			who = (struct person){ .address = text };
		add(p, ev, who, UINT64_MAX);
	}
}

void mentions_add(struct mentions *p, struct event *ev)
{
	const struct changes *const all[] = { event_changes(ev), &event_details(ev)->quoted };

	add(p, ev, ev->actor, ev->order);
	for (size_t k = 0; k < COUNT(all); k++) {
		for (size_t i = 0; i < all[k]->count; i++) {
			const struct change *c = &all[k]->items[i];

			if (label_holds_people(c->label)) {
				add_values(p, ev, c, c->old);
				add_values(p, ev, c, c->new);
			}
		}
	}
}

void mentions_free(struct mentions *p)
{
	intern_free(&p->texts);
	intern_free(&p->distinct);
	free(p->items);
}
