/* The sentences in which the control server tells what it did, in its newer and older releases. */
#include "tracker/debbugs/debbugs.h"

struct sentence {
	const char *pattern;
	const char *holes; /* what each is: the old value, the new one, or neither */
	enum bug_field field;
	enum result_kind kind;
	enum state state;
};

#define ONE(pattern, holes, field) \
	{ \
		pattern, holes, FIELD_##field, RESULT_ONE, STATE_NONE \
	}
#define IGNORED(pattern, field) \
	{ \
		pattern, "", FIELD_##field, RESULT_IGNORED, STATE_NONE \
	}
#define OF_KIND(pattern, holes, kind) \
	{ \
		pattern, holes, FIELD_OTHER, RESULT_##kind, STATE_NONE \
	}

/* A line is matched without a leading "Bug " and a final full stop. The first that fits counts. */
static const struct sentence sentences[] = {
	{ "Marked Bug as done", "", FIELD_STATUS, RESULT_ONE, STATE_CLOSED },
	{ "closed, send any", "", FIELD_STATUS, RESULT_ALL, STATE_CLOSED },
	{ "closed, ack sent", "", FIELD_STATUS, RESULT_ALL, STATE_CLOSED },
	{ "marked as fixed in version %w, send any", "n", FIELD_FIXED, RESULT_ALL, STATE_CLOSED },
	{ "reopened", "", FIELD_STATUS, RESULT_ALL, STATE_OPEN },
	{ "Did not alter %w versions and reopened", "", FIELD_STATUS, RESULT_ONE, STATE_OPEN },
	ONE("Added tag(s) %t", "n", TAGS),
	ONE("Removed tag(s) %t", "o", TAGS),
	ONE("Tags added: %t", "n", TAGS),
	ONE("Tags removed: %t", "o", TAGS),
	ONE("Tags set to: %t", "n", TAGS),
	ONE("Severity set to %w' from %w", "no", SEVERITY),
	ONE("Severity set to %w", "n", SEVERITY),
	ONE("Changed Bug title to %t' from %t", "no", TITLE),
	ONE("Set Bug title to %t", "n", TITLE),
	ONE("reassigned from package %t' to %t", "on", PACKAGE),
	ONE("assigned to package %t", "n", PACKAGE),
	ONE("Marked as fixed in %w %t", "-n", FIXED),
	ONE("Marked as found in %w %t", "-n", FOUND),
	ONE("No longer marked as fixed in %w %t", "-o", FIXED),
	ONE("No longer marked as found in %w %t", "-o", FOUND),
	ONE("Marked as not found in version %t", "o", FOUND),
	ONE("Owner recorded as %t", "n", OWNER),
	ONE("Owner changed from %t to %t", "on", OWNER),
	ONE("Removed annotation that Bug was owned by %t", "o", OWNER),
	ONE("Set Bug forwarded-to-address to %t", "n", FORWARDED),
	ONE("Changed Bug forwarded-to-address to %t' from %t", "no", FORWARDED),
	ONE("Unset Bug forwarded-to-address", "", FORWARDED),
	ONE("Noted your statement that Bug has been forwarded to %t", "n", FORWARDED),
	ONE("Forwarded-to-address changed from %t to %t", "on", FORWARDED),
	ONE("Removed annotation that Bug had been forwarded to %t", "o", FORWARDED),
	ONE("Changed Bug submitter to %t' from %t", "no", SUBMITTER),
	ONE("Changed Bug submitter from %t to %t", "on", SUBMITTER),
	ONE("Set Bug submitter to %t", "n", SUBMITTER),
	ONE("Changed Bug ", "", OTHER),
	ONE("Summary recorded ", "", OTHER),
	ONE("Summary replaced ", "", OTHER),
	ONE("Removed summary", "", OTHER),
	ONE("Outlook recorded ", "", OTHER),
	ONE("Outlook replaced ", "", OTHER),
	ONE("Removed outlook", "", OTHER),
	OF_KIND("unarchived%$", "", ALL),
	OF_KIND("archived%$", "", ALL),
	OF_KIND("Unarchived Bug %d", "o", NAMED),
	OF_KIND("archived %d to archive", "o", NAMED),
	OF_KIND("Disconnected #%d from all", "o", NAMED),
	OF_KIND("Added indication that %d affects", "o", NAMED),
	OF_KIND("Removed indication that %d affects", "o", NAMED),
	OF_KIND("Added blocking bug(s) of %d: %t", "on", NAMED),
	OF_KIND("Removed blocking bug(s) of %d: %t", "on", NAMED),
	OF_KIND("Blocking bugs of %d %w: %t", "o-n", NAMED),
	OF_KIND("Merged %t", "n", MERGED),
	OF_KIND("Forcibly Merged %t", "n", MERGED),
	OF_KIND("%d cloned as %w %w", "o-n", CLONED),
	IGNORED("Ignoring request to alter tags", TAGS),
	IGNORED("Ignoring request to alter fixed", FIXED),
	IGNORED("Ignoring request to alter found", FOUND),
	IGNORED("Ignoring request to change severity", SEVERITY),
	IGNORED("Ignoring request to change the title", TITLE),
	IGNORED("Ignoring request to change the forwarded", FORWARDED),
	IGNORED("Ignoring request to reassign", PACKAGE),
	IGNORED("Ignoring request to set the owner", OWNER),
	IGNORED("Ignoring request", OTHER),
};

