/* Confluence's HTML mail. */
#include "base/text.h"
#include "event/banner.h"
#include "event/subject.h"
#include "event/tracker.h"
#include "html/html.h"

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
static struct slice title_of(struct event *ev)
{
	struct slice subject = text_fold(ev->arena, ev->subject);

	return slice_from(subject, slice_find(subject, S(" > ")) + 3);
}

static bool read_heading(struct event *ev)
{
	static const struct slice tags[] = { SLICE("CONF"), SLICE("Confluence") };
	struct slice rest;

	if (!ev->flags.html || !title_of(ev).n)
		return false;
	if (!slice_ends(ev->name, S("(Confluence)")) &&
	    (subject_is_reply(ev->subject) ||
	     !subject_after_tag(ev->subject, tags, COUNT(tags), &rest)))
		return false;
	if (!banner_read(ev, verbs, COUNT(verbs)))
		return false;
	ev->heading.key = text_join(ev->arena, S("wiki:"), title_of(ev));
	return true;
}

static void read_details(struct event *ev)
{
	static const char *const removed[] = { "diff-html-removed", NULL };
	enum action action = ev->heading.action;
	struct slice excerpt = html_element(event_source(ev), "content-excerpt-pattern-container");

	/* An edit's excerpt is a diff. */
	if (action == ACTION_CREATED || action == ACTION_COMMENTED ||
	    action == ACTION_COMMENT_EDITED)
		ev->details.text = text_trim_lines(html_text(ev->arena, excerpt, removed));
	ev->details.title = title_of(ev);
}

const struct tracker confluence_tracker = {
	.source = SOURCE_CONFLUENCE,
	.footer = &confluence_marks,
	.read_heading = read_heading,
	.read_details = read_details,
};
