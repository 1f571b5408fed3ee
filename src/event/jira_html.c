/* Jira Server's HTML mail, where old and new values are merged into one diff. */
#include "base/text.h"
#include "event/banner.h"
#include "event/jira.h"
#include "event/subject.h"
#include "html/html.h"

static const struct banner_verb verbs[] = {
	{ SLICE(" created "), ACTION_CREATED },
	{ SLICE(" updated "), ACTION_UPDATED },
	{ SLICE(" assigned "), ACTION_ASSIGNED },
	{ SLICE(" commented "), ACTION_COMMENTED },
	{ SLICE(" mentioned you "), ACTION_COMMENTED },
	{ SLICE(" edited a comment "), ACTION_COMMENT_EDITED },
	{ SLICE(" deleted a comment "), ACTION_COMMENT_DELETED },
	{ SLICE(" deleted "), ACTION_DELETED },
	{ SLICE(" resolved "), ACTION_RESOLVED },
	{ SLICE(" closed "), ACTION_CLOSED },
	{ SLICE(" reopened "), ACTION_REOPENED },
	{ SLICE(" moved "), ACTION_MOVED },
	{ SLICE(" logged "), ACTION_WORK_LOGGED },
	{ SLICE(" started "), ACTION_WORK_STARTED },
	{ SLICE(" stopped "), ACTION_WORK_STOPPED },
};

static const char *const added[] = { "diffaddedchars", "#ddfade", NULL };
static const char *const removed[] = { "diffremovedchars", "line-through", "#ffe7e7", NULL };

#define PARAGRAPH "text-paragraph-pattern-container"

static bool read_heading(struct event *ev)
{
	struct jira_subject subject;
	struct slice sender;

	if (!ev->flags.html)
		return false;
	subject = subject_of_jira(ev->subject);
	if (!subject.key.n || (!jira_sender(ev->name, &sender) && subject.reply) ||
	    !banner_read(ev, verbs, COUNT(verbs)))
		return false;
	ev->heading.key = subject.key;
	for (struct slice html = event_source(ev); !ev->heading.url.n && html.n;) {
		struct slice url = html_take_link(ev->arena, &html);

		if (slice_eq(slice_behind(url, S("/browse/")), subject.key))
			ev->heading.url = url;
	}
	return true;
}

static bool is_diff(struct slice html)
{
	for (size_t i = 0; added[i]; i++)
		if (slice_has(html, slice_of(added[i])))
			return true;
	for (size_t i = 0; removed[i]; i++)
		if (slice_has(html, slice_of(removed[i])))
			return true;
	return false;
}

static struct slice text_without(struct event *ev, struct slice html, const char *const *markers)
{
	return slice_trim(html_text(ev->arena, html, markers));
}

static void add_diff(struct event *ev, struct slice field, struct slice html)
{
	event_add_change(ev, (struct change){
				     .field = field,
				     .new = text_without(ev, html, removed),
				     .old = is_diff(html) ? text_without(ev, html, added) : S(""),
			     });
}

/* A row is "<th>Priority:</th><td>Major</td>". Those of a new issue are no changes. */
static void read_rows(struct event *ev, bool as_facts)
{
	struct slice html = event_source(ev), table, row;

	while (html_take_element(&html, "keyvalue-table", &table)) {
		while (html_take_element(&table, "<tr", &row)) {
			struct slice label = text_fold(
				ev->arena, html_text(ev->arena, html_element(row, "<th"), NULL));
			struct slice cell = html_element(row, "<td"), value;

			if (!slice_chop(&label, S(":")) || slice_eq(label, S("Change By")))
				continue;
			if (!as_facts)
				add_diff(ev, label, cell);
			else if (!slice_eq(value = text_without(ev, cell, NULL), S("Unassigned")))
				event_add_fact(ev, label, value, false);
		}
	}
}

static void read_changes(struct event *ev)
{
	struct slice description = html_element(event_source(ev), "issue-description-container");

	if (ev->heading.action == ACTION_CREATED)
		return;
	read_rows(ev, false);
	if (is_diff(description))
		add_diff(ev, S("Description"), description);
}

static void read_details(struct event *ev)
{
	struct slice html = event_source(ev), paragraph;

	if (ev->heading.action == ACTION_CREATED)
		read_rows(ev, true);
	else if (!html_take_element(&html, "issue-description-container", &paragraph))
		html = event_source(ev);
	if (ev->heading.action != ACTION_COMMENT_DELETED)
		ev->details.text = text_without(ev, html_element(html, PARAGRAPH), removed);
	ev->details.title = subject_of_jira(ev->subject).title;
}

const struct tracker jira_html_tracker = {
	.source = SOURCE_JIRA,
	.footer = &jira_marks,
	.read_heading = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
};
