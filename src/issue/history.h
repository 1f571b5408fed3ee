/* issue/history.h: all events as small entries, without their bodies, issue by issue.
 * Texts stand as their numbers in an intern table, where 0 is the empty one. */
#ifndef MX_ISSUE_HISTORY_H
#define MX_ISSUE_HISTORY_H
#include "base/date.h"
#include "base/intern.h"
#include "event/meaning.h"

/* A changed or a quoted value. Values are compared by hash, and kept only where they are wanted. */
struct value {
	uint64_t old_hash, new_hash; /* 0 for an empty value */
	uint32_t label;              /* in history.labels */
	uint32_t old, new;           /* in history.texts */
	uint32_t flags;
};

enum { VALUE_OLD_CUT = 1, VALUE_NEW_CUT = 2, VALUE_OF_ITEMS = 4, VALUE_OF_LIST = 8 };

struct values {
	const struct value *items;
	size_t count;
};

struct step {
	uint64_t stamp_time, stamp_position;
	uint64_t fingerprint; /* orders steps whose stamps are equal */
	uint64_t comment_number;
	int64_t time;
	uint32_t key;                            /* in history.keys */
	uint32_t actor;                          /* in history.people */
	uint32_t changes, facts;                 /* for history_values */
	uint32_t comment_kind, title, url, refs; /* in history.texts */
	uint32_t note;                           /* the caller's own */
	uint8_t precision, source, action, state, quoted_state;
	bool utc : 1, bot : 1, cut : 1, comment : 1;
	bool opens : 1, closes : 1, merges : 1; /* set by the replay */
};

/* What is kept beyond the steps' own members. */
enum want { WANT_TITLE = 1, WANT_URL = 2, WANT_REFS = 4, WANT_GAPS = 8, WANT_KEYLESS = 16 };

/* A zeroed one is ready for use. Say what is wanted before the first event. */
struct history {
	unsigned wants;
	uint32_t wanted_labels; /* the labels up to this number */
	struct step *steps;
	size_t count, room;
	struct intern keys, people, labels, texts, value_lists;
	struct reached *reached; /* for latest_gaps, by label */
	uint64_t gap_round;
};

/* The steps of one key, oldest first. */
struct issue {
	struct history *history;
	struct step *steps;
	size_t count;
};

/* The number of a label, in any of its forms. */
uint32_t history_label(struct history *history, struct slice label, struct arena *scratch);

/* Has the values of a label kept. */
void history_want_label(struct history *history, struct slice label, struct arena *scratch);

/* Gives the new step, which lasts until the next is added; NULL for an event without a key,
 * unless those are wanted. */
struct step *history_add(struct history *history, struct event *ev);

struct values history_values(const struct history *history, uint32_t number);

struct date step_date(const struct step *step);

/* By stamp. It is 0 only for steps of equal records. */
int step_order(const struct step *a, const struct step *b);

/* Moves to the next issue, in the natural order of the keys; steps without a key come first, as
 * one issue. Start with one that has only `history` set, after the last event is added. */
bool history_next_issue(struct issue *issue);

void history_free(struct history *history);

#endif
