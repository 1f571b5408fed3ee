/* Where one of Jira's values ends, and whether it is whole. */
#include "base/text.h"
#include "tracker/jira/jira.h"

enum { WRAP_COLUMN = 56, LONGEST_FILE_NAME = 120 };

/* The longer of two that start alike comes first. */
static const struct slice resolutions[] = {
	SLICE("Fixed"),
	SLICE("Won't Fix"),
	SLICE("Won't Do"),
	SLICE("Duplicate"),
	SLICE("Incomplete"),
	SLICE("Cannot Reproduce"),
	SLICE("Invalid"),
	SLICE("Later"),
	SLICE("Not A Problem"),
	SLICE("Not A Bug"),
	SLICE("Implemented"),
	SLICE("Done"),
	SLICE("Resolved"),
	SLICE("Unresolved"),
	SLICE("Auto Closed"),
	SLICE("Pending Closed"),
	SLICE("Information Provided"),
	SLICE("Works for Me"),
	SLICE("Workaround"),
	SLICE("Feedback Received"),
	SLICE("Abandoned"),
	SLICE("Delivered"),
	SLICE("Staged"),
	SLICE("Remind"),
	SLICE("Declined"),
	SLICE("Rejected"),
	SLICE("Obsolete"),
};

static const struct slice priorities[] = {
	SLICE("Blocker"), SLICE("Critical"), SLICE("Major"),  SLICE("Minor"),
	SLICE("Trivial"), SLICE("Highest"),  SLICE("High"),   SLICE("Medium"),
	SLICE("Lowest"),  SLICE("Low"),      SLICE("Urgent"), SLICE("Normal"),
};

static size_t phrase_length(struct slice text, const struct slice *phrases, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t n = phrases[i].n;

		if (slice_istarts(text, phrases[i]) && (n == text.n || is_space(text.p[n])))
			return n;
	}
	return 0;
}

/* "tide.patch" and "tide.patch.2", but no link and no end of a sentence. */
static bool has_extension(struct slice word)
{
	if (!is_alnum(slice_last(word)) || slice_has(word, S("://")))
		return false;
	for (size_t i = 1; i + 1 < word.n; i++)
		if (word.p[i] == '.' && is_alpha(word.p[i + 1]))
			return true;
	return false;
}

size_t jira_value_length(const struct event *ev, enum shape shape, struct slice text)
{
	struct slice rest = slice_head(text, LONGEST_FILE_NAME), word = slice_take_word(&rest);

	switch (shape) {
	case SHAPE_RESOLUTION:
		return phrase_length(text, resolutions, COUNT(resolutions));
	case SHAPE_PRIORITY:
		return phrase_length(text, priorities, COUNT(priorities));
	case SHAPE_PERSON:
		word = text_fold(ev->arena, slice_head(ev->actor.name, LONGEST_FILE_NAME));
		return word.n ? phrase_length(text, &word, 1) : 0;
	case SHAPE_VERSION:
		return is_digit(slice_at(word, 0)) && word.n < LONGEST_FILE_NAME ? word.n : 0;
	case SHAPE_FILE:
		slice_chop(&word, S(","));
		return has_extension(word) && word.n < LONGEST_FILE_NAME ? word.n : 0;
	default:
		return 0;
	}
}

bool jira_is_wrapped(const struct event *ev, struct slice line)
{
	return ev->notice->layout == LAYOUT_PAGE && line.n >= WRAP_COLUMN;
}

/* "Done (wa" is cut in the mark before the old value. */
static struct slice without_begun_was(struct slice value)
{
	struct slice mark = S("(was");

	for (; mark.n; mark.n--) {
		struct slice rest = value;

		if (slice_chop(&rest, mark) && (!rest.n || is_space(slice_last(rest))))
			return slice_rtrim(rest);
	}
	return value;
}

void jira_add_change(struct event *ev, struct value all, struct slice field, struct slice new,
		     struct slice old)
{
	struct value to = { slice_trim(new), !old.p && value_part(all, new).cut };
	struct value from = { old.p ? slice_trim(old) : S(""),
			      to.cut || (old.p && value_part(all, old).cut) };

	if (to.cut)
		to.text = without_begun_was(to.text);
	if (slice_eq(to.text, S("was deleted")) && (!old.p || slice_eq(field, S("Comment"))))
		to.text.n = 0;
	if (ev->notice->layout == LAYOUT_PAGE && jira_label(field)->shape != SHAPE_PARAGRAPHS) {
		to = value_fold(ev->arena, to);
		from = value_fold(ev->arena, from);
	}
	/* A worklog's id is shown as a removal, though nothing was removed. */
	if (!slice_eq(field, S("Worklog Id")) && (!from.cut || to.text.n || from.text.n))
		event_add_change(ev, field, from, to);
}
