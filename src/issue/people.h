/* issue/people.h: which logins, names and addresses belong to one person. */
#ifndef MX_ISSUE_PEOPLE_H
#define MX_ISSUE_PEOPLE_H
#include "issue/mention.h"

/* Writes the alias file, sorted. With `anonymous`, every person gets a number for a name.
 * Nothing can be added to the mentions afterwards. */
void people_print(struct mentions *all, bool anonymous);

#endif
