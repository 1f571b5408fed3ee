/* history.h: an invented project, one event at a time, with all that is true of it.
 * Only the issues that are being worked on are held, so memory stays flat. */
#ifndef MX_BENCH_HISTORY_H
#define MX_BENCH_HISTORY_H
#include "base/buf.h"
#include "prose.h"

enum source { JIRA, GITHUB, BUGZILLA, MAIL, SOURCES };
enum { LIVE_ISSUES = 12, MOST_CHANGES = 8, MOST_VERSIONS = 3 };

/* A string is NULL, and a time 0, where no notification has told it. */
struct issue {
	char key[48];
	unsigned number;
	const char *project;
	struct buf title, description;
	const char *state, *status, *resolution, *priority, *type, *assignee, *reporter;
	const char *labels, *sprint, *versions[MOST_VERSIONS];
	size_t version_count;
	unsigned minutes_spent, last_comment;
	int64_t created, last, closed;
	unsigned events, comments;
	uint64_t actors; /* two bits a person: for the name, and for a login or address */
};

/* A value that is NULL is absent, which Jira tells apart from an empty one. */
struct change {
	const char *field, *old, *new;
};

/* It lasts until the next one. */
struct event {
	enum source source;
	struct issue *issue; /* NULL for mail about no issue */
	unsigned serial;
	int64_t time;
	const struct person *person;

	/* What mxfields should find; NULL for an empty value. */
	const char *actor, *via, *action, *state, *text, *url;
	const char *relayed; /* the relayed sentence, from after the name to its colon */
	struct change changes[MOST_CHANGES];
	size_t change_count;
	bool is_comment;

	/* The mail that tells of it. */
	const char *sender, *address, *subject;
	struct buf headers, body;
};

struct history {
	struct prose prose;
	bool wanted[SOURCES];
	bool one_issue;
	void (*retire)(const struct issue *issue); /* if set, is told each issue's final state */

	struct issue live[MAIL][LIVE_ISSUES];
	unsigned issue_count;
	struct event event;
};

extern const char *const source_names[SOURCES];

/* Events are at least six seconds apart, so no two are copies of one. */
const struct event *history_next(struct history *history);

/* Retires the issues that are left, and frees the history. */
void history_end(struct history *history);

/* Each source decides what happens, and words it. An issue without events is to be created;
 * it has its number, title and description. */
void jira_invent(struct prose *prose, struct event *event);
void github_invent(struct prose *prose, struct event *event);
void bugzilla_invent(struct prose *prose, struct event *event);
void letter_invent(struct prose *prose, struct event *event);

/* For the sources. */
bool issue_is_open(const struct issue *issue);
void event_change(struct event *event, const char *field, const char *old, const char *new);
void event_comment(struct event *event, const char *text);
void event_retitle(struct prose *prose, struct event *event);

/* Changes *value to another of the choices. */
void event_choose(struct prose *prose, struct event *event, const char *field, const char **value,
		  const char *const *choices, size_t count);

#endif
