/* Trac's words: its labels, people, statuses and links. */
#include "tracker/trac/trac.h"
#include "tracker/common.h"
#include "tracker/disguise.h"

#define WORDS .list = LIST_WHOLE, .members = MEMBERS_BY_SPACE

/* A change names a field as the database does, and the table by its label. */
static const struct field {
	struct label label;
	bool tickets; /* its values are their numbers */
} fields[] = {
	{ .label = { LABEL("status"), .role = ROLE_STATUS } },
	{ .label = { LABEL("resolution"), .role = ROLE_RESOLUTION } },
	{ .label = { LABEL("owner"), .role = ROLE_ASSIGNEE } },
	{ .label = { LABEL("reporter"), .role = ROLE_REPORTER } },
	{ .label = { LABEL("priority"), .role = ROLE_PRIORITY } },
	{ .label = { LABEL("type"), .role = ROLE_TYPE } },
	{ .label = { LABEL("milestone"), .filing = FILING_MILESTONE } },
	{ .label = { LABEL("component"), .filing = FILING_CATEGORY } },
	{ .label = { LABEL("version") } },
	{ .label = { LABEL("severity"), .filing = FILING_CATEGORY } },
	{ .label = { LABEL("keywords"), .filing = FILING_TAG, WORDS } },
	{ .label = { LABEL("cc"), .list = LIST_OF_ITEMS, .people = true } },
	{ .label = { LABEL("Attachment"), .list = LIST_OF_ITEMS,
		     .members = MEMBERS_ONE_A_CHANGE } },
	/* Those of the usual plugins for dependencies. */
	{ { LABEL("blockedby"), WORDS }, true },
	{ { LABEL("Blocked By"), .usual = SLICE("blockedby"), WORDS }, true },
	{ { LABEL("blocking"), WORDS }, true },
	{ { LABEL("parents"), WORDS }, true },
	{ { LABEL("Parent Tickets"), .usual = SLICE("parents"), WORDS }, true },
};

size_t trac_label_ending(struct slice text)
{
	for (size_t i = 0; i < COUNT(fields); i++) {
		struct slice name = fields[i].label.name;

		if (slice_iends(text, name) &&
		    (text.n == name.n || is_space(text.p[text.n - name.n - 1])))
			return name.n;
	}
	return 0;
}

struct person trac_person(struct arena *arena, struct value text)
{
	struct slice all = disguise_undo_addresses(arena, slice_trim(text.text));

	if (slice_has(all, S(" <")) && (text.cut || slice_last(all) == '>')) {
		struct person guest = common_person(arena, all);

		guest.address.n = text.cut ? 0 : guest.address.n;
		return guest;
	}
	if (slice_find_byte(all, ' ') < all.n)
		return (struct person){ .name = all, .cut = text.cut };
	return (struct person){ .login = all, .cut = text.cut };
}

struct value trac_value(struct arena *arena, struct slice field, struct value value)
{
	struct person person;

	value = value_trim(value);
	if (!slice_ieq(field, S("owner")) && !slice_ieq(field, S("reporter")))
		return value;
	person = trac_person(arena, value);
	return slice_eq(value.text, S("(none)")) ? value_whole(S("")) : person_known_as(&person);
}

static enum state state_of(struct slice status)
{
	return slice_ieq(status, S("closed")) ? STATE_CLOSED : STATE_OPEN;
}

/* Not SITE/attachment/ticket/12/FILE, nor any other path that goes on. */
static bool read_link(struct slice text, struct link *link)
{
	return link_read(text, S("/ticket/"), link) &&
	       !slice_ends(link->project, S("attachment")) && !common_link_goes_on(link);
}

static void add_tickets(struct event *ev, const struct label *label, struct value list)
{
	while (list.text.n) {
		struct slice number = label_take_member(label, &list.text, true);

		slice_eat(&number, S("#"));
		if (number.n && slice_run(number, is_digit) == number.n &&
		    (list.text.n || !list.cut))
			event_add_ref(ev, key_make(ev->arena, key_project(ev->key), number));
	}
}

static void add_dependencies(struct event *ev, const struct changes *all)
{
	for (size_t i = 0; i < all->count; i++) {
		const struct change *c = &all->items[i];

		if (c->label->name.n && ((const struct field *)(const void *)c->label)->tickets) {
			add_tickets(ev, c->label, c->old);
			add_tickets(ev, c->label, c->new);
		}
	}
}

void trac_read_refs(struct event *ev)
{
	const struct details *details = event_details(ev);
	struct slice text = details->text.text;
	struct link link;

	for (; (text = slice_from(text, slice_find(text, S("http")))).n; text = slice_from(text, 1))
		if (read_link(text, &link) && !is_alnum(slice_at(link.rest, 0)) &&
		    (link.rest.n || !details->text.cut))
			event_add_ref(ev, link_key(ev->arena, &link));
	add_dependencies(ev, &ev->changes);
	if (ev->action == ACTION_CREATED)
		add_dependencies(ev, &details->quoted);
}

/* Every change does, with or without words, but no attachment. A batch's mail shows none. */
static bool takes_number(struct event *ev)
{
	const struct changes *changes = event_changes(ev);

	return ev->action != ACTION_CREATED &&
	       !(changes->count && slice_eq(changes->items->field, S("Attachment")));
}

const struct tracker trac_tracker = {
	.name = "trac",
	.readers = { &trac_ticket_reader, &trac_batch_reader },
	.labels = LABELS(fields),
	.state_of = state_of,
	.read_link = read_link,
	.takes_number = takes_number,
	.comment_anchors = PATTERNS("comment:"),
};
