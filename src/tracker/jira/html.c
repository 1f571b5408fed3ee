/* Jira Server's HTML mail, where old and new values are merged into one diff. */
#include "html/html.h"
#include "base/text.h"
#include "tracker/banner.h"
#include "tracker/jira/jira.h"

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

static bool read_heading(struct notice *n)
{
	struct jira_subject subject;
	struct slice sender;
	struct event *ev;

	if (!n->flags.html)
		return false;
	subject = jira_read_subject(n->subject);
	if (!subject.key.n || (!jira_sender(n->name, &sender) && subject.reply) ||
	    !(ev = banner_read(n, subject.key, verbs, COUNT(verbs))))
		return false;
	for (struct slice html = notice_source(n); !ev->url.text.n && html.n;) {
		struct slice url = html_take_link(n->arena, &html);

		if (slice_eq(slice_behind(url, S("/browse/")), subject.key))
			ev->url = value_whole(url);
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

static struct value text_without(struct event *ev, struct slice html, const char *const *markers)
{
	return value_whole(slice_trim(html_text(ev->arena, html, markers)));
}

static void add_diff(struct event *ev, struct slice field, struct slice html)
{
	event_add_change(ev, field, text_without(ev, is_diff(html) ? html : S(""), added),
			 text_without(ev, html, removed));
}

/* A row is "<th>Priority:</th><td>Major</td>". Those of a new issue are no changes. */
static void read_rows(struct event *ev, bool quoted)
{
	struct slice html = notice_source(ev->notice), table, row;

	while (html_take_element(&html, "keyvalue-table", &table)) {
		while (html_take_element(&table, "<tr", &row)) {
			struct slice label = text_fold(
				ev->arena, html_text(ev->arena, html_element(row, "<th"), NULL));
			struct slice cell = html_element(row, "<td");
			struct value value;

			if (!slice_chop(&label, S(":")) || slice_eq(label, S("Change By")))
				continue;
			if (!quoted)
				add_diff(ev, label, cell);
			else if (!slice_eq((value = text_without(ev, cell, NULL)).text,
					   S("Unassigned")))
				event_add_quoted(ev, label, value);
		}
	}
}

static void read_changes(struct event *ev)
{
	struct slice description =
		html_element(notice_source(ev->notice), "issue-description-container");

	if (ev->action == ACTION_CREATED)
		return;
	read_rows(ev, false);
	if (is_diff(description))
		add_diff(ev, S("Description"), description);
}

static void read_details(struct event *ev)
{
	struct slice html = notice_source(ev->notice), paragraph;

	if (ev->action == ACTION_CREATED)
		read_rows(ev, true);
	else if (!html_take_element(&html, "issue-description-container", &paragraph))
		html = notice_source(ev->notice);
	if (ev->action != ACTION_COMMENT_DELETED)
		ev->details.text = text_without(ev, html_element(html, PARAGRAPH), removed);
	ev->details.title = value_whole(jira_read_subject(ev->notice->subject).title);
	jira_add_implied(ev);
}

const struct reader jira_html_reader = {
	.read = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.marks = &jira_marks,
};
