/* mail/zone.h: the names of time zones. */
#ifndef MX_MAIL_ZONE_H
#define MX_MAIL_ZONE_H
#include "base/slice.h"

/* Sets how many minutes east of UTC a zone such as "PDT" or "Eastern" is. False for a name
 * that is unknown, or that stands for zones far apart, as IST and the military letters do. */
bool zone_named(struct slice name, int *minutes_east);

#endif
