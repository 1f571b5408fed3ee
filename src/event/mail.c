/* People's own mail, and whatever else no tracker claims. */
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/subject.h"
#include "event/tracker.h"
#include "html/html.h"

static bool read_heading(struct event *ev)
{
	struct jira_subject jira = subject_of_jira(ev->subject);

	ev->heading = (struct heading){
		.action = ACTION_POSTED,
		.actor = slice_blank(ev->name) ? event_column(ev, COLUMN_ADDRESS) : ev->name,
		.key = jira.key.n && (jira.tagged || jira.reply) ? jira.key : S(""),
	};
	return true;
}

/* Where a person's own words end: at a signature, a list's note, or a mail quoted whole. */
static bool ends_own_words(struct slice line)
{
	line = slice_rtrim(line);
	return slice_eq(line, S("--")) ||
	       slice_eq(line, S("-------------- next part --------------")) ||
	       pattern_match("%_%-%_Original Message%_%-%$", line, NULL);
}

static void read_text(struct event *ev)
{
	static const char *const quotes[] = { "<blockquote", NULL };
	struct slice rest =
		ev->flags.html ? html_text(ev->arena, event_source(ev), quotes) : event_content(ev);
	struct buf text = { .arena = ev->arena };
	bool cut = false;

	buf_reserve(&text, rest.n + 1);
	while (rest.n) {
		struct slice line = slice_take_line(&rest);

		if (ends_own_words(line))
			break;
		if (slice_at(slice_ltrim(slice_head(line, 8)), 0) == '>')
			continue;
		buf_add(&text, line);
		buf_add_byte(&text, '\n');
		cut = !rest.n && event_cut(ev);
	}
	ev->details.text = event_marked(ev, text_trim_lines(buf_slice(&text)), cut);
}

static void read_details(struct event *ev)
{
	ev->details.title = subject_of_jira(ev->subject).title;
	read_text(ev);
}

/* A person's mail has no footer to miss. Only a result list's one-line entry is known to be cut. */
static bool is_whole(struct event *ev)
{
	return ev->layout != LAYOUT_FLAT;
}

const struct tracker mail_tracker = {
	.source = SOURCE_MAIL,
	.read_heading = read_heading,
	.read_details = read_details,
	.is_whole = is_whole,
};
