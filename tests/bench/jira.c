/* What happens to a Jira issue. */
#include "github.h"
#include "jira_mail.h"
#include "print.h"
#include <stdio.h>

static const char *const projects[] = { "LANTERN", "LANTERN", "KILN", "OAR2" };
static const char *const types[] = { "Bug", "Improvement", "New Feature", "Sub-task" };
static const char *const priorities[] = { "Blocker", "Major", "Minor", "Trivial" };
static const char *const open_statuses[] = { "Open", "In Progress", "Patch Available" };
static const char *const resolutions[] = { "Fixed", "Won't Fix", "Duplicate", "Cannot Reproduce" };
static const char *const versions[] = { "1.4", "1.5.2", "2.0.0", "2.1-beta", "3.0" };
static const char *const label_sets[] = { "cache", "cache speed", "newbie", "docs newbie" };
static const char *const sprints[] = { "Sprint 1", "Sprint 1, Sprint 2", "Sprint 2, Sprint 3" };

typedef void step(struct prose *prose, struct event *event);

static void create(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;

	issue->project = PICK(&prose->random, projects);
	snprintf(issue->key, sizeof(issue->key), "%s-%u", issue->project, issue->number);
	issue->type = PICK(&prose->random, types);
	issue->priority = PICK(&prose->random, priorities);
	issue->reporter = event->actor;
	if (random_percent(&prose->random, 30))
		issue->assignee = prose_person(prose)->name;
	event->action = "created";
	event->state = "open";
	event->text = buf_string(&issue->description);
}

static void change_priority(struct prose *prose, struct event *event)
{
	event_choose(prose, event, "Priority", &event->issue->priority, priorities,
		     COUNT(priorities));
}

static void change_type(struct prose *prose, struct event *event)
{
	event_choose(prose, event, "Issue Type", &event->issue->type, types, COUNT(types));
}

static void change_status(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;

	if (!issue->status)
		issue->status = "Open";
	event_choose(prose, event, "Status", &issue->status, open_statuses, COUNT(open_statuses));
	event->state = "open";
}

static void change_labels(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;

	if (!issue->labels)
		issue->labels = "";
	event_choose(prose, event, "Labels", &issue->labels, label_sets, COUNT(label_sets));
}

static void change_sprint(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;

	if (issue->sprint && random_percent(&prose->random, 30)) {
		event_change(event, "Sprint", issue->sprint, "");
		issue->sprint = NULL;
	} else {
		event_choose(prose, event, "Sprint", &issue->sprint, sprints, COUNT(sprints));
	}
}

static void change_versions(struct prose *prose, struct event *event)
{
	static const char field[] = "Fix Version/s";
	struct issue *issue = event->issue;
	size_t next = random_below(&prose->random, COUNT(versions));
	size_t wanted = random_between(&prose->random, 1, MOST_VERSIONS);
	const char *removed = NULL;

	if (issue->version_count >= wanted) {
		removed = issue->versions[--issue->version_count];
		event_change(event, field, removed, NULL);
	}
	while (issue->version_count < wanted) {
		const char *version = versions[next++ % COUNT(versions)];
		bool taken = version == removed;

		for (size_t i = 0; i < issue->version_count; i++)
			taken |= issue->versions[i] == version;
		if (!taken) {
			issue->versions[issue->version_count++] = version;
			event_change(event, field, NULL, version);
		}
	}
}

static void attach(struct prose *prose, struct event *event)
{
	for (unsigned n = random_between(&prose->random, 1, 2); n; n--)
		event_change(event, "Attachment", NULL,
			     print_new(&prose->arena, "try%u-%u.patch", event->serial, n));
}

static void change_description(struct prose *prose, struct event *event)
{
	struct buf *description = &event->issue->description;
	const char *old = print_new(&prose->arena, "%s", buf_string(description));
	const char *new =
		random_percent(&prose->random, 25) ? prose_sentence(prose) : prose_text(prose);

	event_change(event, "Description", old, new);
	description->n = 0;
	print(description, "%s", new);
}

