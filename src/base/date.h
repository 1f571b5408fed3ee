/* base/date.h: moments, with the precision that their source gave them. */
#ifndef MX_BASE_DATE_H
#define MX_BASE_DATE_H
#include "base/buf.h"

enum { MINUTE_SECONDS = 60, HOUR_SECONDS = 3600, DAY_SECONDS = 86400 };

enum precision { DATE_NONE, DATE_DAY, DATE_MINUTE, DATE_SECOND };

/* A zeroed date is a missing one. */
struct date {
	int64_t time; /* seconds since 1970; a time without a zone counts as if it were UTC */
	enum precision precision;
	bool utc; /* the zone was known, and the time is UTC */
};

struct civil {
	int year, month, day, hour, minute, second;
};

/* The date with these parts, without a zone. It is missing if they name no real moment of the
 * years 1000 to 9999. A leap second counts as the one before it. */
struct date date_make(struct civil c, enum precision precision);

/* The same moment in UTC, given that its zone is that many minutes east. A date without a time
 * of day stays as it is. */
struct date date_to_utc(struct date date, int minutes_east);

struct civil date_parts(int64_t time);

/* How many seconds a date covers: a day, a minute or one. */
int64_t date_span(enum precision precision);

/* The start of the day, minute or second that holds the time. */
int64_t date_floor(int64_t time, enum precision precision);

/* Adds 2020-04-23T21:14:42Z, 2019-05-04T22:11, 2018-07-31 or nothing. */
void date_add(struct buf *out, struct date date);

/* Reads what date_add writes, also with a space for the T or a zone such as +02:00.
 * Anything else gives a missing date. */
struct date date_parse(struct slice text);

/* 1 to 12 for a month's English name or at least its first three letters; else 0. */
int date_month(struct slice name);

#endif
