/* base/period.h: stretches of time as users name them, and limits made of them. */
#ifndef MX_BASE_PERIOD_H
#define MX_BASE_PERIOD_H
#include "base/cli.h"
#include "base/date.h"

#define PERIOD_FORMS \
	"2018, 2018-Q1, 2018-03, 2018-W09, 2018-03-21, 2018-03-21T14:05, 91d, 2w or today"

/* From `start` up to, but without, `end`. */
struct period {
	int64_t start, end;
};

enum period_unit { PERIOD_YEAR, PERIOD_QUARTER, PERIOD_MONTH, PERIOD_WEEK, PERIOD_DAY };

/* Reads one of PERIOD_FORMS. "91d" and "2w" are the UTC day that long before today. */
bool period_parse(struct slice text, struct period *period);

/* All that a date may mean. */
struct period period_of(struct date date);

/* Adds the name of the year, quarter, month, ISO week or day that holds the time. */
void period_add_name(struct buf *out, int64_t time, enum period_unit unit);

/* When that period is over. */
int64_t period_end(int64_t time, enum period_unit unit);

/* Enough for every year of four digits. */
enum { HALF_CENTURIES = 202 };

/* --since and --until */
struct limits {
	struct period period;
	bool set;
	uint64_t undated;                  /* how many dates were missing */
	struct period met[HALF_CENTURIES]; /* from the first to the last date asked about in each */
};

extern const struct cli_option limits_options[];

/* A bad date, or limits that no date can meet, is exit 2. */
struct limits limits_read(const struct cli *cli);

/* Whether the date overlaps the limits. A missing one passes only where there are none. */
bool limits_pass(struct limits *limits, struct date date);

/* Gives the parts of the limits that those dates span, one after the other. A gap of over 50 years
 * is in none. A part may be empty. *cursor starts at 0. */
bool limits_next_span(const struct limits *limits, size_t *cursor, struct period *span);

/* Says how many dates were missing, if any were. */
void limits_report(const struct limits *limits);

#endif