static void maybe_comment(struct prose *prose, struct event *event)
{
	if (random_percent(&prose->random, 30))
		event_comment(event, prose_text(prose));
}

static void update(struct prose *prose, struct event *event)
{
	static step *const edits[] = {
		change_status, change_priority, change_description, change_labels, attach,
		change_sprint, change_versions, event_retitle,      change_type,
	};
	size_t first = random_below(&prose->random, COUNT(edits));
	size_t count =
		random_percent(&prose->random, 70) ? 1 : random_between(&prose->random, 2, 3);
	bool described = false;

	event->action = "updated";
	for (size_t i = first; i < first + count; i++) {
		edits[i % COUNT(edits)](prose, event);
		described = edits[i % COUNT(edits)] == change_description;
	}
	/* Nothing would tell a comment from the last lines of a description. */
	if (!described)
		maybe_comment(prose, event);
}

static void assign(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;
	const char *new = prose_person(prose)->name;

	if (new == issue->assignee)
		new = NULL;
	event->action = "assigned";
	event_change(event, "Assignee", issue->assignee, new);
	issue->assignee = new;
}

static void comment(struct prose *prose, struct event *event)
{
	event->action = "commented";
	event_comment(event, prose_comment(prose));
	event->issue->last_comment = event->serial;
}

static void edit_comment(struct prose *prose, struct event *event)
{
	if (!event->issue->last_comment) {
		comment(prose, event);
		return;
	}
	event->action = "comment-edited";
	event->text = prose_text(prose);
}

static void relay(struct prose *prose, struct event *event)
{
	event->action = "commented";
	event->via = "ASF GitHub Bot";
	event->actor = event->person->login;
	if (random_percent(&prose->random, 75)) {
		event->relayed = "commented on issue";
		event_comment(event, prose_text(prose));
	} else {
		event->relayed = "closed pull request";
	}
	event->relayed =
		print_new(&prose->arena, "%s #%u", event->relayed, github_pull_for(event->issue));
	event->issue->last_comment = event->serial;
}

static const char *duration(struct arena *arena, unsigned minutes)
{
	if (!minutes)
		return NULL;
	return print_new(arena, "%uh %um", minutes / 60, minutes % 60);
}

static void log_work(struct prose *prose, struct event *event)
{
	unsigned before = event->issue->minutes_spent;

	event->action = "work-logged";
	event->text = prose_sentence(prose);
	event->issue->minutes_spent += JIRA_WORKLOG_MINUTES;
	event_change(event, "Time Spent", duration(&prose->arena, before),
		     duration(&prose->arena, event->issue->minutes_spent));
}

static void resolve(struct prose *prose, struct event *event)
{
	event->action = "resolved";
	event->state = "closed";
	event->issue->status = "Resolved";
	event_choose(prose, event, "Resolution", &event->issue->resolution, resolutions,
		     COUNT(resolutions));
	if (random_percent(&prose->random, 50))
		change_versions(prose, event);
	maybe_comment(prose, event);
}

static void reopen(struct prose *prose, struct event *event)
{
	event->action = "reopened";
	event->state = "open";
	event->issue->status = "Reopened";
	event->issue->resolution = NULL;
	maybe_comment(prose, event);
}

static void close_or_reopen(struct prose *prose, struct event *event)
{
	if (strcmp(event->issue->status, "Closed") == 0) {
		reopen(prose, event);
		return;
	}
	event->action = "closed";
	event->state = "closed";
	event->issue->status = "Closed";
	maybe_comment(prose, event);
}

void jira_invent(struct prose *prose, struct event *event)
{
	static step *const while_open[] = {
		update,  update, update, update,       update,   comment, comment, comment,
		comment, relay,  relay,  edit_comment, log_work, assign,  resolve, resolve,
	};
	static step *const while_closed[] = { close_or_reopen, close_or_reopen, reopen, comment };

	event->actor = event->person->name;
	if (!event->issue->events)
		create(prose, event);
	else if (issue_is_open(event->issue))
		PICK(&prose->random, while_open)(prose, event);
	else
		PICK(&prose->random, while_closed)(prose, event);
	jira_write_mail(prose, event);
}
