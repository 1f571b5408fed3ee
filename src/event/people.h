/* event/people.h: one name for each person, and who is no person at all. */
#ifndef MX_EVENT_PEOPLE_H
#define MX_EVENT_PEOPLE_H
#include "base/cli.h"

extern const struct cli_option people_options[];

/* Reads the files named by --aliases, or else by $MX_ALIASES. Their lines are
 * ALIAS<tab>NAME[<tab>bot]. A bad line or an unreadable file is exit 2. */
void people_load(const struct cli *cli);

/* The name that an alias stands for, until people_free; any other name is given back. */
struct slice people_name(struct slice name);

bool people_is_bot(struct slice name);

void people_free(void);

#endif
