/* report/site_mask.h: text without the e-mail addresses in it. */
#ifndef MX_REPORT_SITE_MASK_H
#define MX_REPORT_SITE_MASK_H
#include "base/arena.h"

/* With an ellipsis for the domain of each address, also of one that is disguised or cut short.
 * The result is the text itself, or lives in the arena. */
struct slice mask_addresses(struct arena *arena, struct slice text);

#endif
