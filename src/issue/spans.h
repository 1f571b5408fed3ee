/* issue/spans.h: the stays of one field of an issue, and their fields, for mxspans. */
#ifndef MX_ISSUE_SPANS_H
#define MX_ISSUE_SPANS_H
#include "base/words.h"
#include "issue/track.h"

/* Set the first three, and zero the rest. */
struct spans {
	struct choice of;  /* one of spans_of_word */
	struct date until; /* the last second that counts, or a missing date */
	struct arena *arena;

	const struct issue *issue;
	struct outcome outcome;
	struct track track;
	size_t taken;
	struct slice title;

	/* The stay at hand, as far as it lies before the move and `until`. */
	const struct stay *stay;
	struct date from, to;
	struct slice next;
	bool present;
};

/* What can be followed, and the fields of a stay. */
struct word spans_of_word(size_t index);
struct word spans_word(size_t index);

/* Each has the history keep what is needed: for the stays, and for one of their fields. */
void spans_want(const struct spans *spans, struct history *history);
void spans_want_field(struct history *history, const struct choice *chosen);

/* Replays an issue, and then moves to each of its stays in turn. */
void spans_open(struct spans *spans, const struct issue *issue);
bool spans_next(struct spans *spans);

/* The value lives in the history or the arena. */
struct slice spans_value(const struct spans *spans, const struct choice *chosen);

#endif
