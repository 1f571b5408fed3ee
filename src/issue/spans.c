#include "issue/spans.h"
#include "issue/latest.h"

static const struct {
	struct word word;
	const char *label;
} followed[] = {
	{ WORD("status", "short for @Status"), .label = "Status" },
	{ WORD("state", "open, closed, merged or moved") },
	{ WORD("assignee", "short for @Assignee"), .label = "Assignee" },
	{ WORD("reporter", "short for @Reporter"), .label = "Reporter" },
	{ WORD("priority", "short for @Priority"), .label = "Priority" },
	{ WORD("type", "short for @Issue Type"), .label = "Issue Type" },
	{ WORD("@LABEL", "any field of the tracker; a list has a stay per member"), .label = "" },
	{ WORD("@LABEL[]", "the same, and a site's own field is taken for a list"), .label = "" },
};

enum { KEY, PROJECT, TITLE, VALUE, NEXT, FROM, TO, HOURS, DAYS, PRESENT, ACTOR, FIELDS };

static const struct word fields[FIELDS] = {
	[KEY] = { "key", "the issue", VALUE_TEXT },
	[PROJECT] = { "project", "the key without its number", VALUE_TEXT },
	[TITLE] = { "title", "the issue's latest summary", VALUE_TEXT },
	[VALUE] = { "value", "the value, or the list's member", VALUE_TEXT },
	[NEXT] = { "next", "the one that took its place", VALUE_TEXT },
	[FROM] = { "from", "when the stay began, if that is known", VALUE_DATE },
	[TO] = { "to", "when it ended; empty while it lasts, or if that is unknown", VALUE_DATE },
	[HOURS] = { "hours", "its length, where both ends have a time of day", VALUE_NUMBER },
	[DAYS] = { "days", "its length, where both ends have a date", VALUE_NUMBER },
	[PRESENT] = { "present", "1 if it still lasts, else 0", VALUE_NUMBER },
	[ACTOR] = { "actor", "who began it", VALUE_TEXT },
};

struct word spans_of_word(size_t index)
{
	return index < COUNT(followed) ? followed[index].word : (struct word){ 0 };
}

struct word spans_word(size_t index)
{
	return index < FIELDS ? fields[index] : (struct word){ 0 };
}

void spans_want(const struct spans *s, struct history *history)
{
	if (followed[s->of.index].label)
		history_want_label(history, words_label(&s->of, followed[s->of.index].label),
				   s->arena);
}

void spans_want_field(struct history *history, const struct choice *chosen)
{
	if (chosen->index == TITLE)
		history->wants |= WANT_TITLE;
}

void spans_open(struct spans *s, const struct issue *issue)
{
	const char *label = followed[s->of.index].label;

	s->issue = issue;
	s->outcome = replay(issue);
	s->title = latest_title(issue);
	s->taken = 0;
	s->track = (struct track){ .issue = issue, .parted = s->of.members, .arena = s->arena };
	if (label) {
		s->track.label = history_label(issue->history, s->outcome.tracker,
					       words_label(&s->of, label), s->arena);
		track_all(&s->track);
	} else {
		track_state(&s->track, &s->outcome);
	}
	track_free(&s->track);
}

static struct date date_of(const struct step *step)
{
	return step ? step_date(step) : (struct date){ 0 };
}

static bool is_later(struct date date, struct date than)
{
	return date.precision && than.precision &&
	       date.time >= than.time + date_span(than.precision);
}

bool spans_next(struct spans *s)
{
	struct date move = step_date(&s->outcome.move);
	bool moved;

	do {
		if (s->taken == s->track.count)
			return false;
		s->stay = &s->track.stays[s->taken++];
		s->from = date_of(s->stay->from);
	} while (is_later(s->stay->from ? s->from : date_of(s->stay->told), s->until));
	/* What a moved issue had goes on under its new key. */
	moved = !s->stay->gone && s->outcome.move.key && followed[s->of.index].label;
	s->to = moved && !is_later(s->from, move) ? move : date_of(s->stay->to);
	s->next = s->stay->next;
	s->present = is_later(s->to, s->until) || (!s->stay->gone && !moved);
	if (s->present) {
		s->to = s->until;
		s->next = S("");
	}
	return true;
}

struct slice spans_value(const struct spans *s, const struct choice *chosen)
{
	const struct history *h = s->issue->history;
	struct slice key = intern_text(&h->keys, s->issue->steps->key);
	struct buf text = { .arena = s->arena };

	switch (chosen->index) {
	case KEY:
		return key;
	case PROJECT:
		return tracker_project(s->outcome.tracker, key);
	case TITLE:
		return s->title;
	case VALUE:
		return s->stay->value;
	case NEXT:
		return s->next;
	case PRESENT:
		return s->present ? S("1") : S("0");
	case ACTOR:
		return intern_text(&h->people, s->stay->from ? s->stay->from->actor : 0);
	case HOURS:
		replay_add_time(&text, (double)replay_seconds(s->from, s->to, DATE_MINUTE),
				HOUR_SECONDS);
		break;
	case DAYS:
		replay_add_time(&text, (double)replay_seconds(s->from, s->to, DATE_DAY),
				DAY_SECONDS);
		break;
	default:
		date_add(&text, chosen->index == FROM ? s->from : s->to);
	}
	return buf_slice(&text);
}
