#include "history.h"
#include "print.h"
#include <assert.h>

enum { FIRST_TIME = 1514764800 /* 2018-01-01 */ };

const char *const source_names[SOURCES] = { "jira", "github", "bugzilla", "mail" };

static const struct {
	unsigned percent;
	void (*invent)(struct prose *prose, struct event *event);
} sources[SOURCES] = {
	[JIRA] = { 60, jira_invent },
	[GITHUB] = { 15, github_invent },
	[BUGZILLA] = { 10, bugzilla_invent },
	[MAIL] = { 15, letter_invent },
};

bool issue_is_open(const struct issue *issue)
{
	return issue->state && strcmp(issue->state, "open") == 0;
}

void event_change(struct event *event, const char *field, const char *old, const char *new)
{
	assert(event->change_count < MOST_CHANGES);
	event->changes[event->change_count++] = (struct change){ field, old, new };
}

void event_comment(struct event *event, const char *text)
{
	event->text = text;
	event->is_comment = true;
}

void event_retitle(struct prose *prose, struct event *event)
{
	struct buf *title = &event->issue->title;
	const char *old = print_new(&prose->arena, "%s", buf_string(title)), *new = old;

	while (strcmp(new, old) == 0)
		new = prose_title(prose);
	event_change(event, "Summary", old, new);
	title->n = 0;
	print(title, "%s", new);
}

void event_choose(struct prose *prose, struct event *event, const char *field, const char **value,
		  const char *const *choices, size_t count)
{
	size_t i = random_below(&prose->random, count);

	if (*value && strcmp(*value, choices[i]) == 0)
		i = (i + 1) % count;
	event_change(event, field, *value, choices[i]);
	*value = choices[i];
}

static enum source pick_source(struct history *history)
{
	for (;;) {
		enum source source = random_below(&history->prose.random, SOURCES);

		if (random_percent(&history->prose.random, sources[source].percent) &&
		    history->wanted[source])
			return source;
	}
}

static void retire(struct history *history, struct issue *issue)
{
	if (issue->events && history->retire)
		history->retire(issue);
	buf_free(&issue->title);
	buf_free(&issue->description);
	*issue = (struct issue){ 0 };
}

static struct issue *pick_issue(struct history *history, enum source source)
{
	struct prose *prose = &history->prose;
	size_t slot = history->one_issue ? 0 : random_below(&prose->random, LIVE_ISSUES);
	struct issue *issue = &history->live[source == MAIL ? JIRA : source][slot];

	if (source == MAIL)
		return issue->events && random_percent(&prose->random, 25) ? issue : NULL;
	if (!history->one_issue && random_percent(&prose->random, issue_is_open(issue) ? 4 : 40))
		retire(history, issue);
	if (!issue->events) {
		issue->number = ++history->issue_count;
		print(&issue->title, "%s", prose_title(prose));
		print(&issue->description, "%s", prose_text(prose));
	}
	return issue;
}

/* Bursts of activity, with pauses between them. */
static unsigned pick_pause(struct random *random)
{
	return random_between(random, 6, random_percent(random, 70) ? 120 : 5000);
}

static void count(const struct event *event, struct issue *issue)
{
	unsigned bit = 2 * (unsigned)(event->person - people);

	if (!issue->events++)
		issue->created = event->time;
	issue->last = event->time;
	issue->comments += event->is_comment;
	if (!event->person->bot)
		issue->actors |= (uint64_t)1
				 << (bit + (strcmp(event->actor, event->person->name) != 0));
	if (event->state) {
		issue->state = event->state;
		if (issue_is_open(issue))
			issue->closed = 0;
		else if (!issue->closed)
			issue->closed = event->time;
	}
}

const struct event *history_next(struct history *history)
{
	struct prose *prose = &history->prose;
	struct event *event = &history->event;
	int64_t before = event->serial ? event->time : FIRST_TIME;

	arena_reset(&prose->arena);
	*event = (struct event){ .serial = event->serial + 1,
				 .headers.arena = &prose->arena,
				 .body.arena = &prose->arena };
	event->time = before + pick_pause(&prose->random);
	event->source = pick_source(history);
	event->issue = pick_issue(history, event->source);
	event->person = prose_person(prose);
	sources[event->source].invent(prose, event);
	if (event->issue)
		count(event, event->issue);
	return event;
}

void history_end(struct history *history)
{
	for (size_t source = 0; source < COUNT(history->live); source++)
		for (size_t slot = 0; slot < LIVE_ISSUES; slot++)
			retire(history, &history->live[source][slot]);
	arena_free(&history->prose.arena);
}
