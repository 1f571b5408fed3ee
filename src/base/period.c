#include "base/period.h"
#include "base/msg.h"
#include <inttypes.h>
#include <time.h>

enum { WEEK_SECONDS = 7 * DAY_SECONDS };

#define HALF_CENTURY ((int64_t)18263 * DAY_SECONDS)

const struct cli_option limits_options[] = {
	{ "since", 0, "DATE", "from 2018, 2018-Q1, 2018-03, 2018-03-21, 91d, 2w, today" },
	{ "until", 0, "DATE", "up to and including that period" },
	{ 0 },
};

static int64_t start_of_month(int year, int month)
{
	struct civil last = { .year = year, .month = 12, .day = 31 };

	if (month > 12)
		return date_make(last, DATE_DAY).time + DAY_SECONDS;
	return date_make((struct civil){ .year = year, .month = month, .day = 1 }, DATE_DAY).time;
}

/* An ISO week runs from Monday, and belongs to the year of its Thursday. 1970 began on one. */
static int64_t start_of_week(int64_t time)
{
	int64_t days = date_floor(time, DATE_DAY) / DAY_SECONDS;

	return (days - ((days + 3) % 7 + 7) % 7) * DAY_SECONDS;
}

static int64_t thursday_of(int64_t time)
{
	return start_of_week(time) + (int64_t)3 * DAY_SECONDS;
}

static bool parse_week(int year, uint64_t week, struct period *period)
{
	if (week < 1 || week > 53)
		return false;
	period->start = start_of_week(start_of_month(year, 1) + (int64_t)3 * DAY_SECONDS) +
			(int64_t)(week - 1) * WEEK_SECONDS;
	period->end = period->start + WEEK_SECONDS;
	return date_parts(thursday_of(period->start)).year == year;
}

/* What follows the year: nothing, "-Q1", "-W09" or "-03". */
static bool parse_within_year(int year, struct slice text, struct period *period)
{
	uint64_t number = 1, months = 12;

	if (text.n) {
		bool week = slice_ieat(&text, S("-W")),
		     quarter = !week && slice_ieat(&text, S("-Q"));

		if ((!week && !quarter && !slice_eat(&text, S("-"))) || text.n > 2 ||
		    !slice_take_number(&text, &number) || text.n)
			return false;
		if (week)
			return parse_week(year, number, period);
		months = quarter ? 3 : 1;
	}
	if (number < 1 || number * months > 12)
		return false;
	period->start = start_of_month(year, (int)((number - 1) * months + 1));
	period->end = start_of_month(year, (int)(number * months + 1));
	return true;
}

static struct date parse_ago(struct slice text)
{
	uint64_t days = slice_ieq(text, S("yesterday"));

	if (!days && !slice_ieq(text, S("today"))) {
		if (!slice_take_number(&text, &days) ||
		    !(slice_ieq(text, S("d")) || slice_ieq(text, S("w"))))
			return (struct date){ 0 };
		days *= slice_ieq(text, S("w")) ? 7 : 1;
	}
	if (days >= 100000)
		return (struct date){ 0 };
	return (struct date){ date_floor(time(NULL), DATE_DAY) - (int64_t)days * DAY_SECONDS,
			      DATE_DAY, false };
}

bool period_parse(struct slice text, struct period *period)
{
	struct date date = date_parse(text);
	struct slice rest = text;
	uint64_t number = 0;

	if (!date.precision)
		date = parse_ago(text);
	if (!date.precision)
		return slice_take_number(&rest, &number) && text.n - rest.n == 4 &&
		       number >= 1000 && parse_within_year((int)number, rest, period);
	*period = period_of(date);
	return true;
}

struct period period_of(struct date date)
{
	return (struct period){ date.time, date.time + date_span(date.precision) };
}

void period_add_name(struct buf *out, int64_t time, enum period_unit unit)
{
	struct civil c = date_parts(unit == PERIOD_WEEK ? thursday_of(time) : time);

	if (unit == PERIOD_DAY) {
		date_add(out, (struct date){ .time = time, .precision = DATE_DAY });
		return;
	}
	buf_add_number(out, (uint64_t)c.year, 4);
	if (unit == PERIOD_QUARTER) {
		buf_add(out, S("-Q"));
		buf_add_number(out, (uint64_t)(c.month + 2) / 3, 1);
	} else if (unit == PERIOD_MONTH) {
		buf_add(out, S("-"));
		buf_add_number(out, (uint64_t)c.month, 2);
	} else if (unit == PERIOD_WEEK) {
		buf_add(out, S("-W"));
		buf_add_number(
			out,
			(uint64_t)((thursday_of(time) - start_of_month(c.year, 1)) / WEEK_SECONDS +
				   1),
			2);
	}
}

int64_t period_end(int64_t time, enum period_unit unit)
{
	int months = unit == PERIOD_YEAR ? 12 : unit == PERIOD_QUARTER ? 3 : 1;
	struct civil c = date_parts(time);

	if (unit == PERIOD_DAY)
		return date_floor(time, DATE_DAY) + DAY_SECONDS;
	if (unit == PERIOD_WEEK)
		return start_of_week(time) + WEEK_SECONDS;
	return start_of_month(c.year, (c.month + months - 1) / months * months + 1);
}

static struct period read_limit(const struct cli *cli, const char *option)
{
	const char *text = cli_value(cli, option);
	struct period period = { INT64_MIN, INT64_MAX };

	if (text && !period_parse(slice_of(text), &period))
		msg_die("--%s: '%s' is no date; write " PERIOD_FORMS, option, text);
	return period;
}

struct limits limits_read(const struct cli *cli)
{
	struct limits limits = { .set = cli_has(cli, "since") || cli_has(cli, "until") };

	limits.period.start = read_limit(cli, "since").start;
	limits.period.end = read_limit(cli, "until").end;
	if (limits.period.start >= limits.period.end)
		msg_die("--since %s is later than --until %s; swap them", cli_value(cli, "since"),
			cli_value(cli, "until"));
	return limits;
}

static bool is_empty(struct period period)
{
	return period.start >= period.end;
}

static void note_met(struct limits *limits, struct period own)
{
	/* The year 0 is less than 40 half centuries before 1970. */
	struct period *met = &limits->met[(own.start + 40 * HALF_CENTURY) / HALF_CENTURY];

	if (is_empty(*met))
		*met = own;
	if (own.start < met->start)
		met->start = own.start;
	if (own.end > met->end)
		met->end = own.end;
}

bool limits_pass(struct limits *limits, struct date date)
{
	struct period own = period_of(date);

	if (!date.precision) {
		limits->undated += limits->set;
		return !limits->set;
	}
	note_met(limits, own);
	return own.start < limits->period.end && own.end > limits->period.start;
}

bool limits_next_span(const struct limits *limits, size_t *cursor, struct period *span)
{
	const struct period *met = limits->met;

	while (*cursor < HALF_CENTURIES && is_empty(met[*cursor]))
		++*cursor;
	if (*cursor == HALF_CENTURIES)
		return false;
	for (*span = met[*cursor]; ++*cursor < HALF_CENTURIES;) {
		if (is_empty(met[*cursor]))
			continue;
		if (met[*cursor].start - span->end > HALF_CENTURY)
			break;
		span->end = met[*cursor].end;
	}
	if (span->start < limits->period.start)
		span->start = limits->period.start;
	if (span->end > limits->period.end)
		span->end = limits->period.end;
	return true;
}

void limits_report(const struct limits *limits)
{
	if (limits->undated)
		msg_note("the date limit left out %" PRIu64 " undated record%s", limits->undated,
			 limits->undated == 1 ? "" : "s");
}
