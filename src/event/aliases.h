/* event/aliases.h: what the user tells of people, sites and statuses. It applies to what has been
 * read, and never to the reading. Results last until aliases_free, or live in the arena. */
#ifndef MX_EVENT_ALIASES_H
#define MX_EVENT_ALIASES_H
#include "base/cli.h"
#include "event/event.h"

extern const struct cli_option alias_options[];

/* Reads the files named by --aliases, or else by $MX_ALIASES. Their lines are
 * ALIAS<tab>NAME[<tab>bot], OLD<tab>NEW<tab>site and STATUS<tab>open|closed<tab>status.
 * A bad line or an unreadable file is exit 2. */
void aliases_load(const struct cli *cli);

/* Adds a name as a cell of such a file, in a way that is read back as that name. */
void alias_add_cell(struct buf *line, struct slice name);

/* Whether any line is about a person, and any about a status. */
bool aliases_name_people(void);
bool aliases_name_statuses(void);

/* The name that an alias stands for; any other name is given back. */
struct slice alias_of_person(struct slice name);

bool alias_is_bot(struct slice name);

/* The key with its site's new name. A line for a host also holds for the paths below it. */
struct slice alias_of_key(struct arena *arena, struct slice key);

/* STATE_NONE for a status that no line names. */
enum state alias_of_status(struct arena *arena, struct slice status);

void aliases_free(void);

#endif
