#include "query/members.h"
#include "base/utf8.h"
#include "event/meaning.h"

static void add_members(struct texts *members, const struct label *label, struct slice list,
			bool quoted)
{
	while (list.n) {
		struct slice member = label_take_member(label, &list, quoted);

		if (member.n)
			texts_add(members, member);
	}
}

static bool is_labelled(const struct change *change, struct slice usual)
{
	return slice_ieq(label_usual(change->label, change->field), usual);
}

struct texts members_stated(struct event *ev, struct slice name)
{
	static const struct label with_commas = { .list = LIST_WHOLE };
	struct slice usual = label_usual(label_find(&ev->notice->tracker->labels, name), name);
	const struct changes *changes = event_changes(ev), *quoted;
	struct texts members = { .arena = ev->arena };
	const struct label *label = NULL;

	for (size_t i = 0; i < changes->count; i++) {
		const struct change *c = &changes->items[i];

		if (is_labelled(c, usual) && (label = c->label)->list == LIST_OF_ITEMS)
			add_members(&members, label, event_shown(ev, c, c->new), false);
	}
	quoted = label ? NULL : &event_details(ev)->quoted;
	for (size_t i = 0; !label && i < quoted->count; i++)
		if (is_labelled(&quoted->items[i], usual))
			label = quoted->items[i].label;
	if (label && !members.count)
		add_members(&members, label->name.n ? label : &with_commas, event_stated(ev, name),
			    true);
	texts_drop_repeats(&members);
	return members;
}

static bool may_be_among(struct slice cut, const struct slice *members, size_t count)
{
	slice_chop(&cut, S(ELLIPSIS));
	for (size_t i = 0; i < count; i++)
		if (slice_starts(members[i], cut))
			return true;
	return false;
}

static struct slice only_in(const struct event *ev, const struct change *c, struct value side,
			    struct value other)
{
	bool whole = c->label->list == LIST_WHOLE;
	struct texts all = { .arena = ev->arena }, news = { .arena = ev->arena };
	size_t others;

	if (whole && other.cut)
		return S("");
	if (whole)
		add_members(&all, c->label, event_shown(ev, c, other), false);
	texts_drop_repeats(&all);
	others = all.count;
	add_members(&all, c->label, event_shown(ev, c, side), false);
	texts_drop_repeats(&all);
	for (size_t i = others; i < all.count; i++) {
		bool unsure = side.cut && i + 1 == all.count &&
			      may_be_among(all.items[i], all.items, others);

		if (!unsure || news.count)
			texts_add(&news, unsure ? S(ELLIPSIS) : all.items[i]);
	}
	return texts_join(&news, S(", "));
}

struct slice members_added(const struct event *ev, const struct change *change)
{
	return only_in(ev, change, change->new, change->old);
}

struct slice members_removed(const struct event *ev, const struct change *change)
{
	return only_in(ev, change, change->old, change->new);
}
