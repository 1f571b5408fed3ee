/* An event as a result list of mail-archive.com shows it. */
#include "base/date.h"
#include "base/utf8.h"
#include "print.h"
#include "render.h"

enum { CUT_CHARACTERS = 297, LOST_RUN = 4, MASKED = 3 };

/* Runs of dashes and of spaces lose whole groups of four, white space becomes one space, and
 * an address loses the end of its local part. */
static void add_flattened(struct buf *out, struct slice text)
{
	size_t start = out->n;

	while (text.n) {
		char c = text.p[0];
		size_t run = 1;

		while ((c == '-' || c == ' ') && slice_at(text, run) == c)
			run++;
		text = slice_from(text, run);
		run %= LOST_RUN;
		if (c == '@' && out->n - start > MASKED && is_alnum(out->p[out->n - 1]))
			memset(out->p + out->n - MASKED, '.', MASKED);
		if (!is_space(c))
			buf_add_repeated(out, (struct slice){ &c, 1 }, run);
		else if (run && out->n > start && out->p[out->n - 1] != ' ')
			buf_add_byte(out, ' ');
	}
	out->n = slice_rtrim(buf_slice(out)).n;
}

void render_entry(struct buf *out, const struct event *event, struct style *style)
{
	struct slice body = buf_slice(&event->body);

	print(out, "%s\n\n", event->subject);
	if (!style->undated) {
		date_add(out, date_make(date_parts(date_floor(event->time, DATE_DAY)), DATE_DAY));
		print(out, " Thread %s\n", event->sender ? event->sender : "bugzilla");
	}
	add_flattened(out, style->cut ? utf8_head(body, CUT_CHARACTERS) : body);
	print(out, "\n\n");
}
