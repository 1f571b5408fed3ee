#include "issue/history.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/text.h"
#include "event/label.h"
#include "event/link.h"
#include "event/people.h"
#include "issue/order.h"

uint32_t history_label(struct history *h, struct slice label, struct arena *scratch)
{
	return intern_add(&h->labels, text_lower(scratch, label_usual(label)));
}

void history_want_label(struct history *h, struct slice label, struct arena *scratch)
{
	history_label(h, label, scratch);
	h->wanted_labels = h->labels.count;
}

static bool is_wanted(const struct history *h, struct slice label)
{
	label = label_usual(label);
	for (uint32_t number = 1; number <= h->wanted_labels; number++)
		if (slice_ieq(intern_text(&h->labels, number), label))
			return true;
	return false;
}

static uint64_t hash_value(struct arena *arena, struct slice text)
{
	return text.n ? hash_text(0, text_fold(arena, text)) | 1 : 0;
}

/* Jira parts labels by spaces in a change, and by commas where it quotes them. */
static struct slice as_quoted(struct arena *arena, const struct change *change)
{
	struct buf labels = { .arena = arena };

	if (!slice_eq(change->field, S("Labels")) || slice_has(change->new, S(", ")))
		return change->new;
	for (struct slice rest = change->new; rest.n;)
		buf_add_item(&labels, S(", "), slice_take_word(&rest));
	return buf_slice(&labels);
}

/* Adds a value to a list of them, which is interned as bytes: quoted ones seldom differ. */
static void add_value(struct history *h, struct buf *list, const struct change *change, bool quoted)
{
	enum list_kind kind = label_find(change->field)->list;
	struct value value = { .label = history_label(h, change->field, list->arena) };

	if (value.label <= h->wanted_labels) {
		value.new = intern_add(&h->texts,
				       quoted ? change->new : as_quoted(list->arena, change));
		value.old = kind == LIST_OF_ITEMS ? intern_add(&h->texts, change->old) : 0;
	} else if (kind == LIST_OF_ITEMS || (quoted && (kind || !(h->wants & WANT_GAPS)))) {
		return;
	}
	value.old_hash = hash_value(list->arena, change->old);
	value.new_hash = hash_value(list->arena, change->new);
	value.flags = (change->old_cut ? VALUE_OLD_CUT : 0u) |
		      (change->new_cut ? VALUE_NEW_CUT : 0u) |
		      (kind == LIST_OF_ITEMS ? VALUE_OF_ITEMS : 0u) | (kind ? VALUE_OF_LIST : 0u);
	buf_add(list, (struct slice){ (const char *)&value, sizeof(value) });
}

static void add_quoted(struct history *h, struct buf *list, struct slice label, struct slice value,
		       bool cut)
{
	add_value(h, list, &(struct change){ .field = label, .new = value, .new_cut = cut }, true);
}

/* Jira's resolved, closed and reopened mails hide the values that their names imply. */
static void add_implied(struct history *h, struct buf *list, enum action action)
{
	if (action == ACTION_RESOLVED || action == ACTION_CLOSED) {
		add_quoted(h, list, S("Status"),
			   action == ACTION_CLOSED ? S("Closed") : S("Resolved"), false);
	} else if (action == ACTION_REOPENED) {
		add_quoted(h, list, S("Status"), S("Reopened"), false);
		add_quoted(h, list, S("Resolution"), S(""), false);
	}
}

static void read_values(struct history *h, struct step *step, struct event *ev)
{
	const struct changes *changes = event_changes(ev);
	const struct details *details = event_details(ev);
	struct buf list = { .arena = ev->arena };

	for (size_t i = 0; i < changes->count; i++)
		add_value(h, &list, &changes->items[i], false);
	step->changes = intern_add(&h->value_lists, buf_slice(&list));
	list.n = 0;
	for (size_t i = 0; i < details->fact_count; i++) {
		const struct fact *fact = &details->facts[i];

		if (h->wants & WANT_GAPS || is_wanted(h, fact->label))
			add_quoted(h, &list, fact->label, fact->value, fact->cut);
		if (slice_eq(fact->label, S("Status")) && !fact->cut)
			step->quoted_state = (uint8_t)state_of_status(fact->value);
	}
	if (step->source == SOURCE_JIRA)
		add_implied(h, &list, step->action);
	step->facts = intern_add(&h->value_lists, buf_slice(&list));
}

