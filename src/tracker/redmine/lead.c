/* The sentence that opens Redmine's mail and names the actor, in the recipient's language. */
#include "tracker/redmine/redmine.h"

enum { LEAD_REACH = 1200, LONGEST_LEAD = 300 };

/* clang-format off */
/* Most languages have the name somewhere behind the number. The first word that fits counts. */
static const char *const *const name_last = PATTERNS(
	"by %t.%$", "por %t.%$", "von %t.%$", "par %t.%$", "per %t.%$", "da %t.%$", "de %t.%$",
	"af %t.%$", "av %t.%$", "od %t.%$", "nga %t.%$", "oleh %t.%$", "przez %t.%$",
	"uživatelem %t.%$", "používateľom %t.%$", "sporočil(a) %t.%$", "posodobil(a) %t.%$",
	"bởi %t.%$", "τον %t.%$", "од %t.%$", "додана %t.%$", "оновлена %t.%$", "طريق %t.%$",
	"pievienojis %t.%$", "atjaunojis %t.%$", "ถูกแจ้งโดย %t.%$", "ถูกปรับปรุงโดย %t.%$",
	"(por %t).%$", "(door %t).%$", "(av %t).%$", "(от %t).%$", "(בידי %t).%$",
	"(prijavio %t).%$", "promijenjen %t).%$", "(%t).%$",
	"を %t さんが", "已由 %t %w%$", "已被 %t %w%$", "%t tarafından ", "zeregina %t-(e)k ",
	"توسط %t افزوده", "توسط %t به", "хэрэглэгч %t %w байна");

static const char *const *const name_first = PATTERNS(
	"%t ha aggiunto la ", "%t lisas uue ", "%t uuendas ", "%t új feladatot ", "%t módosította ",
	"%t užregistravo ", "%t atnaujino ", "%t je prijavio ", "%t je ažurirao ", "%t је ",
	"%t이(가) ");
/* clang-format on */

/* The number stands at an offset of the line. */
static struct slice foreign_name(struct slice line, size_t number)
{
	struct match m;

	if (pattern_match_any(name_first, slice_head(line, number), &m))
		return m.hole[0];
	for (struct slice rest = slice_from(line, number); slice_take_word(&rest).n;)
		if (pattern_match_any(name_last, slice_ltrim(rest), &m))
			return m.hole[0];
	return S("");
}

/* On one line with all else, the sentence ends at the first full stop that follows no initial. */
static size_t flat_name_length(struct slice text, struct slice sender)
{
	size_t i = 0;

	if (sender.n && slice_starts(text, sender) && slice_at(text, sender.n) == '.')
		return sender.n;
	while ((i += slice_find(slice_from(text, i), S(". "))) < text.n &&
	       (i < 2 || text.p[i - 2] == ' '))
		i++;
	return i;
}

/* `text` starts with the name. */
static void read_english(const struct notice *n, struct value text, struct lead *lead)
{
	struct slice line = slice_rtrim(slice_first_line(text.text));

	if (n->layout == LAYOUT_FLAT)
		line = slice_head(line, flat_name_length(line, n->name) + 1);
	lead->english = true;
	lead->rest = value_from(text, line.n);
	slice_chop(&line, S("."));
	lead->name = value_head(text, line.n);
}

bool redmine_find_lead(const struct notice *n, struct value text, struct lead *lead)
{
	struct slice start = slice_head(text.text, LEAD_REACH);
	struct match m;

	for (size_t i = 0; (i += slice_find_byte(slice_from(start, i), '#')) < start.n; i++) {
		struct slice rest = slice_from(text.text, i + 1);
		struct slice number = slice_head(rest, slice_run(rest, is_digit));
		size_t line_start = slice_line_start(start, i);
		struct slice line = slice_first_line(slice_from(text.text, line_start));

		if (!number.n || (lead->number.n && !slice_eq(number, lead->number)))
			continue;
		if (slice_at(slice_ltrim(line), 0) == '>')
			return false;
		lead->first = slice_blank(slice_head(start, line_start));
		if (slice_ends(slice_head(start, i), S("Issue ")) &&
		    pattern_match("%d has been %w by ", rest, &m)) {
			struct slice before = slice_trim(slice_head(line, i - line_start));

			lead->first &= pattern_match_any(
				PATTERNS("Issue%$", "(Private notes) Issue%$"), before, NULL);
			lead->number = number;
			lead->reported = slice_eq(m.hole[1], S("reported"));
			read_english(n, value_from(text, text.text.n - m.rest.n), lead);
			return true;
		}
		/* "Bug #12: " is the headline. */
		if (!lead->number.n || slice_at(rest, number.n) == ':' || line.n > LONGEST_LEAD)
			continue;
		lead->rest = value_from(text, line_start + line.n);
		lead->name = value_part(text, foreign_name(line, i - line_start));
		if (!lead->name.text.n && n->name.n && slice_has(line, n->name))
			lead->name = value_whole(n->name);
		return true;
	}
	return false;
}
