/* issue/track.h: one field of an issue, followed through its steps as the stays of its values.
 * All that is said of a field comes from here: its latest value, its spans, and the backlog's
 * groups. A single value's stays follow each other, and a list has a stay for each member. */
#ifndef MX_ISSUE_TRACK_H
#define MX_ISSUE_TRACK_H
#include "issue/replay.h"

struct stay {
	struct slice value, next;
	/* The steps that began and ended it. NULL where none is known to have: a value that is only
	 * quoted, or only given as an old one, came at some time before. */
	const struct step *from, *to;
	/* The first steps that showed it to be there, and to be over. `gone` is NULL while it
	 * lasts. */
	const struct step *told, *gone;
	uint64_t was_in, is_in; /* the latest lists that had it as an old and as a new member */
};

/* What a field holds at one time. A single value is one member, or none if it is empty. */
struct values {
	struct texts members;
	bool list;
	struct slice joint; /* what stands between members when they are printed */
};

struct stay_numbers {
	size_t *items;
	size_t count, room;
};

/* Set the first four, and zero the rest. The stays live in the arena. */
struct track {
	const struct issue *issue;
	uint32_t label; /* as history_label gives it */
	bool parted;    /* a label that its tracker does not know is a list, with commas */
	struct arena *arena;

	struct stay *stays; /* in order of time */
	size_t count, room;
	const struct step *creation;
	struct slice stated; /* the value, or the whole list, as it was last told */
	bool list, changed;

	/* For lists. */
	struct intern members;      /* without the mark of a cut */
	struct stay_numbers latest; /* by member, and counted from 1 */
	struct stay_numbers held;   /* the list in its order, and some that have left it since */
	struct stay_numbers left;   /* those that the step at hand has ended */
	struct texts compounds;     /* members that hold a comma and a space */
	uint64_t round;             /* counts the lists that were stated */
	bool whole, has_cut, by_semicolon; /* `whole`: the last of those was not cut */
};

/* Give it each of the issue's steps in turn, or have it take them all. The stays' times are right
 * only once the issue has been replayed. */
void track_step(struct track *track, const struct step *step);
void track_all(struct track *track);

/* Follows the issue's state in the place of a label. The stays point into the outcome. */
void track_state(struct track *track, const struct outcome *outcome);

/* After the steps so far. */
struct values track_values(struct track *track);

/* The stays and values outlast this. */
void track_free(struct track *track);

struct slice values_joined(const struct values *values);

/* The later of two values, unless it is cut and the earlier one starts as it does. */
struct slice track_later(struct slice earlier, struct slice later);

/* The rest is between track.c and track_list.c. */

struct stay *track_begin(struct track *track, struct slice value, const struct step *from,
			 const struct step *told);

/* A mail is written a little after its event, and may quote what the next event has done. */
bool track_is_early(const struct step *quoting, const struct step *changing);

/* Takes in a setting of a list. `new` stands for the setting's own. */
void track_list(struct track *track, const struct step *step, const struct setting *setting,
		struct slice new, bool changed);

/* Tells the members that a step has ended which one it began, if any, among those from `first`. */
void track_list_link(struct track *track, const struct step *step, size_t first);

#endif
