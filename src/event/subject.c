#include "event/subject.h"
#include "base/pattern.h"

enum { LONGEST_TAG = 200, LONGEST_PREFIX = 12 };

#define WIDE_COLON "："

static bool is_prefix_byte(char c)
{
	return is_alpha(c) || !is_ascii(c);
}

bool subject_take_reply(struct slice *subject)
{
	static const struct slice prefixes[] = {
		SLICE("re"),   SLICE("fw"),   SLICE("fwd"),  SLICE("aw"),  SLICE("wg"),
		SLICE("sv"),   SLICE("vs"),   SLICE("tr"),   SLICE("res"), SLICE("odp"),
		SLICE("antw"), SLICE("r"),    SLICE("rif"),  SLICE("ré"),  SLICE("答复"),
		SLICE("回复"), SLICE("回覆"), SLICE("转发"),
	};
	struct slice rest = slice_ltrim(*subject);
	struct slice word =
		slice_head(rest, slice_run(slice_head(rest, LONGEST_PREFIX), is_prefix_byte));
	struct match m;

	if (!word.n)
		return false;
	if (slice_has(word, S(WIDE_COLON)))
		word.n = slice_find(word, S(WIDE_COLON));
	rest = slice_from(rest, word.n);
	if (!slice_among(word, prefixes, COUNT(prefixes)) ||
	    !(pattern_match("%_:", rest, &m) || pattern_match("[%d]:", rest, &m) ||
	      pattern_match(WIDE_COLON, rest, &m)))
		return false;
	*subject = slice_ltrim(m.rest);
	return true;
}

bool subject_take_brackets(struct slice *subject, struct slice *tag)
{
	struct slice rest = slice_ltrim(*subject), reach = slice_head(rest, LONGEST_TAG);
	size_t end;

	if (slice_at(rest, 0) != '[' || (end = slice_find_byte(reach, ']')) == reach.n)
		return false;
	*tag = (struct slice){ rest.p + 1, end - 1 };
	*subject = slice_ltrim(slice_from(rest, end + 1));
	return true;
}

bool subject_take_tag(struct slice *subject, struct slice *tag)
{
	while (subject_take_reply(subject))
		continue;
	return subject_take_brackets(subject, tag);
}

bool subject_after_tag(struct slice subject, const struct slice *tags, size_t count,
		       struct slice *rest)
{
	for (struct slice tag; subject_take_tag(&subject, &tag);) {
		if (slice_among(tag, tags, count)) {
			*rest = subject;
			return true;
		}
	}
	return false;
}

bool subject_is_reply(struct slice subject)
{
	struct slice tag;

	if (subject_take_reply(&subject) || slice_istarts(subject, S("[Fwd:")))
		return true;
	/* Behind a tag with a number, as in "[Task 41]", a "Re:" belongs to the title. */
	return subject_take_brackets(&subject, &tag) && slice_find_byte(tag, ' ') == tag.n &&
	       subject_take_reply(&subject);
}
