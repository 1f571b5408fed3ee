#include "jira_mail.h"
#include "base/date.h"
#include "base/utf8.h"
#include "github.h"
#include "print.h"

#define BROWSE "https://issues.example.org/jira/browse/"
#define PANEL "page=com.atlassian.jira.plugin.system.issuetabpanels:"

enum { FIRST_ID = 16000000, ISSUE_LABEL_WIDTH = 20, WORKLOG_LABEL_WIDTH = 22 };

typedef void writer(struct prose *prose, struct event *event);

static void write_field(struct buf *out, const char *quote, const char *label, const char *value)
{
	if (value && *value)
		print(out, "%s%*s: %s\n", quote, ISSUE_LABEL_WIDTH, label, value);
}

static void write_underline(struct buf *out, const char *above)
{
	buf_add_repeated(out, S("-"), utf8_length(slice_of(above)));
	buf_add_byte(out, '\n');
}

/* The fields that a new issue and a quoted one have in common. */
static void write_issue(struct buf *out, const char *quote, const struct issue *issue)
{
	write_field(out, quote, "Key", issue->key);
	write_field(out, quote, "URL", print_new(out->arena, BROWSE "%s", issue->key));
	write_field(out, quote, "Project", issue->project);
	write_field(out, quote, "Issue Type", issue->type);
	write_field(out, quote, "Reporter", issue->reporter);
	write_field(out, quote, "Assignee", issue->assignee);
	write_field(out, quote, "Priority", issue->priority);
}

static void write_quoted_issue(struct buf *out, struct issue *issue)
{
	struct buf labels = { .arena = out->arena }, versions = { .arena = out->arena };

	for (struct slice rest = slice_of(issue->labels ? issue->labels : ""); rest.n;)
		buf_add_item(&labels, S(", "), slice_take(&rest, ' '));
	for (size_t i = 0; i < issue->version_count; i++)
		buf_add_item(&versions, S(", "), slice_of(issue->versions[i]));
	print(out, "\n> %s\n> ", buf_string(&issue->title));
	write_underline(out, buf_string(&issue->title));
	print(out, ">\n");
	write_issue(out, ">", issue);
	write_field(out, ">", "Labels", buf_string(&labels));
	write_field(out, ">", "Fix For", buf_string(&versions));
	print(out, ">\n>\n");
	for (struct slice rest = buf_slice(&issue->description); rest.n;) {
		struct slice line = slice_take_line(&rest);

		if (line.n)
			print(out, "> %.*s\n", (int)line.n, line.p);
	}
}

static void write_values(struct buf *out, const char *old, const char *new)
{
	if (!new)
		print(out, "    (was: %s)\n", old);
	else if (!strchr(new, '\n') && !old)
		print(out, "%s\n", new);
	else if (!strchr(new, '\n'))
		print(out, "%s  (was: %s)\n", new, old);
	else
		print(out, "\n%s\n\n  was:%s%s\n\n", new, strchr(old, '\n') ? "\n" : "", old);
}

static void write_changes(struct buf *out, const struct change *changes, size_t count)
{
	int width = 0;

	for (size_t i = 0; i < count; i++)
		if (width < 4 + (int)strlen(changes[i].field))
			width = 4 + (int)strlen(changes[i].field);
	for (size_t i = 0; i < count; i++) {
		if (i && strcmp(changes[i].field, changes[i - 1].field) == 0)
			print(out, "%*s", width + 2, "");
		else
			print(out, "%*s: ", width, changes[i].field);
		write_values(out, changes[i].old, changes[i].new);
	}
}

static void write_creation(struct prose *prose, struct event *event)
{
	(void)prose;
	write_field(&event->body, "", "Summary", buf_string(&event->issue->title));
	write_issue(&event->body, "", event->issue);
	print(&event->body, "\n\n%s\n", event->text);
}

static void write_update(struct prose *prose, struct event *event)
{
	(void)prose;
	write_changes(&event->body, event->changes, event->change_count);
	if (event->via)
		github_write_relayed(event);
	else if (event->text)
		print(&event->body, "%s%s\n", event->change_count ? "\n" : "", event->text);
}

static void write_edit(struct prose *prose, struct event *event)
{
	print(&event->body, "%s\n\n\nwas (Author: %s):\n%s\n", event->text, event->person->login,
	      prose_text(prose));
}

