/* A person's own mail: a thread of its own, or a reply to a Jira notification. */
#include "history.h"
#include "print.h"

void letter_invent(struct prose *prose, struct event *event)
{
	struct issue *issue = event->issue;
	struct buf *out = &event->body;

	event->action = "posted";
	event->actor = event->sender = event->person->name;
	event->address = event->person->address;
	if (issue) {
		event->subject = print_new(&prose->arena, "Re: [jira] [Updated] (%s) %s",
					   issue->key, buf_string(&issue->title));
		print(out,
		      "> %s updated %s:\n> ----------------\n>\n>     Status: Closed  (was: Open)\n\n",
		      issue->reporter, issue->key);
	} else if (random_percent(&prose->random, 70)) {
		event->subject = print_new(&prose->arena, "Re: %s", prose_title(prose));
		print_lines(out, "> ", prose_text(prose));
		print(out, "\n");
	} else {
		event->subject = print_new(&prose->arena, "[DISCUSS] %s", prose_title(prose));
	}
	event->text = prose_text(prose);
	print(out, "%s\n", event->text);
	if (random_percent(&prose->random, 50))
		print(out, "\n-- \n%s\nhttps://example.org/~%s\n", event->actor,
		      event->person->login);
}
