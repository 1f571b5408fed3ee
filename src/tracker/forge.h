/* tracker/forge.h: what GitHub, Gitea and GitLab have in common. */
#ifndef MX_TRACKER_FORGE_H
#define MX_TRACKER_FORGE_H
#include "event/tracker.h"

/* Rows for a tracker's labels: the fields that the functions below fill. */
/* clang-format off */
#define FORGE_LABELS \
	{ LABEL("Status"), .role = ROLE_STATUS }, \
	{ LABEL("Issue Type"), .role = ROLE_TYPE }, \
	{ LABEL("Type"), .role = ROLE_TYPE }, \
	{ LABEL("Commit"), .list = LIST_OF_ITEMS }
/* clang-format on */

enum verdict { VERDICT_NONE, VERDICT_APPROVED, VERDICT_CHANGES_REQUESTED, VERDICT_REQUESTED };

enum state forge_state_of(struct slice status);

/* Adds the change of Review, if there is a verdict. */
void forge_add_verdict(struct event *ev, enum verdict verdict);

/* Adds a change of Commit, if the word is a hash. */
void forge_add_commit(struct event *ev, struct value word);

/* The same for each hash behind a bullet, "* 698bf474 - TITLE". HTML has lines instead. */
void forge_add_listed_commits(struct event *ev, struct value text);

/* Reads the Message-ID "acme/kelp/NOUN/12/MORE@HOST". The link's project lacks the host. */
bool forge_read_id(const struct notice *n, struct link *link, struct slice *noun,
		   struct slice *host);

/* HOST/PATH */
struct slice forge_project(struct arena *arena, struct slice host, struct slice path);

/* Takes "(#12)", "(PR #12)" or "(!12)" off the end of a subject. Sets the mark and the number. */
bool forge_chop_number(struct slice *subject, struct link *link);

/* What stands between a project and a number in a link. A list of them ends in a zeroed one. */
struct forge_page {
	struct slice path;
	char mark;
	bool common; /* other sites and folders of files have such paths too */
};

/* Reads a link to one of these pages of a project, whose path has two steps or more. */
bool forge_read_link(struct slice text, const struct forge_page *pages, struct link *link);

/* For find_footer: the last footer, be it one that the marks know or, in any language, a line of
 * dashes above words that hold `sign`, and a link. */
size_t forge_find_footer(const struct marks *marks, struct slice sign, struct slice body);

/* The link in the footer, which in HTML is that of these words. One that is quoted belongs to the
 * mail that a person answers, and is not given. */
struct value forge_footer_link(struct notice *n, struct slice words);

/* Whether the sender's address is of the kind that a forge is given. */
bool forge_is_sender(const struct notice *n);

/* Whether a person passes a mail on, or answers it, without marking its lines as quoted. */
bool forge_is_passed_on(struct notice *n);

#endif
