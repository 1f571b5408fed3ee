/* report/import.h: a story as an issue of a forge, which has a title, labels, a milestone and posts
 * in Markdown. What has no place there is told in the first post. */
#ifndef MX_REPORT_IMPORT_H
#define MX_REPORT_IMPORT_H
#include "report/story.h"

struct post {
	struct slice author; /* never empty */
	struct date created, updated;
	struct slice body;
};

/* A forge takes only moments, so each date is one in UTC, and the nearest known stands in for a
 * missing one. The posts say so. All are missing if the story has no date. */
struct import {
	struct slice title, milestone;
	struct texts labels;
	bool closed;
	struct date closed_at;
	struct post *posts; /* the issue's own, and then its comments */
	size_t post_count;
};

/* It lives in the story's arena. `numbered` is NULL for a forge that numbers the issues anew, and
 * knows neither their authors nor milestones. Else it is all the issues, of one project. */
struct import import_story(const struct story *story, const struct stories *numbered);

/* Adds a member to a JSON object, unless the date is missing. */
void import_add_date(struct buf *out, const char *name, struct date date);

/* The number of a key such as KELP-7 or acme/kelp#7, and in *project the rest. Else 0. */
uint64_t import_number(struct slice key, const struct tracker *tracker, struct slice *project);

#endif
