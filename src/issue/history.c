#include "issue/history.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/text.h"
#include "event/aliases.h"
#include "tracker/commits.h"
#include "tracker/common.h"

uint32_t history_label(struct history *h, const struct tracker *tracker, struct slice label,
		       struct arena *scratch)
{
	label = label_usual(label_find(&tracker->labels, label), label);
	return intern_add(&h->labels, text_lower(scratch, label));
}

void history_want_label(struct history *h, struct slice label, struct arena *scratch)
{
	for (const struct tracker *const *tracker = trackers; *tracker; tracker++)
		history_label(h, *tracker, label, scratch);
	h->wanted_labels = h->labels.count;
}

static bool is_wanted(const struct history *h, struct slice usual)
{
	for (uint32_t number = 1; number <= h->wanted_labels; number++)
		if (slice_ieq(intern_text(&h->labels, number), usual))
			return true;
	return false;
}

static uint64_t hash_value(struct arena *arena, struct slice text)
{
	return text.n ? hash_text(0, text_fold(arena, text)) | 1 : 0;
}

/* A list is parted here, by the rule of its own label. */
static uint32_t keep_value(struct history *h, const struct event *ev, const struct label *label,
			   struct slice value, bool quoted)
{
	const char joint[] = { label_joint(label).p[0], MEMBER_END };
	struct buf members = { .arena = ev->arena };

	if (!label->list)
		return intern_add(&h->texts, value);
	while (value.n) {
		struct slice member = label_take_member(label, &value, quoted);

		if (member.n)
			buf_add_item(&members, (struct slice){ joint, sizeof(joint) }, member);
	}
	return intern_add(&h->texts, buf_slice(&members));
}

static enum state old_state_of(const struct event *ev, const struct change *c)
{
	const struct tracker *tracker = ev->notice->tracker;
	enum state state;

	if (c->label->role != ROLE_STATUS || !tracker->state_of || !c->old.text.n || c->old.cut)
		return STATE_NONE;
	state = alias_of_status(ev->arena, c->old.text);
	return state ? state : tracker->state_of(c->old.text);
}

static enum state state_before(const struct event *ev)
{
	enum state state = STATE_NONE;

	for (size_t i = 0; !state && i < ev->changes.count; i++)
		state = old_state_of(ev, &ev->changes.items[i]);
	return !state && ev->action == ACTION_REOPENED ? STATE_CLOSED : state;
}

/* Adds values to a list of them, which is interned as bytes: quoted ones seldom differ. */
static void add_settings(struct history *h, struct buf *list, const struct event *ev,
			 const struct changes *changes)
{
	bool quoted = changes != &ev->changes;

	for (size_t i = 0; i < changes->count; i++) {
		const struct change *c = &changes->items[i];
		struct slice usual = label_usual(c->label, c->field), old, new;
		bool items = c->label->list == LIST_OF_ITEMS;
		struct setting setting = { 0 };

		/* What is not wanted serves only to order changes, and to find gaps. */
		if ((items || (quoted && (c->label->list || !(h->wants & WANT_GAPS)))) &&
		    !is_wanted(h, usual))
			continue;
		old = event_shown(ev, c, c->old);
		new = event_shown(ev, c, c->new);
		setting.label = intern_add(&h->labels, text_lower(ev->arena, usual));
		if (setting.label <= h->wanted_labels) {
			setting.new = keep_value(h, ev, c->label, new, quoted);
			setting.old = keep_value(h, ev, c->label, old, quoted);
			setting.flags =
				(c->label->name.n ? 0u : SETTING_UNKNOWN) |
				(changes == &ev->details.implied ? SETTING_IMPLIED : 0u) |
				(state_is_closed(old_state_of(ev, c)) ? SETTING_OLD_CLOSED : 0u);
		}
		setting.old_hash = hash_value(ev->arena, old);
		setting.new_hash = hash_value(ev->arena, new);
		setting.flags |=
			(c->old.cut ? SETTING_OLD_CUT : 0u) | (c->new.cut ? SETTING_NEW_CUT : 0u) |
			(items ? SETTING_OF_ITEMS : 0u) | (c->label->list ? SETTING_OF_LIST : 0u);
		buf_add(list, (struct slice){ (const char *)&setting, sizeof(setting) });
	}
}

static void read_settings(struct history *h, struct step *step, struct event *ev)
{
	const struct details *details = event_details(ev);
	struct buf list = { .arena = ev->arena };

	add_settings(h, &list, ev, &ev->changes);
	step->changes = intern_add(&h->setting_lists, buf_slice(&list));
	list.n = 0;
	add_settings(h, &list, ev, &details->quoted);
	add_settings(h, &list, ev, &details->implied);
	step->quoted = intern_add(&h->setting_lists, buf_slice(&list));
	step->quoted_state = event_quoted_state(ev) & 7;
	step->old_state = state_before(ev) & 7;
}

/* Edits and deletions carry the number of an older comment. */
static void read_number(struct history *h, struct step *step, struct event *ev)
{
	const struct tracker *tracker = ev->notice->tracker;
	struct slice series, number = event_number(ev, &series);

	step->takes_number = tracker->takes_number && tracker->takes_number(ev);
	if (ev->action != ACTION_COMMENT_EDITED && ev->action != ACTION_COMMENT_DELETED &&
	    slice_take_number(&number, &step->number))
		step->series = intern_add(&h->texts, series.n ? series : S("#"));
}

