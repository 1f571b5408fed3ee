/* The stays of a list's members. Changes name items or give the whole list, and so may a quote. */
#include "base/utf8.h"
#include "issue/track.h"

enum { MOST_MEMBERS_TRIED = 1000, MOST_COMPOUNDS = 32 }; /* which keeps time linear */

static void add_number(struct track *t, struct stay_numbers *all, size_t number)
{
	all->items = arena_grow(t->arena, all->items, &all->room, all->count + 1, sizeof(number));
	all->items[all->count++] = number;
}

static size_t number_of(const struct track *t, const struct stay *stay)
{
	return (size_t)(stay - t->stays);
}

/* A quoted list does not show which of its commas belong to a member, but a change does. */
static void find_compounds(struct track *t)
{
	const struct issue *issue = t->issue;

	t->compounds.arena = t->arena;
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		struct settings all = history_settings(issue->history, step->changes);

		for (size_t i = 0; i < all.count && t->compounds.count < MOST_COMPOUNDS; i++) {
			const struct setting *s = &all.items[i];
			struct slice member =
				intern_text(&issue->history->texts, s->new ? s->new : s->old);

			if (s->label == t->label && s->flags & SETTING_OF_ITEMS &&
			    slice_has(member, S(", ")) &&
			    slice_find_byte(member, MEMBER_END) == member.n)
				texts_add(&t->compounds, member);
		}
	}
}

/* The length of a compound with which a quoted list starts, though it was parted; else 0. */
static size_t compound_length(struct slice members, struct slice compound)
{
	for (size_t i = 0; i < compound.n; i++)
		if (slice_at(members, i) != compound.p[i] &&
		    (slice_at(members, i) != MEMBER_END || compound.p[i] != ' '))
			return 0;
	return members.n == compound.n || slice_at(members, compound.n + 1) == MEMBER_END
		       ? compound.n
		       : 0;
}

static struct slice take_member(struct track *t, const struct setting *s, struct slice *members)
{
	size_t end = slice_find_byte(*members, MEMBER_END);
	struct slice member = slice_head(*members, end < members->n ? end - 1 : end);

	if (s->flags & SETTING_UNKNOWN)
		member = slice_head(*members, slice_find(*members, S(", ")));
	for (size_t i = 0; i < t->compounds.count; i++)
		if (compound_length(*members, t->compounds.items[i]) > member.n)
			member = t->compounds.items[i];
	t->by_semicolon |= slice_at(*members, member.n) == ';';
	*members = slice_from(*members, member.n + 2);
	return member;
}

static bool is_cut(struct slice member)
{
	return slice_ends(member, S(ELLIPSIS));
}

static struct slice unmarked(struct slice member)
{
	slice_chop(&member, S(ELLIPSIS));
	return member;
}

/* The number, from 1, of the member's latest stay. */
static size_t *latest_of(struct track *t, struct slice member)
{
	uint32_t number = intern_add(&t->members, unmarked(member));

	while (t->latest.count <= number)
		add_number(t, &t->latest, 0);
	return &t->latest.items[number];
}

/* How many of the members that are held start as a cut one does. *found is one of them. */
static size_t count_longer(struct track *t, struct slice cut, struct stay **found)
{
	size_t count = 0;

	for (size_t i = t->held.count; i-- > 0 && t->held.count - i <= MOST_MEMBERS_TRIED;) {
		struct stay *stay = &t->stays[t->held.items[i]];

		if (!stay->gone && slice_starts(stay->value, unmarked(cut))) {
			*found = stay;
			count++;
		}
	}
	return count;
}

/* The member's present stay. One whose value was cut is completed by a member that starts so. */
static struct stay *find_held(struct track *t, struct slice member)
{
	size_t *latest = latest_of(t, member);

	if (*latest && !t->stays[*latest - 1].gone)
		return &t->stays[*latest - 1];
	for (size_t i = t->held.count;
	     t->has_cut && i-- > 0 && t->held.count - i <= MOST_MEMBERS_TRIED;) {
		struct stay *stay = &t->stays[t->held.items[i]];

		if (!stay->gone && is_cut(stay->value) &&
		    slice_starts(member, unmarked(stay->value))) {
			*latest = number_of(t, stay) + 1;
			*latest_of(t, stay->value) = 0;
			stay->value = member;
			return stay;
		}
	}
	return NULL;
}

