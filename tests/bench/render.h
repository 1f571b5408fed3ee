/* render.h: the forms in which a history can be written. Each function adds to `out`. */
#ifndef MX_BENCH_RENDER_H
#define MX_BENCH_RENDER_H
#include "history.h"

/* Its chance is apart from the history's, so that a seed gives one history in every form. */
struct style {
	struct random random;
	struct arena arena; /* for one event */
	bool small;         /* mail has only the headers that it needs */
	bool cut, undated;  /* for result lists */
};

typedef void renderer(struct buf *out, const struct event *event, struct style *style);

/* A message of an mboxrd file, as a list's server stores it. */
renderer render_mail;

/* An entry of a result list: subject, blank line, date line if any, body line, blank line. */
renderer render_entry;

/* A message of a thread page: a line with sender and date, the subject, the body. */
renderer render_post;

/* What the programs should print when asked for the fields that these headers name. */
extern const char event_header[], change_header[], issue_header[];
renderer render_event_row, render_change_rows;
void render_issue_row(struct buf *out, const struct issue *issue);

#endif
