/* Dates of mail, ISO dates and periods. The input is one of them. */
#include "base/period.h"
#include "fuzz.h"
#include "mail/date.h"

static void check_period_names(struct arena *arena, struct date date)
{
	for (enum period_unit unit = PERIOD_YEAR; unit <= PERIOD_DAY; unit++) {
		struct buf name = { .arena = arena };
		struct period period;

		period_add_name(&name, date.time, unit);
		promise(period_parse(buf_slice(&name), &period) && period.start <= date.time &&
				period_of(date).end <= period.end,
			"a date lies in the period that is named for it", buf_slice(&name));
	}
}

void fuzz(struct slice input, struct arena *arena)
{
	const struct date dates[] = { mail_date(input), date_parse(input) };
	struct period period;

	for (size_t i = 0; i < COUNT(dates); i++) {
		check_date(dates[i]);
		if (dates[i].precision)
			check_period_names(arena, dates[i]);
	}
	promise(mail_date_find(input) <= input.n, "a date is found within its line", input);
	if (period_parse(input, &period))
		promise(period.start < period.end, "a period is not empty", input);
}
