/* tracker/gitlab/gitlab.h: the parts of GitLab's notifications. */
#ifndef MX_TRACKER_GITLAB_GITLAB_H
#define MX_TRACKER_GITLAB_GITLAB_H
#include "tracker/forge.h"

/* text.c: takes "Ada Quill commented: LINK" and its like. The name is empty if there is no such
 * lead. What follows it is the comment, without the piece of the diff that it is about. */
struct value gitlab_take_comment(const struct notice *n, struct value text, struct slice *name);

/* The comments below the lead of a review, joined. */
struct value gitlab_review_text(const struct notice *n, struct value text);

/* values.c: quotes the lines "Author: Ada Quill" below a lead, and gives what follows them. */
struct value gitlab_take_block(struct event *ev, struct value text, bool of_request, bool has_text);

/* Adds the changes of people, labels and the milestone that the text tells. */
void gitlab_add_changes(struct event *ev, struct value text);

#endif
