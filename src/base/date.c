#include "base/date.h"

/* Years are counted from March here, so that the leap day comes last. */
enum { DAYS_TO_1970 = 719468, DAYS_IN_400_YEARS = 146097 };

static int64_t days_before_year(int64_t year)
{
	return year * 365 + year / 4 - year / 100 + year / 400;
}

static int days_before_month(int month_from_march)
{
	return (153 * month_from_march + 2) / 5;
}

static int days_in_month(int year, int month)
{
	static const int days[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };

	return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0));
}

static bool within(int value, int low, int high)
{
	return value >= low && value <= high;
}

struct date date_make(struct civil c, enum precision precision)
{
	int64_t days, time;

	if (!within(c.year, 1000, 9999) || !within(c.month, 1, 12) ||
	    !within(c.day, 1, days_in_month(c.year, c.month)) || !within(c.hour, 0, 23) ||
	    !within(c.minute, 0, 59) || !within(c.second, 0, 60))
		return (struct date){ 0 };
	days = days_before_year(c.year - (c.month < 3)) + days_before_month((c.month + 9) % 12) +
	       c.day - 1 - DAYS_TO_1970;
	time = ((days * 24 + c.hour) * 60 + c.minute) * 60 + c.second - (c.second == 60);
	return (struct date){ .time = date_floor(time, precision), .precision = precision };
}

struct date date_to_utc(struct date date, int minutes_east)
{
	if (date.precision < DATE_MINUTE)
		return date;
	date = date_make(date_parts(date.time - (int64_t)minutes_east * MINUTE_SECONDS),
			 date.precision);
	date.utc = date.precision != DATE_NONE;
	return date;
}

struct civil date_parts(int64_t time)
{
	int64_t midnight = date_floor(time, DATE_DAY);
	int64_t days = midnight / DAY_SECONDS + DAYS_TO_1970;
	int64_t year = (days + 2) * 400 / DAYS_IN_400_YEARS;
	int seconds = (int)(time - midnight), day, month;

	if (days_before_year(year) > days)
		year--;
	day = (int)(days - days_before_year(year));
	month = (5 * day + 2) / 153;
	return (struct civil){
		.year = (int)year + (month >= 10),
		.month = (month + 2) % 12 + 1,
		.day = day - days_before_month(month) + 1,
		.hour = seconds / HOUR_SECONDS,
		.minute = seconds / 60 % 60,
		.second = seconds % 60,
	};
}

int64_t date_span(enum precision precision)
{
	if (precision == DATE_DAY)
		return DAY_SECONDS;
	return precision == DATE_MINUTE ? MINUTE_SECONDS : 1;
}

int64_t date_floor(int64_t time, enum precision precision)
{
	int64_t span = date_span(precision), over = time % span;

	return time - (over < 0 ? over + span : over);
}

static void add_part(struct buf *out, char before, int part)
{
	const char text[] = { before, (char)('0' + part / 10), (char)('0' + part % 10) };

	buf_add(out, (struct slice){ text, sizeof(text) });
}

void date_add(struct buf *out, struct date date)
{
	struct civil c;

	if (date.precision == DATE_NONE)
		return;
	c = date_parts(date.time);
	buf_add_number(out, (uint64_t)c.year, 4);
	add_part(out, '-', c.month);
	add_part(out, '-', c.day);
	if (date.precision >= DATE_MINUTE) {
		add_part(out, 'T', c.hour);
		add_part(out, ':', c.minute);
	}
	if (date.precision == DATE_SECOND)
		add_part(out, ':', c.second);
	if (date.utc)
		buf_add_byte(out, 'Z');
}

/* Takes the text `before` and then exactly that many digits. */
static bool take_part(struct slice *text, struct slice before, size_t digits, int *part)
{
	struct slice rest = *text, head;
	uint64_t number = 0;

	if (!slice_eat(&rest, before))
		return false;
	head = slice_head(rest, digits);
	if (head.n < digits || !slice_take_number(&head, &number) || head.n)
		return false;
	*part = (int)number;
	*text = slice_from(rest, digits);
	return true;
}

/* Applies "Z", "+02:00", "-0800" or nothing. */
static struct date in_zone(struct date date, struct slice zone)
{
	int hours = 0, minutes = 0, sign = slice_at(zone, 0) == '-' ? -1 : 1;

	if (!zone.n)
		return date;
	if (slice_eq(zone, S("Z")))
		return date_to_utc(date, 0);
	if (take_part(&zone, sign < 0 ? S("-") : S("+"), 2, &hours) &&
	    (take_part(&zone, S(":"), 2, &minutes) || take_part(&zone, S(""), 2, &minutes)) &&
	    !zone.n && hours < 24 && minutes < 60)
		return date_to_utc(date, sign * (hours * 60 + minutes));
	return (struct date){ 0 };
}

struct date date_parse(struct slice text)
{
	struct civil c = { 0 };
	bool seconds;

	if (!take_part(&text, S(""), 4, &c.year) || !take_part(&text, S("-"), 2, &c.month) ||
	    !take_part(&text, S("-"), 2, &c.day))
		return (struct date){ 0 };
	if (!text.n)
		return date_make(c, DATE_DAY);
	if (!take_part(&text, text.p[0] == ' ' ? S(" ") : S("T"), 2, &c.hour) ||
	    !take_part(&text, S(":"), 2, &c.minute))
		return (struct date){ 0 };
	seconds = take_part(&text, S(":"), 2, &c.second);
	return in_zone(date_make(c, seconds ? DATE_SECOND : DATE_MINUTE), text);
}

int date_month(struct slice name)
{
	static const struct slice months[] = {
		SLICE("January"),   SLICE("February"), SLICE("March"),    SLICE("April"),
		SLICE("May"),       SLICE("June"),     SLICE("July"),     SLICE("August"),
		SLICE("September"), SLICE("October"),  SLICE("November"), SLICE("December"),
	};

	if (name.n < 3)
		return 0;
#pragma GCC unroll 12
	for (int i = 0; i < 12; i++)
		if ((name.p[2] | 0x20) == months[i].p[2] && slice_istarts(months[i], name))
			return i + 1;
	return 0;
}
