/* split/signs.h: the lines of archive sites by which their pages are known and taken apart. */
#ifndef MX_SPLIT_SIGNS_H
#define MX_SPLIT_SIGNS_H
#include "base/pattern.h"

enum sign {
	SIGN_CLOSED_FIELD,  /* a field with its value, where that has a fixed end */
	SIGN_LIST_BYLINE,   /* holes: year, month, day; the rest is the sender */
	SIGN_THREAD_BANNER, /* the first line of a thread page */
	SIGN_THREAD_FIRST,  /* holes: list, sender, date */
	SIGN_THREAD_REPLY,  /* the rest is the sender */
	SIGN_WIKI_TITLE,    /* the rest is the title */
	SIGN_WIKI_AUTHOR,   /* holes: name, month, day, year */
	SIGN_WIKI_EDIT,     /* holes: month, day, year, hour, minute, name */
	SIGN_SITE,          /* an archive site's own line */
	SIGN_MENU,          /* the same, but it could be a person's too */
	SIGN_PART_ROW,      /* in mod_mbox's menu, a part of the message */
	SIGN_LINKS_HEADING, /* in MHonArc's, what stands above links to other messages */
	SIGN_INDEX_START,   /* in mail-archive.com's, a line above the index of the thread */
	SIGN_INDEX_END,     /* and the line below that index */
	SIGN_PAGE_END       /* the last words of a page */
};

/* The patterns of each. */
extern const char *const *const signs[];

/* Whether the text starts with that sign. `match` may be NULL. */
static inline bool sign_match(enum sign sign, struct slice text, struct match *match)
{
	return pattern_match_any(signs[sign], text, match);
}

/* The offset of the last match of one of the patterns, or the text's length. They may be NULL.
 * Each starts with a word, which is searched for as it is written. */
size_t signs_find_last(const char *const *patterns, struct slice text);

#endif
