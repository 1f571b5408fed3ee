/* dedupe/ledger.h: the events that were passed on, and the search for a copy among them. */
#ifndef MX_DEDUPE_LEDGER_H
#define MX_DEDUPE_LEDGER_H
#include "dedupe/identity.h"
#include "dedupe/tree.h"

/* A zeroed one is ready for use. */
struct ledger {
	struct identity *entries; /* from 1 */
	uint32_t count;
	size_t room;
	struct arena heads, scratch;
	struct tree by_wording; /* entries whose wording is whole, by its hash and their time */
	struct tree by_start;   /* by the start of their wording; filled once a cut one asks */
	uint32_t started;       /* how many are in by_start */
};

/* Enters the record and gives its number, from 1; or 0 if an entry covers it already. */
uint32_t ledger_enter(struct ledger *ledger, const struct record *rec);

/* Whether a later entry is a better copy of this one. */
bool ledger_is_outdone(struct ledger *ledger, uint32_t number);

void ledger_free(struct ledger *ledger);

#endif
