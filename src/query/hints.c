#include "query/hints.h"
#include "base/intern.h"
#include "base/mem.h"
#include "base/msg.h"
#include "event/meaning.h"

enum { MOST_OFFERED = 1000, LONGEST_OFFERED = 100 };

static struct {
	struct choice *unmet;
	size_t count, room;
	struct intern labels, headers; /* those that were met, to be offered */
	bool has_events;
} watch;

void hints_check_value(struct slice field, struct slice value)
{
	struct nearest nearest = { .to = value };

	if (slice_eq(field, S("action")))
		for (int action = 0; action <= ACTION_WORK_STOPPED; action++)
			nearest_offer(&nearest, action_name((enum action)action));
	if (slice_eq(field, S("state")))
		for (int state = STATE_OPEN; state <= STATE_MOVED; state++)
			nearest_offer(&nearest, state_name((enum state)state));
	if (slice_eq(field, S("source")))
		for (const struct tracker *const *tracker = trackers; *tracker; tracker++)
			nearest_offer(&nearest, slice_of((*tracker)->name));
	if (value.n && nearest.best.n && !slice_ieq(nearest.best, value))
		msg_note("%.*s is never '%.*s'; the nearest value is '%.*s'", SLICE_ARG(field),
			 SLICE_ARG(value), SLICE_ARG(nearest.best));
}

void hints_watch(const struct choice *choice)
{
	if (choice->name.p[0] != '@' && choice->name.p[0] != ':')
		return;
	for (size_t i = 0; i < watch.count; i++)
		if (slice_ieq(watch.unmet[i].name, choice->name))
			return;
	watch.unmet = mem_grow(watch.unmet, &watch.room, watch.count + 1, sizeof(*choice));
	watch.unmet[watch.count++] = *choice;
}

static void note_met(struct intern *met, struct slice name)
{
	if (met->count < MOST_OFFERED && name.n <= LONGEST_OFFERED)
		intern_add(met, name);
}

static bool has_label(struct event *ev, struct slice name)
{
	const struct details *details = event_details(ev);
	const struct changes *lists[] = { &ev->changes, &details->quoted, &details->implied };

	name = label_usual(label_find(&ev->notice->tracker->labels, name), name);
	for (size_t i = 0; i < COUNT(lists); i++) {
		for (size_t k = 0; k < lists[i]->count; k++) {
			const struct change *c = &lists[i]->items[k];

			if (slice_ieq(label_usual(c->label, c->field), name))
				return true;
			note_met(&watch.labels, c->label->usual.n ? c->label->usual : c->field);
		}
	}
	return false;
}

static bool has_header(struct event *ev, struct slice name)
{
	struct notice *n = ev->notice;
	struct slice value;
	size_t cursor = 0;

	if (ev != n->first)
		return false;
	if (notice_next_header(n, name, &cursor, &value))
		return true;
	for (struct slice lines = notice_column(n, COLUMN_HEADERS); lines.n;) {
		struct slice line = slice_take_line(&lines);

		note_met(&watch.headers, slice_take(&line, ':'));
	}
	return false;
}

void hints_see(struct event *ev)
{
	size_t kept = 0;

	watch.has_events = true;
	for (size_t i = 0; i < watch.count; i++) {
		const struct choice *c = &watch.unmet[i];

		if (!(c->name.p[0] == '@' ? has_label : has_header)(ev, words_label(c, "")))
			watch.unmet[kept++] = *c;
	}
	watch.count = kept;
}

void hints_offer_labels(struct nearest *nearest, const struct tracker *tracker)
{
	const struct labels *labels = &tracker->labels;

	for (size_t i = 0; i < labels->count; i++) {
		const struct label *label =
			(const void *)((const char *)labels->rows + i * labels->size);

		nearest_offer(nearest, label->name);
	}
}

static void report(const struct choice *c)
{
	char mark = c->name.p[0];
	const char *what = mark == '@' ? "label" : "header";
	const struct intern *met = mark == '@' ? &watch.labels : &watch.headers;
	struct nearest nearest = { .to = words_label(c, "") };

	for (uint32_t i = 1; i <= met->count; i++)
		nearest_offer(&nearest, intern_text(met, i));
	if (nearest.best.n && nearest.distance <= (nearest.to.n + 1) / 2)
		msg_note("no record has the %s '%c%.*s'; the nearest that one has is '%c%.*s'",
			 what, mark, SLICE_ARG(nearest.to), mark, SLICE_ARG(nearest.best));
	else
		msg_note("no record has the %s '%c%.*s', or one like it", what, mark,
			 SLICE_ARG(nearest.to));
}

void hints_finish(void)
{
	for (size_t i = 0; watch.has_events && i < watch.count; i++)
		report(&watch.unmet[i]);
	free(watch.unmet);
	intern_free(&watch.labels);
	intern_free(&watch.headers);
}
