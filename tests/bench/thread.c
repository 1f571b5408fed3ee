/* An event as the plain text version of a Pony Mail thread shows it. */
#include "base/date.h"
#include "print.h"
#include "render.h"

void render_post(struct buf *out, const struct event *event, struct style *style)
{
	struct civil at = date_parts(event->time);

	(void)style;
	print(out, "Posted to dev@example.org by %s <%s> on %d/%02d/%02d %02d:%02d:%02d UTC\n%s\n",
	      event->sender ? event->sender : "bugzilla", event->address, at.year, at.month, at.day,
	      at.hour, at.minute, at.second, event->subject);
	buf_add(out, buf_slice(&event->body));
	buf_add_byte(out, '\n');
}