static struct stay *begin(struct track *t, struct slice member, const struct step *from,
			  const struct step *told)
{
	*latest_of(t, member) = t->count + 1;
	add_number(t, &t->held, t->count);
	t->has_cut |= is_cut(member);
	return track_begin(t, member, from, told);
}

static void end(struct track *t, struct stay *stay, const struct step *step, bool timed)
{
	stay->gone = step;
	stay->to = timed ? step : NULL;
	if (timed)
		add_number(t, &t->left, number_of(t, stay));
}

/* A change's old member was there until now, even if nothing had told of it. */
static struct stay *hold_old(struct track *t, struct slice member, const struct step *step)
{
	struct stay *stay = find_held(t, member);
	size_t latest = *latest_of(t, member);

	if (stay)
		return stay;
	stay = latest ? &t->stays[latest - 1] : NULL;
	if (!stay || stay->to || !track_is_early(stay->gone, step))
		return begin(t, member, t->round == 1 ? t->creation : NULL, step);
	stay->gone = NULL;
	add_number(t, &t->held, latest - 1);
	return stay;
}

static struct stay *hold_new(struct track *t, const struct setting *s, struct slice member,
			     const struct step *step, bool timed)
{
	struct stay *stay = find_held(t, member);
	bool gives_way = s->flags & SETTING_OF_ITEMS && is_cut(member);

	if (!stay && !(gives_way && count_longer(t, member, &stay)))
		return begin(t, member, timed ? step : NULL, step);
	if (!gives_way)
		stay->value = member;
	t->has_cut |= is_cut(member);
	if (timed && !stay->from && stay->was_in != t->round && track_is_early(stay->told, step) &&
	    (s->flags & SETTING_OF_ITEMS || !(s->flags & SETTING_OLD_CUT)))
		stay->from = step;
	return stay;
}

/* A cut removal tells which item went only if just one starts so. */
static void take_old(struct track *t, const struct step *step, const struct setting *s)
{
	for (struct slice rest = intern_text(&t->issue->history->texts, s->old); rest.n;) {
		struct slice member = take_member(t, s, &rest);
		struct stay *stay = NULL;

		if (is_cut(member) ? count_longer(t, member, &stay) != 1 : !member.n)
			continue;
		stay = stay ? stay : hold_old(t, member, step);
		if (s->flags & SETTING_OF_ITEMS)
			end(t, stay, step, true);
		else
			stay->was_in = t->round;
	}
}

/* Behind a cut, members come and go unseen. So one that shows, or no longer shows, is dated only
 * if both this list and the one before it are whole. */
void track_list(struct track *t, const struct step *step, const struct setting *s, struct slice new,
		bool changed)
{
	bool items = s->flags & SETTING_OF_ITEMS, cut = s->flags & SETTING_NEW_CUT;
	bool old_known = !(s->flags & SETTING_OLD_CUT);
	bool timed = changed ? items || old_known || t->whole
			     : step == t->creation || s->flags & SETTING_IMPLIED;
	struct stay_numbers stated = { 0 };

	if (!t->round++ && items)
		find_compounds(t);
	take_old(t, step, s);
	while (new.n) {
		struct slice member = take_member(t, s, &new);
		struct stay *stay;

		if (!(items ? unmarked(member) : member).n)
			continue;
		stay = hold_new(t, s, member, step, timed);
		if (stay->is_in != t->round)
			add_number(t, &stated, number_of(t, stay));
		stay->is_in = t->round;
	}
	if (items && (changed || cut))
		return;
	for (size_t i = 0; i < t->held.count; i++) {
		struct stay *stay = &t->stays[t->held.items[i]];

		if (!stay->gone && stay->is_in != t->round)
			end(t, stay, step,
			    timed && !cut && (stay->was_in == t->round || !s->old || !old_known));
	}
	t->held.count = 0;
	for (size_t i = 0; i < stated.count; i++)
		add_number(t, &t->held, stated.items[i]);
	t->whole = !cut;
}

void track_list_link(struct track *t, const struct step *step, size_t first)
{
	while (first < t->count && t->stays[first].from != step)
		first++;
	for (size_t i = 0; first < t->count && i < t->left.count; i++)
		t->stays[t->left.items[i]].next = t->stays[first].value;
	t->left.count = 0;
}
