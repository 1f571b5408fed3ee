#include "issue/replay.h"

static bool is_closed(enum state state)
{
	return state == STATE_CLOSED || state == STATE_MERGED;
}

/* A Status that is only quoted tells the state, but not when it began. */
static void replay_state(struct outcome *o, struct step *step)
{
	enum state state = step->state ? step->state : step->quoted_state;

	if (!state || (state == STATE_CLOSED && o->state == STATE_MERGED))
		return;
	step->closes = is_closed(step->state) && !is_closed(o->state);
	step->merges = step->state == STATE_MERGED;
	if (step->closes || !is_closed(state))
		o->closing = step->closes ? step : NULL;
	o->state = state;
}

static int64_t seconds_between(const struct step *from, const struct step *to)
{
	if (!from || !to || from->precision < DATE_MINUTE || to->precision < DATE_MINUTE)
		return NO_TIME;
	if (to->time >= from->time)
		return to->time - from->time;
	/* The end may lack only the seconds that the start has. */
	return to->time + date_span(to->precision) > from->time ? 0 : NO_TIME;
}

static void replay_dates(struct outcome *o, const struct step *step)
{
	if (!step->precision) {
		o->undated++;
		return;
	}
	if (!o->first.precision || step->time < o->first.time)
		o->first = step_date(step);
	if (!o->last.precision || step->time >= o->last.time)
		o->last = step_date(step);
}

struct outcome replay(const struct issue *issue)
{
	struct outcome o = { 0 };
	const struct step *answer = NULL;

	for (struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		/* Some relays word a reopening as they do an opening. */
		step->reopens = is_closed(o.state) && step->state == STATE_OPEN;
		if (step->action == ACTION_CREATED && !o.creation && !step->reopens) {
			o.creation = step;
			step->opens = step->state == STATE_OPEN;
		}
		if (!answer && o.creation && step->comment && step->actor && !step->bot &&
		    step->actor != o.creation->actor)
			answer = step;
		if (!o.tracker && step->action != ACTION_POSTED)
			o.tracker = trackers[step->source];
		o.comments += step->comment;
		o.cut += step->cut;
		replay_dates(&o, step);
		replay_state(&o, step);
	}
	if (!o.tracker)
		o.tracker = trackers[issue->steps->source];
	if (history_move(issue).key) {
		o.state = STATE_MOVED;
		o.closing = NULL;
	}
	o.response = seconds_between(o.creation, answer);
	o.duration = seconds_between(o.creation, o.closing);
	return o;
}

void replay_add_hours(struct buf *out, double seconds)
{
	uint64_t tenths;

	if (seconds < 0)
		return;
	tenths = (uint64_t)((seconds * 10 + HOUR_SECONDS / 2.0) / HOUR_SECONDS);
	buf_add_number(out, tenths / 10, 1);
	buf_add_byte(out, '.');
	buf_add_number(out, tenths % 10, 1);
}