/* Of two that disagree, the later counts. */
static void note_move(struct history *h, struct slice from, const struct step *step)
{
	uint32_t old = intern_add(&h->keys, from);
	struct move *move;

	h->moves = mem_grow(h->moves, &h->move_room, (size_t)old + 1, sizeof(*h->moves));
	while (h->move_count <= old)
		h->moves[h->move_count++] = (struct move){ 0 };
	move = &h->moves[old];
	if (old != step->key &&
	    (!move->key || step->time > move->date.time ||
	     (step->time == move->date.time &&
	      slice_cmp(intern_text(&h->keys, step->key), intern_text(&h->keys, move->key)) > 0)))
		*move = (struct move){ step->key, step->actor, step_date(step) };
}

struct step *history_add(struct history *h, struct event *ev)
{
	const struct record *rec = ev->notice->rec;
	struct date date = date_parse(rec->column[COLUMN_DATE]);
	struct slice actor = event_actor(ev);
	struct step step;

	if (ev == ev->notice->first && (ev->key.n || ev->next || h->wants & WANT_KEYLESS))
		h->fingerprint = hash_fixed(rec->line);
	if (!ev->key.n && !(h->wants & WANT_KEYLESS))
		return NULL;
	step = (struct step){
		.stamp_time = record_stamp_time(rec),
		.stamp_position = record_stamp_position(rec),
		.fingerprint = h->fingerprint,
		.order = ev->order < UINT16_MAX ? (uint16_t)ev->order : UINT16_MAX,
		.time = date.time,
		.precision = date.precision & 3,
		.utc = date.utc,
		.key = intern_add(&h->keys, event_key(ev)),
		.actor = intern_add(&h->people, actor),
		.bot = actor_is_bot(actor),
		.action = (uint8_t)ev->action,
		.state = (uint8_t)event_state(ev),
		.cut = event_cut(ev),
		.comment = event_is_comment(ev),
	};
	while (trackers[step.source] != ev->notice->tracker)
		step.source++;
	if (step.key) {
		read_settings(h, &step, ev);
		read_number(h, &step, ev);
		step.arrives = ev->details.moved_from.n > 0;
		if (step.arrives)
			note_move(h, alias_of_key(ev->arena, ev->details.moved_from), &step);
	}
	if (h->wants & WANT_TITLE) {
		step.title = intern_add(&h->texts, event_title(ev));
		step.loose_title = ev->details.loose_title;
	}
	if (h->wants & WANT_URL)
		step.url = intern_add(&h->texts, event_issue_link(ev));
	if (h->wants & WANT_REFS)
		step.refs = intern_add(&h->texts, texts_join(event_refs(ev), S(" ")));
	if (h->wants & WANT_COMMITS) {
		struct texts commits = event_commits(ev);

		step.commits = intern_add(&h->texts, texts_join(&commits, S(" ")));
	}
	if (h->wants & WANT_DESCRIPTION)
		step.note = history_shelve(h, event_description(ev));
	h->steps = mem_grow(h->steps, &h->room, h->count + 1, sizeof(step));
	h->steps[h->count] = step;
	return &h->steps[h->count++];
}

uint32_t history_shelve(struct history *h, struct slice text)
{
	if (!text.n)
		return 0;
	h->shelved =
		mem_grow(h->shelved, &h->shelved_room, h->shelved_count + 1, sizeof(*h->shelved));
	h->shelved[h->shelved_count++] = spool_line(&h->spool, text);
	return (uint32_t)h->shelved_count;
}

struct slice history_shelved(const struct history *h, uint32_t number, struct arena *arena)
{
	return number ? spool_get(&h->spool, h->shelved[number - 1], arena) : S("");
}

struct settings history_settings(const struct history *h, uint32_t number)
{
	struct slice bytes = intern_text(&h->setting_lists, number);

	return (struct settings){ number ? (const void *)bytes.p : NULL,
				  bytes.n / sizeof(struct setting) };
}

struct move history_move(const struct issue *issue)
{
	const struct history *h = issue->history;
	struct move none = { 0 },
		    move = issue->steps->key < h->move_count ? h->moves[issue->steps->key] : none;

	for (size_t i = 0; move.date.precision && i < issue->count; i++)
		if (issue->steps[i].arrives && issue->steps[i].time > move.date.time)
			return none;
	return move;
}

struct date step_date(const struct step *step)
{
	return (struct date){ step->time, step->precision, step->utc };
}

int step_order(const struct step *a, const struct step *b)
{
	if (a->stamp_time != b->stamp_time)
		return ORDER(a->stamp_time, b->stamp_time);
	if (a->stamp_position != b->stamp_position)
		return ORDER(a->stamp_position, b->stamp_position);
	if (a->order != b->order)
		return ORDER(a->order, b->order);
	return ORDER(a->fingerprint, b->fingerprint);
}

void history_free(struct history *h)
{
	free(h->steps);
	free(h->reached);
	free(h->moves);
	free(h->shelved);
	spool_free(&h->spool);
	intern_free(&h->keys);
	intern_free(&h->people);
	intern_free(&h->labels);
	intern_free(&h->texts);
	intern_free(&h->setting_lists);
}
