/* record/marks.h: a row per tracker of how its notifications open and end on a page.
 * It is all that mxsplit knows of trackers, and all that the other programs know of containers.
 * Patterns are those of base/pattern.h. Any member of a row may be left out. */
#ifndef MX_RECORD_MARKS_H
#define MX_RECORD_MARKS_H
#include "record/footer.h"

struct opening {
	const char *pattern;
	struct slice followed_by; /* text that comes soon after, and confirms it */
};

struct marks {
	/* How a subject starts, after any "Re:" and a list's own tag. Tags count only as they are
	 * written, since code has "a[i] " too. */
	const struct slice *tags;
	const char *const *subjects;

	/* How the text starts. */
	const struct opening *openings;
	bool opens_with_link;     /* with a link alone, which any column of links has too */
	const char *const *leads; /* its first sentence, where a page lost the opening above that */

	/* Where an opening is part of the notification above it. */
	const char *const *citations;   /* what is said above the opening of another issue */
	const struct marks *relayed_by; /* the tracker that posts this text below its own lead */

	/* How the text ends. */
	const struct footer *footers;
	const char *const *footer_lines; /* the footer's later lines */
	const char *const *last_words;   /* each starts with a word, as it is written */
	bool short_footer;               /* its last words may be on its first line */
};

/* The last is the list server's, which adds a footer of its own. */
extern const struct marks jira_marks, gitbox_marks, github_marks, gitea_marks, gitlab_marks,
	bugzilla_marks, trac_marks, confluence_marks, list_marks;

extern const struct marks redmine_marks, roundup_marks, debbugs_marks;

/* The rows of all trackers, and then NULL. */
extern const struct marks *const tracker_marks[];

/* The patterns of "Re: " and its like. */
extern const char *const *const reply_prefixes;

/* Whether a line is a notification's subject, or that of a reply to one. */
bool mark_subject(struct slice line);

/* The tracker whose notification opens at the start of the text, after any white space; or NULL. */
const struct marks *mark_opening(struct slice text);

/* The same, but only if what comes next confirms the opening. Given one line, it therefore
 * tells a notification that was flattened. */
const struct marks *mark_sure_opening(struct slice text);

/* The tracker with one of whose leads the text starts; or NULL. */
const struct marks *mark_lead(struct slice text);

/* Whether a line is a later one of a tracker's or a list's footer. */
bool mark_footer_line(struct slice line);

/* Whether the first lines of some input open a container, packed or not. A lone link does not. */
bool mark_opens_dump(struct slice start);

/* In a wiki's record, it starts the second line if the version has a comment. */
#define WIKI_COMMENT "Version comment: "

#endif
