#include "issue/summary.h"
#include "base/texts.h"
#include "issue/latest.h"

static struct slice number(const struct summary *s, uint64_t n)
{
	struct buf text = { .arena = s->arena };

	buf_add_number(&text, n, 1);
	return buf_slice(&text);
}

static struct slice date(const struct summary *s, struct date when)
{
	struct buf text = { .arena = s->arena };

	date_add(&text, when);
	return buf_slice(&text);
}

static struct slice hours(const struct summary *s, int64_t seconds)
{
	struct buf text = { .arena = s->arena };

	replay_add_time(&text, (double)seconds, HOUR_SECONDS);
	return buf_slice(&text);
}

static struct slice get_key(const struct summary *s)
{
	return intern_text(&s->issue.history->keys, s->issue.steps->key);
}

static struct slice get_project(const struct summary *s)
{
	return tracker_project(s->outcome.tracker, get_key(s));
}

static struct slice get_source(const struct summary *s)
{
	return slice_of(s->outcome.tracker->name);
}

static struct slice get_state(const struct summary *s)
{
	return state_name(s->outcome.state);
}

static struct slice get_title(const struct summary *s)
{
	return latest_title(&s->issue);
}

static struct slice get_url(const struct summary *s)
{
	return latest_url(&s->issue);
}

static struct slice get_description(const struct summary *s)
{
	return latest_description(&s->issue, s->arena);
}

static struct values values_of(const struct summary *s, struct slice label, bool parted)
{
	return latest_values(&s->issue,
			     history_label(s->issue.history, s->outcome.tracker, label, s->arena),
			     parted, s->arena);
}

static struct slice stated(const struct summary *s, struct slice label)
{
	struct values values = values_of(s, label, false);

	return values_joined(&values);
}

static struct slice get_reporter(const struct summary *s)
{
	const struct step *creation = s->outcome.creation;
	struct slice creator =
		intern_text(&s->issue.history->people, creation ? creation->actor : 0);
	struct slice reporter = stated(s, S("Reporter"));

	return reporter.n ? track_later(creator, reporter) : creator;
}

static struct slice get_first(const struct summary *s)
{
	return date(s, s->outcome.first);
}

static struct slice get_last(const struct summary *s)
{
	return date(s, s->outcome.last);
}

static struct slice get_created(const struct summary *s)
{
	return s->outcome.creation ? date(s, step_date(s->outcome.creation)) : S("");
}

static struct slice get_closed(const struct summary *s)
{
	return s->outcome.closing ? date(s, step_date(s->outcome.closing)) : S("");
}

static struct slice get_events(const struct summary *s)
{
	return number(s, s->issue.count);
}

static struct slice get_comments(const struct summary *s)
{
	return number(s, s->outcome.comments);
}

static struct slice get_reopens(const struct summary *s)
{
	return number(s, s->outcome.reopens);
}

static struct slice get_cut(const struct summary *s)
{
	return number(s, s->outcome.cut);
}

static struct slice get_undated(const struct summary *s)
{
	return number(s, s->outcome.undated);
}

static struct slice get_gaps(const struct summary *s)
{
	return number(s, latest_gaps(&s->issue));
}

static struct slice get_missing(const struct summary *s)
{
	uint64_t missing;

	return latest_missing(&s->issue, s->outcome.tracker, s->arena, &missing)
		       ? number(s, missing)
		       : S("");
}

static struct slice get_response(const struct summary *s)
{
	return hours(s, s->outcome.response);
}

static struct slice get_duration(const struct summary *s)
{
	return hours(s, s->outcome.duration);
}

/* The actors, each once, in order of time. */
static struct texts actors_of(const struct summary *s, bool with_bots)
{
	struct texts actors = { .arena = s->arena };

	for (const struct step *step = s->issue.steps; step < s->issue.steps + s->issue.count;
	     step++)
		if (step->actor && (with_bots || !step->bot))
			texts_add(&actors, intern_text(&s->issue.history->people, step->actor));
	texts_drop_repeats(&actors);
	return actors;
}

static struct slice get_people(const struct summary *s)
{
	return number(s, actors_of(s, false).count);
}

static struct slice get_actors(const struct summary *s)
{
	struct texts actors = actors_of(s, true);

	return texts_join(&actors, S("; "));
}

/* The steps' references, or their commits. */
static struct slice gather(const struct summary *s, enum want which, struct slice last)
{
	struct texts all = { .arena = s->arena };

	for (const struct step *step = s->issue.steps; step < s->issue.steps + s->issue.count;
	     step++)
		for (struct slice rest =
			     intern_text(&s->issue.history->texts,
					 which == WANT_REFS ? step->refs : step->commits);
		     rest.n;)
			texts_add(&all, slice_take(&rest, ' '));
	if (last.n)
		texts_add(&all, last);
	texts_drop_repeats(&all);
	return texts_join(&all, S(" "));
}

