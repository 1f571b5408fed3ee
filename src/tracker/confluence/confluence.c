/* Confluence: its keys and links, and its HTML mail. */
#include "tracker/confluence/confluence.h"
#include "base/text.h"
#include "event/subject.h"
#include "html/html.h"
#include "tracker/banner.h"

static const struct label labels[] = {
	{ LABEL("Labels"), .filing = FILING_TAG, .list = LIST_WHOLE },
	{ LABEL("Children"), .list = LIST_WHOLE },
	{ LABEL("Links"), .list = LIST_WHOLE },
};

static const struct banner_verb verbs[] = {
	{ SLICE(" created "), ACTION_CREATED },
	{ SLICE(" commented "), ACTION_COMMENTED },
	{ SLICE(" replied "), ACTION_COMMENTED },
	{ SLICE(" mentioned you "), ACTION_COMMENTED },
	{ SLICE(" edited a comment "), ACTION_COMMENT_EDITED },
	{ SLICE(" edited "), ACTION_UPDATED },
	{ SLICE(" deleted a comment "), ACTION_COMMENT_DELETED },
	{ SLICE(" deleted a page "), ACTION_DELETED },
	{ SLICE(" moved "), ACTION_MOVED },
};

/* "[CONF] SPACE > TITLE" */
static struct slice title_of(const struct notice *n)
{
	return slice_behind(text_fold(n->arena, n->subject), S(" > "));
}

static bool read_heading(struct notice *n)
{
	static const struct slice tags[] = { SLICE("CONF"), SLICE("Confluence") };
	struct slice rest;

	if (!n->flags.html || !title_of(n).n)
		return false;
	if (!slice_ends(n->name, S("(Confluence)")) &&
	    (subject_is_reply(n->subject) ||
	     !subject_after_tag(n->subject, tags, COUNT(tags), &rest)))
		return false;
	return banner_read(n, confluence_key(n->arena, title_of(n)), verbs, COUNT(verbs)) != NULL;
}

static void read_details(struct event *ev)
{
	static const char *const removed[] = { "diff-html-removed", NULL };
	enum action action = ev->action;
	struct slice excerpt =
		html_element(notice_source(ev->notice), "content-excerpt-pattern-container");

	/* An edit's excerpt is a diff. */
	if (action == ACTION_CREATED || action == ACTION_COMMENTED ||
	    action == ACTION_COMMENT_EDITED)
		event_set_text(ev, value_whole(html_text(ev->arena, excerpt, removed)));
	ev->details.title = value_whole(title_of(ev->notice));
}

/* An old wiki names the page in its query. */
static struct value issue_link(struct value url)
{
	return value_head(
		url, slice_find_byte(url.text, slice_has(url.text, S("?pageId=")) ? '&' : '?'));
}

static const struct reader mail_reader = {
	.read = read_heading,
	.read_details = read_details,
	.marks = &confluence_marks,
};

const struct tracker confluence_tracker = {
	.name = "confluence",
	.readers = { &confluence_screen_reader, &mail_reader },
	.labels = LABELS(labels),
	.issue_link = issue_link,
	.comment_anchors = PATTERNS("comment-"),
	.project = SLICE(CONFLUENCE_PROJECT),
};
