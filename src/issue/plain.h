/* issue/plain.h: mxdedupe and mxgroup on plain rows, in the place of records. */
#ifndef MX_ISSUE_PLAIN_H
#define MX_ISSUE_PLAIN_H
#include "record/operands.h"

/* Writes the first of each distinct line, or with `repeats` the others. */
void plain_dedupe(struct records *rows, bool repeats);

/* Writes a row for each value of the first column: that, the number of its rows, and each further
 * column's distinct values. The table's options come from the command line. */
void plain_group(struct records *rows, const struct cli *cli);

#endif
