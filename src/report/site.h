/* report/site.h: whole issues as a static web site. */
#ifndef MX_REPORT_SITE_H
#define MX_REPORT_SITE_H
#include "report/folder.h"
#include "report/story.h"

/* The file that the folder gets last. */
#define SITE_INDEX "index.html"

/* Writes all files, and finishes the folder. The title may be NULL. */
void site_write(struct folder *folder, struct stories *stories, const char *title,
		bool show_addresses);

#endif
