/* GitHub's words: its labels, states and links. */
#include "tracker/github/github.h"
#include "tracker/common.h"
#include "tracker/forge.h"

static const struct label labels[] = {
	FORGE_LABELS,
	{ LABEL("Assignee"), .role = ROLE_ASSIGNEE, .list = LIST_WHOLE,
	  .members = MEMBERS_BY_SEMICOLON },
	{ LABEL("Labels"), .filing = FILING_TAG, .list = LIST_WHOLE,
	  .members = MEMBERS_BY_SEMICOLON },
};

static const struct {
	struct slice path, type;
} kinds[] = {
	{ SLICE("/pull/"), SLICE("pull request") },
	{ SLICE("/issues/"), SLICE("issue") },
	{ SLICE("/discussions/"), SLICE("discussion") },
};

static struct slice take_repository(struct slice *text)
{
	struct slice host = link_take_host(text), owner = link_take_step(text);
	const char *start = slice_ieq(host, S("github.com")) || slice_ieq(host, S("www.github.com"))
				    ? owner.p
				    : host.p;

	if (!host.n || !owner.n || !link_take_step(text).n || slice_at(*text, 0) != '/')
		return S("");
	return (struct slice){ start, (size_t)(text->p - start) };
}

struct slice github_repository(struct slice text)
{
	return take_repository(&text);
}

/* On another host than GitHub's, "/issues/2020/05" is a magazine's. */
static bool is_article(struct slice path, const struct link *link)
{
	return slice_eq(path, S("/issues/")) && common_link_goes_on(link) &&
	       slice_has(slice_behind(link->project, S("/")), S("/"));
}

bool github_read_link(struct slice text, struct link *link)
{
	*link = (struct link){ .project = take_repository(&text) };
	for (size_t i = 0; link->project.n && i < COUNT(kinds); i++)
		if (slice_eat(&text, kinds[i].path))
			return link_end(text, link) && !is_article(kinds[i].path, link);
	return false;
}

void github_add_type(struct event *ev, struct slice path)
{
	struct slice rest = path;

	if (take_repository(&rest).n)
		path = rest;
	for (size_t i = 0; i < COUNT(kinds); i++)
		if (slice_starts(path, kinds[i].path))
			event_add_quoted(ev, S("Issue Type"), value_whole(kinds[i].type));
}

const struct tracker github_tracker = {
	.name = "github",
	.readers = { &github_relay_reader, &github_own_reader },
	.labels = LABELS(labels),
	.state_of = forge_state_of,
	.read_link = github_read_link,
	.comment_anchors = PATTERNS("issuecomment-", "discussion_r", "discussioncomment-",
				    "pullrequestreview-"),
};