/* Edits and deletions carry the number of an older comment. */
static void read_comment_number(struct history *h, struct step *step, struct event *ev)
{
	struct slice kind = S("#"), number = event_details(ev)->comment_number;

	if (!number.n)
		number = link_comment_number(ev->heading.url, &kind);
	if (step->action != ACTION_COMMENT_EDITED && step->action != ACTION_COMMENT_DELETED &&
	    slice_take_number(&number, &step->comment_number))
		step->comment_kind = intern_add(&h->texts, kind);
}

struct step *history_add(struct history *h, struct event *ev)
{
	const struct heading *heading = event_heading(ev);
	struct date date = date_parse(ev->rec->column[COLUMN_DATE]);
	struct step step;

	if (!heading->key.n && !(h->wants & WANT_KEYLESS))
		return NULL;
	step = (struct step){
		.stamp_time = record_stamp_time(ev->rec),
		.stamp_position = record_stamp_position(ev->rec),
		.fingerprint = hash_fixed(ev->rec->line),
		.time = date.time,
		.precision = (uint8_t)date.precision,
		.utc = date.utc,
		.key = intern_add(&h->keys, heading->key),
		.actor = intern_add(&h->people, heading->actor),
		.bot = people_is_bot(heading->actor),
		.source = (uint8_t)heading->source,
		.action = (uint8_t)heading->action,
		.state = (uint8_t)event_state(ev),
		.cut = event_cut(ev),
		.comment = event_is_comment(ev),
	};
	if (step.key) {
		read_values(h, &step, ev);
		read_comment_number(h, &step, ev);
	}
	if (h->wants & WANT_TITLE)
		step.title = intern_add(&h->texts, event_details(ev)->title);
	if (h->wants & WANT_URL)
		step.url = intern_add(&h->texts, link_to_issue(heading->url));
	if (h->wants & WANT_REFS)
		step.refs = intern_add(&h->texts, texts_join(event_refs(ev), S(" ")));
	h->steps = mem_grow(h->steps, &h->room, h->count + 1, sizeof(step));
	h->steps[h->count] = step;
	return &h->steps[h->count++];
}

struct values history_values(const struct history *h, uint32_t number)
{
	struct slice bytes = intern_text(&h->value_lists, number);

	return (struct values){ number ? (const void *)bytes.p : NULL,
				bytes.n / sizeof(struct value) };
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
	return ORDER(a->fingerprint, b->fingerprint);
}

static int by_stamp(const void *a, const void *b)
{
	return step_order(a, b);
}

/* Brings the steps of each key together, by counting them and swapping each into its place. */
static void gather(struct history *h)
{
	uint32_t *keys = intern_sorted(&h->keys);
	size_t *next = mem_zeroed((size_t)h->keys.count + 1, 2 * sizeof(size_t));
	size_t *end = next + h->keys.count + 1, total = 0;

	for (size_t i = 0; i < h->count; i++)
		end[h->steps[i].key]++;
	for (size_t rank = 0; rank <= h->keys.count; rank++) {
		uint32_t key = rank ? keys[rank - 1] : 0;

		next[key] = total;
		end[key] = total += end[key];
	}
	for (uint32_t key = 0; key <= h->keys.count; key++) {
		while (next[key] < end[key]) {
			struct step step = h->steps[next[key]];
			size_t place = next[step.key]++;

			h->steps[step.key == key ? place : next[key]] = h->steps[place];
			h->steps[place] = step;
		}
	}
	free(next);
	free(keys);
}

bool history_next_issue(struct issue *issue)
{
	struct history *h = issue->history;
	size_t start = issue->count ? (size_t)(issue->steps - h->steps) + issue->count : 0;

	if (start == h->count)
		return false;
	if (start == 0)
		gather(h);
	issue->steps = &h->steps[start];
	issue->count = 1;
	while (start + issue->count < h->count &&
	       issue->steps[issue->count].key == issue->steps->key)
		issue->count++;
	mem_sort(issue->steps, issue->count, sizeof(struct step), by_stamp);
	if (issue->steps->key)
		order_settle(issue);
	return true;
}

void history_free(struct history *h)
{
	free(h->steps);
	free(h->reached);
	intern_free(&h->keys);
	intern_free(&h->people);
	intern_free(&h->labels);
	intern_free(&h->texts);
	intern_free(&h->value_lists);
}
