/* The dates of sites that are not in English. */
#include "base/text.h"
#include "split/web/saved.h"

/* English, and how other languages' names start where English has none such. The last that fits
 * counts, as Finnish November starts like March. */
/* clang-format off */
static const char *const *const months[] = {
	PATTERNS("Jan", "一月", "ene", "gen", "jän", "янв", "Янв", "1 ", "1月"),
	PATTERNS("Feb", "二月", "fév", "fev", "фев", "Фев", "2 ", "2月"),
	PATTERNS("Mar", "三月", "mär", "mrz", "mrt", "мар", "Мар", "3 ", "3月"),
	PATTERNS("Apr", "四月", "abr", "avr", "апр", "Апр", "4 ", "4月"),
	PATTERNS("May", "五月", "mai", "mag", "mei", "maj", "май", "мая", "Май", "5 ", "5月"),
	PATTERNS("Jun", "六月", "juin", "giu", "июн", "Июн", "6 ", "6月"),
	PATTERNS("Jul", "七月", "juil", "lug", "июл", "Июл", "7 ", "7月"),
	PATTERNS("Aug", "八月", "ago", "aoû", "aou", "авг", "Авг", "8 ", "8月"),
	PATTERNS("Sep", "九月", "set", "сен", "Сен", "9 ", "9月"),
	PATTERNS("Oct", "十月", "okt", "ott", "out", "окт", "Окт", "10 ", "10月"),
	PATTERNS("Nov", "十一月", "marras", "ноя", "Ноя", "11 ", "11月"),
	PATTERNS("Dec", "十二月", "dez", "dic", "déc", "дек", "Дек", "12 ", "12月"),
};
/* clang-format on */

struct slice months_name(int month)
{
	return slice_of(months[month - 1][0]);
}

static struct slice english(struct slice name)
{
	for (int month = COUNT(months); month > 0; month--)
		if (pattern_match_any(months[month - 1], name, NULL))
			return months_name(month);
	return S("");
}

/* The weekday is dropped, as Tuesday is "Mar" in several languages. */
struct slice months_translate(struct arena *arena, struct slice date)
{
	struct buf out = { .arena = arena };
	struct slice month;
	struct match match;

	if (pattern_match("%w %d, %d", date, &match) && english(date).n)
		return text_join(arena, english(date), slice_after(date, match.hole[0]));
	if (pattern_match("%w %d %w %d", date, &match))
		month = match.hole[2];
	else if (pattern_match("%w %w %d %d:", date, &match))
		month = match.hole[1];
	else
		return date;
	if (is_digit(month.p[0]) || date_month(month))
		return date;
	buf_add(&out, slice_before(slice_after(date, match.hole[0]), month));
	buf_add(&out, english(month));
	buf_add(&out, slice_after(date, month));
	return slice_trim(buf_slice(&out));
}
