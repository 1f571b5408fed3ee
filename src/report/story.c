#include "report/story.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/text.h"
#include "base/utf8.h"
#include "issue/latest.h"
#include "issue/order.h"
#include "issue/summary.h"

/* Fields that repeat what a story has as members of its own. */
static const struct slice own_labels[] = { SLICE("Key"),   SLICE("Summary"), SLICE("Subject"),
					   SLICE("Title"), SLICE("Comment"), SLICE("Description") };

/* Each is followed through all of the events. */
enum { MOST_FIELDS = 1000 };

struct teller {
	struct story *story;
	struct event *const *events; /* by a step's note */
	struct history *history;
	struct arena *arena;
	struct story_field *fields; /* by the history's number for the label, less one */
	size_t field_count, field_room;
	bool too_many_fields;
	struct story_comment *comments;
	struct story_event **places; /* of the comments; NULL for a deleted one */
	size_t comment_count;
	struct intern names; /* by which an edit or a deletion names a comment */
	size_t *named;       /* by the name's number: the comment, counted from 1 */
	size_t *twins;       /* by comment: the one that had its text before it, counted from 1 */
};

static bool is_cut(struct slice text)
{
	return slice_ends(text, S(ELLIPSIS));
}

static void note_labels(struct teller *t, const struct event *ev, const struct changes *changes)
{
	for (size_t i = 0; i < changes->count; i++) {
		const struct change *c = &changes->items[i];
		const struct label *label = c->label;
		struct slice usual = label_usual(label, c->field);
		struct slice name = label->usual.n  ? label->usual
				    : label->name.n ? label->name
						    : c->field;
		uint32_t number;

		if (slice_among(usual, own_labels, COUNT(own_labels)))
			continue;
		if (t->field_count == MOST_FIELDS &&
		    !intern_find(&t->history->labels, text_lower(t->arena, usual))) {
			t->too_many_fields = true;
			continue;
		}
		number = history_label(t->history, ev->notice->tracker, c->field, t->arena);
		if (number > t->field_count) {
			t->fields = arena_grow(t->arena, t->fields, &t->field_room, number,
					       sizeof(*t->fields));
			t->fields[t->field_count++] = (struct story_field){
				.label = name,
				.role = label->role,
				.filing = label_find(&ev->notice->tracker->labels, name)->filing,
				.people = label_holds_people(label)
			};
		} else if (number && slice_cmp(name, t->fields[number - 1].label) < 0) {
			/* Of a label's spellings, the order of the input must not choose. */
			t->fields[number - 1].label = name;
		}
	}
}

static void replay_events(struct teller *t, struct slice key, size_t count)
{
	struct history *h = t->history;
	struct issue *issue = &t->story->issue;

	for (size_t i = 0; i < count; i++) {
		const struct details *details = event_details(t->events[i]);

		note_labels(t, t->events[i], event_changes(t->events[i]));
		note_labels(t, t->events[i], &details->quoted);
		note_labels(t, t->events[i], &details->implied);
	}
	if (t->too_many_fields)
		msg_loss((struct place){ arena_copy(t->arena, key).p, 0 },
			 "it has over %d fields; the others are only among its events' changes",
			 MOST_FIELDS);
	history_want_label(h, S("Reporter"), t->arena);
	h->wants = WANT_TITLE | WANT_URL | WANT_REFS | WANT_GAPS;
	for (size_t i = 0; i < count; i++) {
		struct step *step = history_add(h, t->events[i]);

		step->note = (uint32_t)i;
		step->fingerprint = hash_fixed(t->events[i]->notice->rec->line);
	}
	issue->history = h;
	while (order_next_issue(issue) && !slice_eq(intern_text(&h->keys, issue->steps->key), key))
		continue;
	t->story->outcome = replay(issue);
}

