/* report/export.h: whole issues, written for other programs. mxexport(1) has the formats. */
#ifndef MX_REPORT_EXPORT_H
#define MX_REPORT_EXPORT_H
#include "report/folder.h"
#include "report/story.h"

/* Each adds one line of JSON, with its end: the story itself, or a request for GitHub's import. */
void export_json(struct buf *out, const struct story *story);
void export_github(struct buf *out, const struct story *story);

/* The file without which Gitea restores nothing. */
#define GITEA_LAST_FILE "repo.yml"

/* Writes and finishes the folder. Issues of several projects are exit 2, and leave the
 * folder as it was. */
void export_gitea(struct folder *folder, struct stories *stories);

#endif