static void write_worklog(struct prose *prose, struct event *event)
{
	const int width = WORKLOG_LABEL_WIDTH;
	struct buf *out = &event->body;
	struct civil at = date_parts(event->time);
	const char *time = print_new(&prose->arena, "%02d/%s/%02d %02d:%02d", at.day,
				     month_names[at.month - 1], at.year % 100, at.hour, at.minute);
	struct change changes[] = {
		{ "Worklog Id", print_new(&prose->arena, "%u", FIRST_ID + event->serial), NULL },
		event->changes[0],
	};

	out->n--; /* no blank line under this lead */
	print(out, "%*s: %s\n", width, "Author", event->actor);
	print(out, "%*s: %s\n", width, "Created on", time);
	print(out, "%*s: %s\n", width, "Start Date", time);
	print(out, "%*s: %dm \n", width, "Worklog Time Spent", JIRA_WORKLOG_MINUTES);
	print(out, "%*s: %s\n", width, "Work Description", event->text);
	print(out, "\n\nIssue Time Tracking\n-------------------\n\n");
	write_changes(out, changes, COUNT(changes));
}

static const struct wording {
	const char *action, *tag, *verb, *end;
	enum { NO_LINK, TO_ISSUE, TO_COMMENT, TO_WORKLOG } link;
	writer *write;
} wordings[] = {
	{ "created", "Created", "created", ":", NO_LINK, write_creation },
	{ "updated", "Updated", "updated", ":", TO_ISSUE, write_update },
	{ "assigned", "Assigned", "reassigned", ":", TO_ISSUE, write_update },
	{ "resolved", "Resolved", "resolved", ".", TO_ISSUE, write_update },
	{ "closed", "Closed", "closed", ".", TO_ISSUE, write_update },
	{ "reopened", "Reopened", "reopened", ":", TO_ISSUE, write_update },
	{ "commented", "Commented", "commented on", ":", TO_COMMENT, write_update },
	{ "comment-edited", "Comment Edited", "edited comment on", NULL, TO_COMMENT, write_edit },
	{ "work-logged", "Work logged", "logged work on", ":", TO_WORKLOG, write_worklog },
};

static const char *link_to(struct arena *arena, const struct wording *wording,
			   const struct event *event)
{
	const char *key = event->issue->key;
	unsigned comment = FIRST_ID + event->issue->last_comment;
	unsigned worklog = FIRST_ID + event->serial;

	switch (wording->link) {
	case NO_LINK:
		return print_new(arena, BROWSE "%s", key);
	case TO_ISSUE:
		return print_new(arena, BROWSE "%s?" PANEL "all-tabpanel", key);
	case TO_COMMENT:
		return print_new(
			arena, BROWSE "%s?" PANEL "comment-tabpanel&focusedCommentId=%u#comment-%u",
			key, comment, comment);
	default:
		return print_new(
			arena, BROWSE "%s?focusedWorklogId=%u&" PANEL "worklog-tabpanel#worklog-%u",
			key, worklog, worklog);
	}
}

/* " at 3/8/18 6:57 PM:" */
static const char *edit_time(struct arena *arena, int64_t time)
{
	struct civil at = date_parts(time);

	return print_new(arena, " at %d/%d/%02d %d:%02d %s:", at.month, at.day, at.year % 100,
			 (at.hour + 11) % 12 + 1, at.minute, at.hour < 12 ? "AM" : "PM");
}

void jira_write_mail(struct prose *prose, struct event *event)
{
	struct arena *arena = &prose->arena;
	struct issue *issue = event->issue;
	struct buf *out = &event->body;
	const struct wording *wording = wordings;
	const char *name = event->via ? event->via : event->actor, *lead;

	while (strcmp(wording->action, event->action) != 0)
		wording++;
	event->url = link_to(arena, wording, event);
	event->sender = print_new(arena, "%s (JIRA)", name);
	event->address = "jira@example.org";
	event->subject = print_new(arena, "[jira] [%s] (%s) %s", wording->tag, issue->key,
				   buf_string(&issue->title));
	if (!prose->small)
		print(&event->headers, "X-JIRA-FingerPrint: 5ca1ab1e0ddba11c0ffee5eedf00d5ee\n"
				       "Auto-Submitted: auto-generated\n");

	lead = print_new(arena, "%s %s %s%s", name, wording->verb, issue->key,
			 wording->end ? wording->end : edit_time(arena, event->time));
	if (wording->link != NO_LINK)
		print(out, "\n     [ %s ]\n\n", event->url);
	print(out, "%s\n", lead);
	write_underline(out, lead);
	print(out, "\n");
	wording->write(prose, event);
	if (wording->link != NO_LINK)
		write_quoted_issue(out, issue);
	print(out, "\n\n\n--\nThis message was sent by Atlassian JIRA\n(v7.6.3#76005)\n");
}
