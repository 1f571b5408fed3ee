/* What happens to a bug, in the words of Bugzilla 4.4 and later. */
#include "base/utf8.h"
#include "history.h"
#include "print.h"
#include <stdio.h>

#define SITE "bugs.example.org"

enum { LABEL_WIDTH = 19, CELL_WIDTH = 28 };

static const char *const priorities[] = { "P1", "P2", "P3" };
static const char *const resolutions[] = { "FIXED", "INVALID", "WONTFIX" };

static void set_status(struct event *event, const char *status, const char *state)
{
	event_change(event, "Status", event->issue->status, status);
	event->issue->status = status;
	event->state = state;
}

static void create(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;

	snprintf(issue->key, sizeof(issue->key), SITE "#%u", issue->number);
	issue->status = "NEW";
	issue->priority = PICK(&prose->random, priorities);
	issue->assignee = "triage@example.org";
	issue->reporter = event->actor;
	event->action = "created";
	event->state = "open";
	event->text = buf_string(&issue->description);
}

static void change(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;
	struct random *random = &prose->random;

	if (random_percent(random, 30))
		event_change(event, "CC", NULL,
			     print_new(&prose->arena, "%s, watchers@example.org", event->actor));
	if (random_percent(random, 15))
		event_choose(prose, event, "Priority", &issue->priority, priorities,
			     COUNT(priorities));
	if (random_percent(random, 15))
		event_retitle(prose, event);
	if (random_percent(random, 15) && issue->assignee != event->actor) {
		event_change(event, "Assignee", issue->assignee, event->actor);
		issue->assignee = event->actor;
	}
	if (!random_percent(random, 25))
		return;
	if (issue_is_open(issue)) {
		set_status(event, "RESOLVED", "closed");
		event_choose(prose, event, "Resolution", &issue->resolution, resolutions,
			     COUNT(resolutions));
	} else {
		set_status(event, "REOPENED", "open");
		event_change(event, "Resolution", issue->resolution, NULL);
		issue->resolution = NULL;
	}
}

/* Takes as many words as fit in a cell. No word is too long for one. */
static struct slice take_cell(struct slice *rest)
{
	struct slice cell = utf8_head(*rest, CELL_WIDTH);

	if (utf8_length(cell) == CELL_WIDTH)
		cell.n = slice_rfind(cell, S(" "));
	*rest = slice_from(*rest, cell.n + 1);
	return cell;
}

static void write_row(struct buf *out, const struct change *change)
{
	const char *label = change->field, *none = strcmp(label, "Resolution") == 0 ? "---" : "";
	struct slice old = slice_of(change->old ? change->old : none);
	struct slice new = slice_of(change->new ? change->new : none);

	for (; old.n || new.n; label = "") {
		struct slice removed = take_cell(&old), added = take_cell(&new);

		print(out, "%*s|%.*s%*s|%.*s\n", LABEL_WIDTH, label, SLICE_ARG(removed),
		      CELL_WIDTH - (int)utf8_length(removed), "", SLICE_ARG(added));
	}
}

static void write_creation(struct buf *out, struct event *event)
{
	struct issue *issue = event->issue;
	const char *const fields[][2] = {
		{ "Bug ID", print_new(out->arena, "%u", issue->number) },
		{ "Summary", buf_string(&issue->title) },
		{ "Product", "Lantern" },
		{ "Version", "unspecified" },
		{ "Status", issue->status },
		{ "Severity", "normal" },
		{ "Priority", issue->priority },
		{ "Component", "storage" },
		{ "Assignee", issue->assignee },
		{ "Reporter", issue->reporter },
	};

	for (size_t i = 0; i < COUNT(fields); i++)
		print(out, "%*s: %s\n", LABEL_WIDTH, fields[i][0], fields[i][1]);
	print(out, "\n%s\n\n", event->text);
}

static void write_update(struct buf *out, struct event *event)
{
	const char *who = print_new(out->arena, "%s <%s>", event->person->name, event->actor);

	if (event->change_count) {
		print(out, "%s changed:\n\n%15s    |%-*s|Added\n", who, "What", CELL_WIDTH,
		      "Removed");
		buf_add_repeated(out, S("-"), 76);
		print(out, "\n");
		for (size_t i = 0; i < event->change_count; i++)
			write_row(out, &event->changes[i]);
		print(out, "\n");
	}
	if (event->text)
		print(out, "--- Comment #%u from %s ---\n%s\n\n", ++event->issue->last_comment, who,
		      event->text);
}

void bugzilla_invent(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;
	bool fresh = !issue->events;

	event->actor = event->person->address;
	event->url = print_new(&prose->arena, "https://" SITE "/show_bug.cgi?id=%u", issue->number);
	print(&event->body, "%s\n\n", event->url);
	if (fresh) {
		create(prose, event);
		write_creation(&event->body, event);
	} else {
		change(prose, event);
		event->action = event->change_count ? "updated" : "commented";
		if (!event->change_count || random_percent(&prose->random, 50))
			event_comment(event, prose_comment(prose));
		write_update(&event->body, event);
	}
	print(&event->body, "-- \nYou are receiving this mail because:\n"
			    "You are the assignee for the bug.\n");
	event->address = "bugzilla@example.org";
	event->subject = print_new(&prose->arena, "[Bug %u] %s%s", issue->number,
				   fresh ? "New: " : "", buf_string(&issue->title));
	print(&event->headers,
	      "X-Bugzilla-Type: %s\nX-Bugzilla-Who: %s\nX-Bugzilla-Status: %s\n"
	      "X-Bugzilla-Priority: %s\nX-Bugzilla-Assigned-To: %s\n"
	      "X-Bugzilla-URL: https://" SITE "/\nAuto-Submitted: auto-generated\n",
	      fresh ? "new" : "changed", event->actor, issue->status, issue->priority,
	      issue->assignee);
}
