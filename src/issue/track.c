#include "issue/track.h"
#include "base/utf8.h"

struct slice track_later(struct slice earlier, struct slice later)
{
	struct slice start = later;

	return slice_chop(&start, S(ELLIPSIS)) && slice_starts(earlier, start) ? earlier : later;
}

bool track_is_early(const struct step *quoting, const struct step *changing)
{
	return changing->time - quoting->time <= HOUR_SECONDS;
}

struct stay *track_begin(struct track *t, struct slice value, const struct step *from,
			 const struct step *told)
{
	t->stays = arena_grow(t->arena, t->stays, &t->room, t->count + 1, sizeof(*t->stays));
	t->stays[t->count] = (struct stay){ .value = value, .from = from, .told = told };
	return &t->stays[t->count++];
}

/* The first stay starts at the creation. Its value is empty, and `told` NULL, until one is told. */
static struct stay *last_stay(struct track *t)
{
	if (!t->count && t->creation)
		track_begin(t, S(""), t->creation, NULL);
	return t->count ? &t->stays[t->count - 1] : NULL;
}

static bool is_same(struct slice known, struct slice value)
{
	return slice_ieq(known, value) ||
	       (slice_chop(&known, S(ELLIPSIS)) && slice_starts(value, known));
}

/* `timed` says that the step set the value, and does not merely show it. */
static void go_to(struct track *t, struct slice value, const struct step *step, bool timed)
{
	struct stay *last = last_stay(t);

	if (last && (is_same(last->value, value) || (step == t->creation && !last->told))) {
		last->value = value;
		last->told = last->told ? last->told : step;
		return;
	}
	if (last) {
		last->next = value;
		last->to = timed ? step : NULL;
		last->gone = step;
	}
	track_begin(t, value, timed ? step : NULL, step);
}

static void take_back_last(struct track *t)
{
	if (--t->count) {
		t->stays[t->count - 1].gone = NULL;
		t->stays[t->count - 1].next = S("");
	}
}

/* An old value that is not the one reached shows that a change is lost. */
static void change(struct track *t, const struct step *step, struct slice old, struct slice new,
		   bool may_be_first)
{
	struct stay *last = last_stay(t);
	bool is_first = may_be_first && !t->changed && old.n;

	if (last && !last->from &&
	    ((is_same(last->value, new) && track_is_early(last->told, step)) ||
	     (is_first && t->count == 2 && !t->stays->told && is_same(last->value, old))))
		take_back_last(t);
	last = last_stay(t);
	if (is_first && last && !last->told)
		last->value = old;
	if (old.n)
		go_to(t, last ? track_later(last->value, old) : old, step, false);
	go_to(t, new, step, true);
}

static void take_setting(struct track *t, const struct step *step, const struct setting *s,
			 struct slice new, bool changed)
{
	if (!t->count && (s->flags & SETTING_OF_LIST || (t->parted && s->flags & SETTING_UNKNOWN)))
		t->list = true;
	if (t->list)
		track_list(t, step, s, new, changed);
	else if (changed)
		change(t, step, intern_text(&t->issue->history->texts, s->old), new,
		       !(s->flags & SETTING_OLD_CLOSED));
	else
		go_to(t, new, step, step == t->creation || s->flags & SETTING_IMPLIED);
	t->changed |= changed || s->flags & SETTING_IMPLIED;
}

/* A change outweighs what its own mail quotes, but a quoted list of items is the whole of it. */
void track_step(struct track *t, const struct step *step)
{
	const struct history *h = t->issue->history;
	struct settings changes = history_settings(h, step->changes),
			quoted = history_settings(h, step->quoted);
	const struct setting *quote = NULL;
	size_t first = t->count;

	if (step->creates)
		t->creation = step;
	for (size_t i = 0; i < quoted.count; i++) {
		if (quoted.items[i].label == t->label &&
		    !(quoted.items[i].flags & SETTING_OF_ITEMS)) {
			quote = &quoted.items[i];
			t->stated = track_later(t->stated, intern_text(&h->texts, quote->new));
		}
	}
	for (size_t i = 0; i < changes.count; i++) {
		const struct setting *s = &changes.items[i];
		struct slice new;

		if (s->label != t->label)
			continue;
		new = intern_text(&h->texts, s->new);
		if (!(s->flags & SETTING_OF_ITEMS))
			new = t->stated = track_later(t->stated, new);
		take_setting(t, step, s, new, true);
		quote = NULL;
	}
	if (quote)
		take_setting(t, step, quote, t->stated, false);
	for (size_t i = 0; i < quoted.count; i++)
		if (quoted.items[i].label == t->label && quoted.items[i].flags & SETTING_OF_ITEMS)
			take_setting(t, step, &quoted.items[i],
				     intern_text(&h->texts, quoted.items[i].new), false);
	if (t->left.count)
		track_list_link(t, step, first);
}

void track_all(struct track *t)
{
	for (size_t i = 0; i < t->issue->count; i++)
		track_step(t, &t->issue->steps[i]);
}

void track_state(struct track *t, const struct outcome *outcome)
{
	enum state before = STATE_NONE;

	for (const struct step *step = NULL; (step = replay_next(t->issue, outcome, step)) != NULL;
	     before = step->reached) {
		enum state old = step->reopens ? STATE_CLOSED : step->old_state;
		struct slice state = state_name(step->reached);

		if (step->creates)
			t->creation = step;
		if (step->reopens || step->closes)
			change(t, step,
			       state_name(state_is_closed(before) || old == step->reached
						  ? STATE_NONE
						  : old),
			       state, false);
		else if (state.n)
			go_to(t, state, step,
			      step->opens || step->merges || step->state == STATE_MOVED);
	}
}

struct values track_values(struct track *t)
{
	struct values values = { { .arena = t->arena },
				 t->list,
				 t->by_semicolon ? S("; ") : S(", ") };
	size_t kept = 0;

	if (!t->list && t->count && t->stays[t->count - 1].value.n)
		texts_add(&values.members, t->stays[t->count - 1].value);
	for (size_t i = 0; i < t->held.count; i++) {
		if (!t->stays[t->held.items[i]].gone) {
			texts_add(&values.members, t->stays[t->held.items[i]].value);
			t->held.items[kept++] = t->held.items[i];
		}
	}
	t->held.count = kept;
	return values;
}

void track_free(struct track *t)
{
	intern_free(&t->members);
}

struct slice values_joined(const struct values *values)
{
	return texts_join(&values->members, values->joint);
}