/* Without 'quotes' or `quotes'. The pattern may have taken the closing one. */
static struct slice unquoted(struct slice value, bool last)
{
	if ((slice_eat(&value, S("'")) || slice_eat(&value, S("`"))) && last)
		slice_chop(&value, S("'"));
	return value;
}

/* Either title may hold the words that part them, and be longer than a pattern's hole. */
static bool read_retitling(struct slice line, struct slice title, struct result *result)
{
	struct match m;

	if (!pattern_match("Changed Bug title to '", line, &m) || !slice_chop(&m.rest, S("'")) ||
	    !slice_chop(&m.rest, title) || !slice_chop(&m.rest, S("' from '")))
		return false;
	*result = (struct result){
		.kind = RESULT_ONE, .field = FIELD_TITLE, .old = title, .new = m.rest
	};
	return true;
}

/* "Marked as found in versions 2.0; no longer marked as fixed in versions 1.9 and reopened" */
static void part_list(struct result *result)
{
	struct slice *list = result->new.n ? &result->new : &result->old;

	result->more = slice_behind(*list, S("; "));
	list->n = slice_find(*list, S("; "));
	result->reopens |= slice_chop(list, S(" and reopened"));
}

/* Most lines are no result, and a letter or two show that. */
static bool may_match(const char *pattern, struct slice line)
{
	return *pattern == '%' || (to_lower(pattern[0]) == to_lower(slice_at(line, 0)) &&
				   to_lower(pattern[1]) == to_lower(slice_at(line, 1)));
}

bool debbugs_read_result(struct slice line, struct slice title, struct result *result)
{
	const struct sentence *s = sentences;
	struct match m;

	slice_ieat(&line, S("Bug "));
	slice_chop(&line, S("."));
	if (read_retitling(line, title, result))
		return true;
	while (!may_match(s->pattern, line) || !pattern_match(s->pattern, line, &m))
		if (++s == sentences + COUNT(sentences))
			return false;
	*result = (struct result){ s->kind, s->field, .closes = s->state == STATE_CLOSED,
				   .reopens = s->state == STATE_OPEN };
	for (size_t i = 0; s->holes[i]; i++)
		if (s->holes[i] != '-')
			*(s->holes[i] == 'o' ? &result->old : &result->new) =
				unquoted(m.hole[i], !s->holes[i + 1]);
	if (s->field == FIELD_TAGS || s->field == FIELD_FIXED || s->field == FIELD_FOUND)
		part_list(result);
	return true;
}
