/* issue/summary.h: the fields of an issue, for mxgroup. */
#ifndef MX_ISSUE_SUMMARY_H
#define MX_ISSUE_SUMMARY_H
#include "base/words.h"
#include "issue/replay.h"
#include "query/condition.h"

struct summary {
	struct issue issue;
	struct outcome outcome;
	struct arena *arena;
};

struct word summary_word(size_t index);

/* Has the history keep what the field needs. */
void summary_want(struct history *history, const struct choice *chosen, struct arena *scratch);

/* The value lives in the history or the arena. */
struct slice summary_value(const struct summary *summary, const struct choice *chosen);

/* The members of a field that stands for a label. */
struct texts summary_members(const struct summary *summary, const struct choice *chosen);

bool summary_meets(const struct summary *summary, struct condition *condition);

#endif
