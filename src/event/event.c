/* Collects what a reader tells of an event, and asks it for each part once. */
#include "base/text.h"
#include "event/tracker.h"

struct event *event_add(struct notice *n, enum action action, struct slice key)
{
	struct event *ev = arena_alloc(n->arena, sizeof(*ev));

	*ev = (struct event){ .notice = n, .arena = n->arena, .action = action, .key = key };
	ev->order = n->last ? n->last->order + 1 : 0;
	*(n->last ? &n->last->next : &n->first) = ev;
	return n->last = ev;
}

struct event *event_add_at(struct notice *n, enum action action, struct slice key,
			   struct slice place)
{
	struct event *ev = event_add(n, action, key);

	for (size_t i = 0; i < EVENT_PLACES; i++)
		ev->places[i] = slice_before(notice_body(n), place).n;
	return ev;
}

const struct changes *event_changes(struct event *ev)
{
	if (!ev->has_changes) {
		ev->has_changes = true;
		if (ev->notice->reader->read_changes)
			ev->notice->reader->read_changes(ev);
	}
	return &ev->changes;
}

const struct details *event_details(struct event *ev)
{
	event_changes(ev);
	if (!ev->has_details) {
		ev->has_details = true;
		if (ev->notice->reader->read_details)
			ev->notice->reader->read_details(ev);
	}
	return &ev->details;
}

struct value event_own(struct event *ev)
{
	return ev->own.text.p ? ev->own : notice_content(ev->notice);
}

struct value event_wording(struct event *ev)
{
	const struct reader *reader = ev->notice->reader;
	struct value wording = reader->read_wording ? reader->read_wording(ev) : event_own(ev);

	/* Without what may be the footer's first words, a cut wording is still a start of the
	 * whole. */
	if (wording.cut && reader->marks)
		wording.text.n = footer_find_cut(reader->marks->footers, wording.text);
	return wording;
}

struct value person_known_as(const struct person *person)
{
	if (person->login.n)
		return (struct value){ person->login, person->cut };
	return (struct value){ slice_blank(person->name) ? person->address : person->name,
			       person->cut };
}

static void add_to(struct event *ev, struct changes *all, struct change change)
{
	change.label = label_find(&ev->notice->tracker->labels, change.field);
	if (!change.label->name.n)
		change.field = text_fold(ev->arena, change.field);
	if (label_holds_people(change.label)) {
		change.old = value_fold(ev->arena, change.old);
		change.new = value_fold(ev->arena, change.new);
	}
	all->items = arena_grow(ev->arena, all->items, &all->room, all->count + 1, sizeof(change));
	all->items[all->count++] = change;
}

void event_add_change(struct event *ev, struct slice field, struct value old, struct value new)
{
	add_to(ev, &ev->changes, (struct change){ .field = field, .old = old, .new = new });
}

void event_add_quoted(struct event *ev, struct slice field, struct value value)
{
	value = value_trim(value);
	if (value.text.n)
		add_to(ev, &ev->details.quoted, (struct change){ .field = field, .new = value });
}

void event_add_implied(struct event *ev, struct slice field, struct slice value)
{
	add_to(ev, &ev->details.implied,
	       (struct change){ .field = field, .new = value_whole(value) });
}

void event_set_text(struct event *ev, struct value text)
{
	ev->details.text = (struct value){ text_trim_lines(text.text), text.cut };
}

enum action event_action_of_changes(const struct event *ev)
{
	enum state (*state_of)(struct slice status) = ev->notice->tracker->state_of;

	for (size_t i = ev->changes.count; i-- > 0;) {
		const struct change *c = &ev->changes.items[i];
		bool was_closed, is_closed;

		if (c->label->role != ROLE_STATUS || !c->new.text.n || c->new.cut)
			continue;
		was_closed = c->old.text.n && state_of(c->old.text) != STATE_OPEN;
		is_closed = state_of(c->new.text) != STATE_OPEN;
		if (was_closed != is_closed)
			return is_closed ? ACTION_CLOSED : ACTION_REOPENED;
	}
	return ev->changes.count ? ACTION_UPDATED : ACTION_COMMENTED;
}
