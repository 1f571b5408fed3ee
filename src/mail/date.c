#include "mail/date.h"

/* No date is longer than this many bytes, or than this many words from its weekday on. */
enum { DATE_REACH = 200, DATE_WORDS = 9 };

struct number {
	int value;
	size_t digits;
};

/* How sure the zone is; a surer one replaces it. */
enum zone_source { ZONE_NONE, ZONE_COMMENT, ZONE_NAME, ZONE_NUMBER };

struct reading {
	struct slice rest;
	struct civil parts;
	enum precision precision;
	struct number numbers[3]; /* the day, the year, and the month unless it has a name */
	size_t count;
	bool dotted; /* as in 3.4.2020, where the day comes first */
	bool commented;
	enum zone_source zone;
	int minutes_east;
};

/* More digits than a date has give a value that no part can have. */
static struct number take_number(struct slice *text)
{
	struct number number = { 0, slice_run(*text, is_digit) };

	for (size_t i = 0; i < number.digits && i < 6; i++)
		number.value = number.value * 10 + (text->p[i] - '0');
	*text = slice_from(*text, number.digits);
	return number;
}

static bool take_before_digit(struct slice *text, char c)
{
	if (slice_at(*text, 0) != c || !is_digit(slice_at(*text, 1)))
		return false;
	*text = slice_from(*text, 1);
	return true;
}

static bool has_day(const struct reading *r)
{
	return r->count >= (r->parts.month ? 2u : 3u);
}

/* The ":05", ":05:09" or ":05:09.123" behind the hour. */
static bool read_time(struct reading *r, int hour)
{
	char mark = has_day(r) && slice_at(r->rest, 0) == '.' ? '.' : ':';

	if (r->precision != DATE_DAY || !take_before_digit(&r->rest, mark))
		return false;
	r->parts.hour = hour;
	r->parts.minute = take_number(&r->rest).value;
	r->precision = DATE_MINUTE;
	if (take_before_digit(&r->rest, mark)) {
		r->parts.second = take_number(&r->rest).value;
		r->precision = DATE_SECOND;
		if (take_before_digit(&r->rest, '.'))
			take_number(&r->rest);
	}
	return true;
}

/* What follows the sign in "+0100", "-800", "+05:30" or "GMT+1". */
static void read_offset(struct reading *r, int sign)
{
	struct number number = take_number(&r->rest);
	int hours = number.digits > 2 ? number.value / 100 : number.value;
	int minutes = number.digits > 2 ? number.value % 100 : 0;

	if (number.digits <= 2 && take_before_digit(&r->rest, ':'))
		minutes = take_number(&r->rest).value;
	if (r->zone == ZONE_NUMBER || (r->commented && r->zone == ZONE_NAME) || hours > 23 ||
	    minutes > 59)
		return;
	r->zone = ZONE_NUMBER;
	r->minutes_east = sign * (hours * 60 + minutes);
}

static void read_number(struct reading *r)
{
	struct slice start = r->rest;
	struct number number = take_number(&r->rest);

	if (r->commented || read_time(r, number.value))
		return;
	if (!has_day(r)) {
		r->dotted |= r->count == 0 && slice_at(r->rest, 0) == '.';
		r->numbers[r->count++] = number;
	} else if (r->precision != DATE_DAY && !r->zone && slice_starts(start, S("0000"))) {
		r->zone = ZONE_NUMBER;
	}
}

/* "PM", "EST", or the second word of "MET DST" or "Pacific Daylight Time". */
static void read_word_after_time(struct reading *r, struct slice word)
{
	enum zone_source source = r->commented ? ZONE_COMMENT : ZONE_NAME;
	bool afternoon = slice_ieq(word, S("PM"));

	if (afternoon || slice_ieq(word, S("AM"))) {
		if (r->parts.hour <= 12)
			r->parts.hour = r->parts.hour % 12 + (afternoon ? 12 : 0);
	} else if (slice_ieq(word, S("DST")) || slice_ieq(word, S("Daylight"))) {
		r->minutes_east += r->zone == source ? 60 : 0;
	} else if (r->zone < source && zone_named(word, &r->minutes_east)) {
		r->zone = source;
	}
}