static struct slice get_refs(const struct summary *s)
{
	return gather(s, WANT_REFS,
		      intern_text(&s->issue.history->keys, history_move(&s->issue).key));
}

static struct slice get_commits(const struct summary *s)
{
	return gather(s, WANT_COMMITS, S(""));
}

/* A field without a getter is the latest value of its label. */
static const struct field {
	struct word word;
	struct slice (*get)(const struct summary *s);
	const char *label;
	enum want wants;
} fields[] = {
	{ WORD("key", "the issue"), .get = get_key },
	{ WORD("project", "the key without its number"), .get = get_project },
	{ WORD("source", "its tracker, as mxfields names it"), .get = get_source },
	{ WORD("state", "open, closed, merged or moved"), .get = get_state },
	{ WORD("title", "its latest summary"), .get = get_title, .wants = WANT_TITLE },
	{ WORD("description", "the latest known, a quoted one too"), .get = get_description,
	  .wants = WANT_DESCRIPTION },
	{ WORD("url", "the link to it"), .get = get_url, .wants = WANT_URL },
	{ WORD("@LABEL", "the latest value of any field, such as @Fix Version/s"), .label = "" },
	{ WORD("@LABEL[]", "a member of that list; gives a row for each"), .label = "" },
	{ WORD("status", "short for @Status"), .label = "Status" },
	{ WORD("assignee", "short for @Assignee"), .label = "Assignee" },
	{ WORD("reporter", "@Reporter, or else who created it"), .get = get_reporter,
	  .label = "Reporter" },
	{ WORD("priority", "short for @Priority"), .label = "Priority" },
	{ WORD("type", "short for @Issue Type"), .label = "Issue Type" },
	{ DATE_WORD("first", "the date of its first event"), .get = get_first },
	{ DATE_WORD("last", "the date of its last event"), .get = get_last },
	{ DATE_WORD("created", "when it was created"), .get = get_created },
	{ DATE_WORD("closed", "when it was last closed; empty while it is open"),
	  .get = get_closed },
	{ NUMBER_WORD("events", "how many events it has"), .get = get_events },
	{ NUMBER_WORD("comments", "comments, reviews, and text that came with a change"),
	  .get = get_comments },
	{ NUMBER_WORD("people", "distinct actors that are not bots"), .get = get_people },
	{ NUMBER_WORD("reopens", "how often it was reopened"), .get = get_reopens },
	{ NUMBER_WORD("cut", "events whose text is cut"), .get = get_cut },
	{ NUMBER_WORD("undated", "events without a date"), .get = get_undated },
	{ NUMBER_WORD("gaps", "changes from a value that the history does not lead to"),
	  .get = get_gaps, .wants = WANT_GAPS },
	{ NUMBER_WORD("missing", "comments that the tracker's numbering shows to be lost"),
	  .get = get_missing },
	{ WORD("actors", "all actors, in order of time"), .get = get_actors },
	{ WORD("refs", "the other issues that it names"), .get = get_refs, .wants = WANT_REFS },
	{ WORD("commits", "the revisions and commit hashes that it names"), .get = get_commits,
	  .wants = WANT_COMMITS },
	{ NUMBER_WORD("response", "hours to the first comment by another person"),
	  .get = get_response },
	{ NUMBER_WORD("duration", "hours from creation to closing"), .get = get_duration },
};

struct word summary_word(size_t index)
{
	return index < COUNT(fields) ? fields[index].word : (struct word){ 0 };
}

void summary_want(struct history *history, const struct choice *chosen, struct arena *scratch)
{
	const struct field *field = &fields[chosen->index];

	history->wants |= field->wants;
	if (field->label)
		history_want_label(history, words_label(chosen, field->label), scratch);
}

struct texts summary_members(const struct summary *s, const struct choice *chosen)
{
	return values_of(s, words_label(chosen, fields[chosen->index].label), true).members;
}

bool summary_meets(const struct summary *s, struct condition *c)
{
	const char *label = fields[c->field.index].label;
	struct texts members;
	struct slice value;

	if (c->field.members) {
		members = summary_members(s, &c->field);
		return condition_holds_among(c, &members);
	}
	value = summary_value(s, &c->field);
	if (label && condition_may_mean_member(c, value)) {
		members = summary_members(s, &c->field);
		condition_hint_member(c, words_label(&c->field, label), &members);
	}
	return condition_holds(c, value);
}

struct slice summary_value(const struct summary *s, const struct choice *chosen)
{
	const struct field *field = &fields[chosen->index];

	return field->get ? field->get(s) : stated(s, words_label(chosen, field->label));
}
