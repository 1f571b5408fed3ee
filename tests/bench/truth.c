/* The rows that the manual promises for a history. They are worked out from what was invented,
 * never from its mail, and with none of the programs' own code for dates, cells or text. */
#include "print.h"
#include "render.h"
#include <time.h>

enum { SHOWN_CHARACTERS = 200 };

const char event_header[] = "key\tsource\tdate\tactor\tvia\tbot\taction\tstate\tchange\ttitle\t"
			    "text\turl\tcut";
const char change_header[] = "key\tdate\tactor\tfield\told\tnew";
const char issue_header[] = "key\tstate\tstatus\tassignee\treporter\tpriority\ttype\t@Resolution\t"
			    "@Sprint\t@Fix Version/s\ttitle\tfirst\tlast\tcreated\tclosed\tevents\t"
			    "comments\tpeople\tcut\tundated\tgaps";

/* Each cell ends in a tab, and end_row makes the last a line end. */
static void cell_of(struct buf *out, struct slice text)
{
	for (size_t i = 0; i < text.n; i++) {
		if (text.p[i] == '\n')
			buf_add(out, S("\\n"));
		else if (text.p[i] == '\t')
			buf_add(out, S("\\t"));
		else if (text.p[i] == '\\')
			buf_add(out, S("\\\\"));
		else
			buf_add_byte(out, text.p[i]);
	}
	buf_add_byte(out, '\t');
}

static void cell(struct buf *out, const char *text)
{
	cell_of(out, slice_of(text ? text : ""));
}

static void date_cell(struct buf *out, int64_t time)
{
	char text[32] = "";
	time_t seconds = (time_t)time;
	struct tm parts;

	if (time)
		strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &parts));
	cell(out, text);
}

static void end_row(struct buf *out)
{
	out->p[out->n - 1] = '\n';
}

/* On one line, and shortened. */
static void add_shown(struct buf *out, const char *value)
{
	size_t characters = 0;

	for (const char *p = value; *p; p++) {
		if (is_space(p[0]) && is_space(p[1]))
			continue;
		if ((*p & 0xc0) != 0x80 && ++characters > SHOWN_CHARACTERS) {
			buf_add(out, S("…"));
			return;
		}
		buf_add_byte(out, (char)(is_space(*p) ? ' ' : *p));
	}
}

static struct slice change_line(struct arena *arena, const struct event *event)
{
	struct buf line = { .arena = arena };
	bool silent =
		strcmp(event->action, "updated") == 0 || strcmp(event->action, "assigned") == 0;

	if (!silent)
		print(&line, "%s", event->relayed ? event->relayed : event->action);
	for (size_t i = 0; i < event->change_count; i++) {
		const struct change *change = &event->changes[i];

		print(&line, "%s%s:", line.n ? "; " : "", change->field);
		if (change->new && * change->new) {
			print(&line, " ");
			add_shown(&line, change->new);
		}
		if (change->old && *change->old) {
			print(&line, " (was: ");
			add_shown(&line, change->old);
			print(&line, ")");
		}
	}
	return buf_slice(&line);
}

void render_event_row(struct buf *out, const struct event *event, struct style *style)
{
	cell(out, event->issue ? event->issue->key : NULL);
	cell(out, source_names[event->source]);
	date_cell(out, event->time);
	cell(out, event->actor);
	cell(out, event->via);
	cell(out, event->person->bot ? "1" : "0");
	cell(out, event->action);
	cell(out, event->state);
	cell_of(out, change_line(&style->arena, event));
	cell_of(out, event->issue ? buf_slice(&event->issue->title) : S(""));
	cell(out, event->text);
	cell(out, event->url);
	print(out, "0\n");
}

void render_change_rows(struct buf *out, const struct event *event, struct style *style)
{
	(void)style;
	for (size_t i = 0; i < event->change_count; i++) {
		cell(out, event->issue->key);
		date_cell(out, event->time);
		cell(out, event->actor);
		cell(out, event->changes[i].field);
		cell(out, event->changes[i].old);
		cell(out, event->changes[i].new);
		end_row(out);
	}
}

void render_issue_row(struct buf *out, const struct issue *issue)
{
	const char *const values[] = {
		issue->key,      issue->state, issue->status,     issue->assignee, issue->reporter,
		issue->priority, issue->type,  issue->resolution, issue->sprint,
	};
	unsigned actors = 0;

	for (size_t i = 0; i < COUNT(values); i++)
		cell(out, values[i]);
	for (size_t i = 0; i < issue->version_count; i++)
		print(out, "%s%s", i ? ", " : "", issue->versions[i]);
	print(out, "\t");
	cell_of(out, buf_slice(&issue->title));
	date_cell(out, issue->created);
	date_cell(out, issue->last);
	date_cell(out, issue->created);
	date_cell(out, issue->closed);
	for (uint64_t bits = issue->actors; bits; bits &= bits - 1)
		actors++;
	print(out, "%u\t%u\t%u\t0\t0\t0\n", issue->events, issue->comments, actors);
}
