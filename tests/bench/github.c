/* What happens to a pull request, in the words of two generations of GitBox. */
#include "github.h"
#include "print.h"
#include <stdio.h>

#define REPOSITORY "lantern"
#define PULL "https://github.com/example/" REPOSITORY "/pull/%u"
#define RULE "----------------------------------------------------------------"
#define INDENT "   "

enum deed { OPEN, COMMENT, REVIEW, CLOSE, MERGE };

static const struct {
	const char *action, *state, *anchor;
	const char *verb[2]; /* of the older and of the newer generation */
} deeds[] = {
	[OPEN] = { "created",
		   "open",
		   NULL,
		   { "opened a new pull request", "opened a new pull request," } },
	[COMMENT] = { "commented",
		      NULL,
		      "issuecomment-",
		      { "commented on pull request", "commented on PR" } },
	[REVIEW] = { "commented",
		     NULL,
		     "discussion_r",
		     { "commented on a change in pull request", "commented on code in PR" } },
	[CLOSE] = { "closed", "closed", NULL, { "closed pull request", "closed pull request" } },
	[MERGE] = { "merged", "merged", NULL, { "merged pull request", "merged PR" } },
};

static void write_text(struct buf *out, const char *text, const char *rule)
{
	print(out, "\n\n");
	print_lines(out, INDENT, text ? text : "\n");
	print(out,
	      "\n\n%s\nThis is an automated message from the Apache Git Service.\n"
	      "To respond to the message, please log on to GitHub and use the\n"
	      "URL above to go to the specific comment.\n\n"
	      "For queries about this service, please contact Infrastructure at:\n"
	      "users@infra.apache.org\n",
	      rule);
}

void github_write_relayed(struct event *event)
{
	struct issue *issue = event->issue;

	print(&event->body, "%s %s: [%s] %s\nURL: " PULL "\n", event->actor, event->relayed,
	      issue->key, buf_string(&issue->title), github_pull_for(issue));
	write_text(&event->body, event->text, RULE);
}

static enum deed decide(struct prose *prose, struct event *event)
{
	static const enum deed while_open[] = { COMMENT, COMMENT, COMMENT, REVIEW,
						REVIEW,  CLOSE,   MERGE };
	struct issue *issue = event->issue;
	enum deed deed = COMMENT;

	event->actor = event->person->login;
	if (!issue->events) {
		deed = OPEN;
		snprintf(issue->key, sizeof(issue->key), "example/" REPOSITORY "#%u",
			 issue->number);
		issue->type = "pull request";
		issue->reporter = event->actor;
		event->text = buf_string(&issue->description);
	} else if (issue_is_open(issue)) {
		deed = PICK(&prose->random, while_open);
	}
	event->action = deeds[deed].action;
	event->state = deeds[deed].state;
	event->url = print_new(&prose->arena, PULL, issue->number);
	if (deeds[deed].anchor) {
		event_comment(event, prose_comment(prose));
		event->url = print_new(&prose->arena, "%s#%s%u", event->url, deeds[deed].anchor,
				       400000000 + event->serial);
	}
	return deed;
}

static void write_hunk(struct buf *out, bool newer)
{
	print(out,
	      "\n\n##########\n%ssrc/store/journal.c%s\n##########\n"
	      "@@ -40,6 +40,7 @@ int journal_write(struct journal *j)\n"
	      " \tif (j->sealed)\n-\t\treturn 0;\n+\t\treturn -1;\n\nReview %comment:",
	      newer ? "" : "File path: ", newer ? ":" : "", newer ? 'C' : 'c');
}

void github_invent(struct prose *prose, struct event *event)
{
	struct arena *arena = &prose->arena;
	enum deed deed = decide(prose, event);
	bool newer = event->issue->number % 2;
	const char *title = buf_string(&event->issue->title);
	const char *lead = print_new(arena, "%s %s #%u:", event->actor, deeds[deed].verb[newer],
				     event->issue->number);

	event->address = "git@example.org";
	if (newer) {
		event->sender = print_new(arena, "%s (via GitHub)", event->actor);
		event->subject = print_new(arena, "%s[PR] %s [" REPOSITORY "]",
					   deed == OPEN ? "" : "Re: ", title);
	} else {
		event->sender = "GitBox";
		event->subject = print_new(arena, "[GitHub] [" REPOSITORY "] %s %s", lead, title);
	}
	if (newer && deed == CLOSE)
		lead = print_new(arena, "%s %s", lead, title);
	print(&event->body, "\n%s\nURL: %s\n", lead, event->url);
	if (deed == REVIEW)
		write_hunk(&event->body, newer);
	write_text(&event->body, event->text, newer ? "-- " : RULE);
}
