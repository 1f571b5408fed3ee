#include "issue/replay.h"

/* A Status that is only quoted tells the state, but not when it began. */
static void replay_state(struct outcome *o, struct step *step)
{
	enum state state = step->state ? step->state : step->quoted_state;

	if (!state || (state == STATE_CLOSED && o->state == STATE_MERGED))
		return;
	/* Mail of one second comes in any order, and a reopening would have said so. */
	if (!step->state && o->closing && step->precision == DATE_SECOND &&
	    step->time == o->closing->time)
		return;
	step->closes = state_is_closed(step->state) && !state_is_closed(o->state);
	step->merges = step->state == STATE_MERGED;
	if (step->closes || !state_is_closed(state))
		o->closing = step->closes ? step : NULL;
	o->state = state;
}

int64_t replay_seconds(struct date from, struct date to, enum precision least)
{
	if (from.precision < least || to.precision < least)
		return NO_TIME;
	if (from.precision == DATE_DAY || to.precision == DATE_DAY) {
		from.time = date_floor(from.time, DATE_DAY);
		to.time = date_floor(to.time, DATE_DAY);
	}
	if (to.time >= from.time)
		return to.time - from.time;
	/* The end may lack only the seconds that the start has. */
	return to.time + date_span(to.precision) > from.time ? 0 : NO_TIME;
}

static int64_t seconds_between(const struct step *from, const struct step *to)
{
	return from && to ? replay_seconds(step_date(from), step_date(to), DATE_MINUTE) : NO_TIME;
}

static void replay_move(struct outcome *o, struct move move)
{
	if (!move.key)
		return;
	o->state = STATE_MOVED;
	o->closing = NULL;
	o->move = (struct step){ .key = move.key,
				 .actor = move.actor,
				 .time = move.date.time,
				 .precision = move.date.precision & 3,
				 .utc = move.date.utc,
				 .state = STATE_MOVED,
				 .reached = STATE_MOVED };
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
		step->reopens = step->state == STATE_OPEN &&
				(state_is_closed(o.state) || state_is_closed(step->old_state));
		if (step->action == ACTION_CREATED && !o.creation && !step->reopens) {
			o.creation = step;
			step->creates = true;
			step->opens = step->state == STATE_OPEN;
		}
		if (!answer && o.creation && step->comment && step->actor && !step->bot &&
		    step->actor != o.creation->actor)
			answer = step;
		if (!o.tracker && step->action != ACTION_POSTED)
			o.tracker = trackers[step->source];
		o.comments += step->comment;
		o.cut += step->cut;
		o.reopens += step->reopens;
		replay_dates(&o, step);
		replay_state(&o, step);
		step->reached = o.state & 7;
	}
	if (!o.tracker)
		o.tracker = trackers[issue->steps->source];
	replay_move(&o, history_move(issue));
	o.response = seconds_between(o.creation, answer);
	o.duration = seconds_between(o.creation, o.closing);
	return o;
}

const struct step *replay_next(const struct issue *issue, const struct outcome *o,
			       const struct step *step)
{
	if (step == &o->move)
		return NULL;
	step = step ? step + 1 : issue->steps;
	if (step < issue->steps + issue->count &&
	    (!o->move.precision || step->time < o->move.time + date_span(o->move.precision)))
		return step;
	return o->move.key ? &o->move : NULL;
}

void replay_add_time(struct buf *out, double seconds, int unit_seconds)
{
	uint64_t tenths;

	if (seconds < 0)
		return;
	tenths = (uint64_t)((seconds * 10 + unit_seconds / 2.0) / unit_seconds);
	buf_add_number(out, tenths / 10, 1);
	buf_add_byte(out, '.');
	buf_add_number(out, tenths % 10, 1);
}