static int by_role_and_label(const void *a, const void *b)
{
	const struct story_field *x = a, *y = b;

	if (x->role != y->role)
		return x->role && y->role ? ORDER(x->role, y->role) : ORDER(y->role, x->role);
	return slice_cmp(x->label, y->label);
}

static void tell_fields(struct teller *t)
{
	size_t kept = 0;

	for (size_t i = 0; i < t->field_count; i++) {
		struct values values =
			latest_values(&t->story->issue, (uint32_t)i + 1, false, t->arena);
		struct story_field field = t->fields[i];

		field.value = values_joined(&values);
		field.members = values.members;
		field.list = values.list;
		if (field.members.count &&
		    !slice_eq(track_later(t->story->url, field.value), t->story->url))
			t->fields[kept++] = field;
	}
	mem_sort(t->fields, kept, sizeof(*t->fields), by_role_and_label);
	t->story->fields = t->fields;
	t->story->field_count = kept;
}

static size_t *named(struct teller *t, struct slice name)
{
	return &t->named[intern_add(&t->names, name)];
}

/* A comment goes by its number and by its text. */
static struct slice number_name(struct teller *t, const struct event *ev)
{
	struct slice number = event_comment_number(ev);

	return number.n ? text_join(t->arena, S("#"), number) : number;
}

static struct slice text_name(struct teller *t, struct slice text)
{
	return text.n ? text_join(t->arena, S("="), text_fold(t->arena, text)) : text;
}

/* A deletion without a number repeats the text, as its own or as an old value. Of comments that
 * have the same, it takes the latest that is left. */
static size_t find_comment(struct teller *t, const struct event *ev, const struct story_event *e)
{
	size_t found = *named(t, number_name(t, ev));
	size_t *latest;

	if (found || e->action != ACTION_COMMENT_DELETED || event_comment_number(ev).n)
		return found;
	latest = named(t, text_name(t, e->change_count ? e->changes->old : e->text));
	while (*latest && !t->places[*latest - 1])
		*latest = t->comments[*latest - 1].edit ? 0 : t->twins[*latest - 1];
	return *latest;
}

static void tell_comment(struct teller *t, const struct event *ev, struct story_event *e)
{
	bool edits = e->action == ACTION_COMMENT_EDITED;
	size_t found = e->step->comment ? 0 : find_comment(t, ev, e);
	struct story_comment *comment;

	if (e->action == ACTION_COMMENT_DELETED) {
		if (found)
			t->places[found - 1] = NULL;
		return;
	}
	if (!found) {
		t->places[t->comment_count] = e;
		t->comments[t->comment_count] =
			(struct story_comment){ .date = e->date,
						.actor = e->actor,
						.number = event_comment_number(ev),
						.url = e->url };
		t->twins[t->comment_count] = *named(t, text_name(t, e->text));
		found = ++t->comment_count;
	}
	comment = &t->comments[found - 1];
	comment->text = e->text;
	comment->cut = e->cut;
	comment->edit = edits ? e : NULL;
	*named(t, number_name(t, ev)) = found;
	*named(t, text_name(t, e->text)) = found;
	t->named[0] = 0;
}

static void keep_shown_comments(struct teller *t)
{
	size_t kept = 0;

	for (size_t i = 0; i < t->comment_count; i++) {
		if (t->places[i]) {
			t->comments[kept] = t->comments[i];
			t->places[i]->comment = &t->comments[kept++];
		}
	}
	t->story->comments = t->comments;
	t->story->comment_count = kept;
}

static struct story_event tell_event(struct teller *t, struct event *ev, const struct step *step)
{
	const struct changes *changes = event_changes(ev);
	struct story_change *told = arena_alloc(t->arena, changes->count * sizeof(*told));
	struct story_event e = {
		.date = step_date(step),
		.actor = intern_text(&t->history->people, step->actor),
		.url = ev->url.cut ? S("") : ev->url.text,
		.name = event_actor_name(ev),
		.action = ev->action,
		.summary = event_change_line(ev),
		.text = event_text(ev),
		.changes = told,
		.change_count = changes->count,
		.cut = event_details(ev)->text.cut,
		.step = step,
	};