static void read_word(struct reading *r)
{
	struct slice word = slice_head(r->rest, slice_run(r->rest, is_alpha));
	int month = r->commented || has_day(r) ? 0 : date_month(word);

	r->rest = slice_from(r->rest, word.n);
	if (month)
		r->parts.month = month;
	else if (r->precision != DATE_DAY)
		read_word_after_time(r, word);
}

static void read_punctuation(struct reading *r)
{
	char c = r->rest.p[0];

	r->rest = slice_from(r->rest, 1);
	if (c == '(' || c == ')')
		r->commented = c == '(';
	else if ((c == '+' || c == '-') && r->precision != DATE_DAY &&
		 is_digit(slice_at(r->rest, 0)))
		read_offset(r, c == '+' ? 1 : -1);
}

/* Two digits are the years 1950 to 2049, and three count from 1900 (RFC 5322, 4.3). */
static int full_year(struct number year)
{
	if (year.digits == 2)
		return year.value + (year.value < 50 ? 2000 : 1900);
	return year.digits == 3 ? year.value + 1900 : year.value;
}

/* Tells the day, the month and the year among the numbers. False if that cannot be told. */
static bool place_numbers(struct reading *r)
{
	const struct number *n = r->numbers;
	struct civil *c = &r->parts;
	bool year_first = n[0].digits > 2;

	if (c->month) {
		c->year = full_year(n[!year_first]);
		c->day = n[year_first].value;
	} else if (year_first) {
		c->year = n[0].value;
		c->month = n[1].value;
		c->day = n[2].value;
	} else {
		bool day_first = r->dotted || n[0].value > 12 || n[0].value == n[1].value;

		c->year = full_year(n[2]);
		c->month = n[day_first].value;
		c->day = n[!day_first].value;
		return day_first || c->day > 12;
	}
	return true;
}

struct date mail_date(struct slice text)
{
	struct reading r = { .rest = slice_head(text, DATE_REACH), .precision = DATE_DAY };
	struct date date;

	while (r.rest.n) {
		if (r.rest.p[0] == ' ')
			r.rest = slice_from(r.rest, 1);
		else if (is_digit(r.rest.p[0]))
			read_number(&r);
		else if (is_alpha(r.rest.p[0]))
			read_word(&r);
		else
			read_punctuation(&r);
	}
	if (!has_day(&r) || !place_numbers(&r))
		return (struct date){ 0 };
	date = date_make(r.parts, r.precision);
	return r.zone ? date_to_utc(date, r.minutes_east) : date;
}

static bool is_weekday(struct slice word)
{
	static const struct slice days[] = {
		SLICE("Monday"), SLICE("Tuesday"),  SLICE("Wednesday"), SLICE("Thursday"),
		SLICE("Friday"), SLICE("Saturday"), SLICE("Sunday"),
	};

	slice_chop(&word, S(","));
	if (word.n < 3)
		return false;
#pragma GCC unroll 7
	for (size_t i = 0; i < COUNT(days); i++)
		if ((word.p[2] | 0x20) == days[i].p[2] && slice_istarts(days[i], word))
			return true;
	return false;
}

/* Whether the words after a weekday are a month, a time, and else only numbers and zones. */
static bool is_date_to_end(struct slice rest)
{
	bool month = false, time = false;

	for (int i = 0; i < DATE_WORDS; i++) {
		struct slice word = slice_take_word(&rest);

		if (!word.n || slice_eq(word, S("remote")))
			return month && time;
		if (i < 2 && date_month(word))
			month = true;
		else if (is_digit(word.p[0]))
			time |= slice_find_byte(word, ':') < word.n;
		else if (is_lower(slice_at(word, 1)))
			return false;
	}
	return false;
}

size_t mail_date_find(struct slice line)
{
	struct slice word;

	if (slice_find_byte(line, ':') == line.n)
		return line.n;
	for (struct slice rest = line; (word = slice_take_word(&rest)).n;)
		if (is_weekday(word) && is_date_to_end(rest))
			return slice_before(line, word).n;
	return line.n;
}
