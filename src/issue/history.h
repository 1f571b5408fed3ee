/* issue/history.h: all events as small entries, without their bodies, issue by issue.
 * Texts stand as their numbers in an intern table, where 0 is the empty one. */
#ifndef MX_ISSUE_HISTORY_H
#define MX_ISSUE_HISTORY_H
#include "base/date.h"
#include "base/intern.h"
#include "base/spool.h"
#include "event/meaning.h"

/* A changed or a quoted value. Values are compared by hash, and kept only where they are wanted.
 * A list is kept as it is printed, but with MEMBER_END for the space behind each member's comma. */
struct setting {
	uint64_t old_hash, new_hash; /* 0 for an empty value */
	uint32_t label;              /* in history.labels */
	uint32_t old, new;           /* in history.texts */
	uint32_t flags;
};

enum {
	SETTING_OLD_CUT = 1,
	SETTING_NEW_CUT = 2,
	SETTING_OF_ITEMS = 4,
	SETTING_OF_LIST = 8,
	SETTING_UNKNOWN = 16,    /* the tracker does not know the label */
	SETTING_IMPLIED = 32,    /* it stands among the quoted ones, but the step has set it */
	SETTING_OLD_CLOSED = 64, /* the old value is a closed status, which no issue starts in */
};

/* No text holds it. */
#define MEMBER_END '\x1f'

struct settings {
	const struct setting *items;
	size_t count;
};

struct step {
	uint64_t stamp_time, stamp_position;
	uint64_t fingerprint; /* orders steps whose stamps are equal */
	uint64_t number;      /* as event_number gives it, in `series` */
	int64_t time;
	uint32_t key;                               /* in history.keys */
	uint32_t actor;                             /* in history.people */
	uint32_t changes, quoted;                   /* for history_settings */
	uint32_t series, title, url, refs, commits; /* in history.texts */
	uint32_t note;                              /* the caller's own */
	uint16_t order;                             /* within its record */
	uint8_t source;                             /* in trackers */
	uint8_t action, state;
	unsigned precision : 2, quoted_state : 3;
	bool utc : 1, bot : 1, cut : 1, comment : 1, loose_title : 1;
	bool takes_number : 1;  /* among the comments */
	bool arrives : 1;       /* from another key */
	unsigned old_state : 3; /* as far as the event itself tells */
	/* Set by the replay. */
	unsigned reached : 3; /* the issue's state after it */
	bool creates : 1, opens : 1, reopens : 1, closes : 1, merges : 1;
};

/* Where an issue went, and when. */
struct move {
	uint32_t key; /* in history.keys; 0 if it stayed */
	uint32_t actor;
	struct date date;
};

/* What is kept beyond the steps' own members. */
enum want {
	WANT_TITLE = 1,
	WANT_URL = 2,
	WANT_REFS = 4,
	WANT_GAPS = 8,
	WANT_KEYLESS = 16,
	WANT_COMMITS = 32,
	WANT_DESCRIPTION = 64 /* takes the steps' notes */
};

/* A zeroed one is ready for use. Say what is wanted before the first event. */
struct history {
	unsigned wants;
	uint32_t wanted_labels; /* the labels up to this number */
	struct step *steps;
	size_t count, room;
	struct intern keys, people, labels, texts, setting_lists;
	struct move *moves; /* by the old key */
	size_t move_count, move_room;
	uint64_t fingerprint;    /* of the latest record */
	struct reached *reached; /* for latest_gaps, by label */
	uint64_t gap_round;
	struct spool spool; /* for long texts */
	struct spooled *shelved;
	size_t shelved_count, shelved_room;
};

/* The steps of one key, oldest first. */
struct issue {
	struct history *history;
	struct step *steps;
	size_t count;
};

/* The number of a label, in any of the forms that a tracker has for it. */
uint32_t history_label(struct history *history, const struct tracker *tracker, struct slice label,
		       struct arena *scratch);

/* Has the values of a label kept. */
void history_want_label(struct history *history, struct slice label, struct arena *scratch);

/* Gives the new step, which lasts until the next is added; NULL for an event without a key,
 * unless those are wanted. */
struct step *history_add(struct history *history, struct event *ev);

/* Has a long text wait in a temporary file, under a number; and gives a copy of it back. */
uint32_t history_shelve(struct history *history, struct slice text);
struct slice history_shelved(const struct history *history, uint32_t number, struct arena *arena);

struct settings history_settings(const struct history *history, uint32_t number);

/* What an event of another key has told of this issue, unless it has come back since. */
struct move history_move(const struct issue *issue);

static inline bool state_is_closed(enum state state)
{
	return state == STATE_CLOSED || state == STATE_MERGED;
}

struct date step_date(const struct step *step);

/* By stamp. It is 0 only for steps of equal records. */
int step_order(const struct step *a, const struct step *b);

void history_free(struct history *history);

#endif