	/* Some relays word a reopening as they do an opening. */
	if (step->reopens && e.action == ACTION_CREATED)
		e.summary = action_name(ACTION_REOPENED);
	for (size_t i = 0; i < changes->count; i++) {
		const struct change *c = &changes->items[i];

		told[i] = (struct story_change){ c->field, event_shown(ev, c, c->old),
						 event_shown(ev, c, c->new),
						 change_is_description(c) };
	}
	return e;
}

static void tell_events(struct teller *t)
{
	struct story *story = t->story;
	size_t count = story->issue.count, names = 3 * count + 1;
	struct story_event *events = arena_alloc(t->arena, count * sizeof(*events));

	t->comments = arena_alloc(t->arena, count * sizeof(*t->comments));
	t->places = arena_alloc(t->arena, count * sizeof(struct story_event *));
	t->twins = arena_alloc(t->arena, count * sizeof(*t->twins));
	t->named = memset(arena_alloc(t->arena, names * sizeof(size_t)), 0, names * sizeof(size_t));
	for (size_t i = 0; i < count; i++) {
		const struct step *step = &story->issue.steps[i];
		struct event *ev = t->events[step->note];
		struct story_event *e = &events[i];

		*e = tell_event(t, ev, step);
		if (step->comment || e->action == ACTION_COMMENT_EDITED ||
		    e->action == ACTION_COMMENT_DELETED)
			tell_comment(t, ev, e);
		else
			e->aside = e->text.n && e->action != ACTION_CREATED;
		story->description = latest_later_text(story->description, event_description(ev));
	}
	keep_shown_comments(t);
	story->events = events;
	story->event_count = count;
	story->description_cut = is_cut(story->description);
	intern_free(&t->names);
}

static struct slice summed_up(const struct story *story, struct slice name)
{
	struct summary summary = { story->issue, story->outcome, story->arena };
	struct choice field = { 0 };

	while (!slice_eq(slice_of(summary_word(field.index).name), name))
		field.index++;
	return summary_value(&summary, &field);
}

/* Some trackers tell of a move under the old key, and name the new one last. */
static struct slice new_key(const struct issue *issue)
{
	struct slice key = intern_text(&issue->history->keys, history_move(issue).key);

	for (size_t i = issue->count; !key.n && i--;) {
		struct slice refs = intern_text(&issue->history->texts, issue->steps[i].refs);

		while (issue->steps[i].state == STATE_MOVED && refs.n)
			key = slice_take(&refs, ' ');
	}
	return key;
}

void story_tell(struct story *story, struct slice key, struct event *const *events, size_t count,
		struct history *history, struct arena *arena)
{
	struct teller t = { .story = story, .events = events, .history = history, .arena = arena };
	const struct outcome *o = &story->outcome;

	*story = (struct story){ .key = key, .refs = { .arena = arena }, .arena = arena };
	replay_events(&t, key, count);
	story->project = tracker_project(o->tracker, key);
	story->source = slice_of(o->tracker->name);
	story->url = latest_url(&story->issue);
	story->title = latest_title(&story->issue);
	story->reporter = summed_up(story, S("reporter"));
	story->state = o->state;
	story->created = o->creation ? step_date(o->creation) : (struct date){ 0 };
	story->closed = o->closing ? step_date(o->closing) : (struct date){ 0 };
	story->first = o->first;
	story->last = o->last;
	story->moved_to = o->state == STATE_MOVED ? new_key(&story->issue) : S("");
	for (struct slice refs = summed_up(story, S("refs")); refs.n;)
		texts_add(&story->refs, slice_take(&refs, ' '));
	story->gaps = latest_gaps(&story->issue);
	story->has_missing = latest_missing(&story->issue, o->tracker, arena, &story->missing);
	tell_fields(&t);
	tell_events(&t);
}
