/* mail/date.h: dates as mail programs and archive pages write them. */
#ifndef MX_MAIL_DATE_H
#define MX_MAIL_DATE_H
#include "base/date.h"

/* Reads "Tue, 3 Mar 2020 10:00:00 +0100 (CET)", "Tue Mar  3 10:00:00 EST 2020", "3-Mar-99 10:00",
 * "Tuesday, March 03, 2020 4:05 PM", "2020/03/03 10:00:00 UTC" and their like. The date is in UTC
 * if its zone is known. It is missing if the text names no real moment, or one of two, as
 * 3/4/2020 does. */
struct date mail_date(struct slice text);

/* The offset of the weekday with which a date and time start that end the line, as in
 * "From ada Tue Mar  3 10:00:00 2020"; else the line's length. Only the shape is looked at. */
size_t mail_date_find(struct slice line);

/* Sets how many minutes east of UTC a zone such as "PDT" or "Eastern" is. False for a name
 * that is unknown, or that stands for zones far apart, as IST and the military letters do. */
bool zone_named(struct slice name, int *minutes_east);

#endif
