/* record/marks.h: the one table of marks by which a dump or a tracker's text opens or ends.
 * It is all that mxsplit knows of trackers, and all that the other programs know of containers. */
#ifndef MX_RECORD_MARKS_H
#define MX_RECORD_MARKS_H
#include "record/footer.h"

/* How one tracker's text shows on a page. */
struct marks {
	const struct footer *footers;
};

/* The last is the list server's, which adds a footer of its own. */
extern const struct marks jira_marks, gitbox_marks, github_marks, bugzilla_marks, confluence_marks,
	list_marks;

enum mark_owner {
	MARK_NONE,
	MARK_JIRA,
	MARK_GITBOX,
	MARK_GITHUB,
	MARK_BUGZILLA,
	MARK_CONFLUENCE,
	MARK_LIST, /* the list server, which adds a footer of its own */
	MARK_OWNERS
};

/* The kinds of line that mxsplit steers by. marks.c has the patterns of each. */
enum mark_kind {
	MARK_SERVER_FIELD,  /* a header field that only raw mail shows */
	MARK_LETTER_FIELD,  /* one that pages show too */
	MARK_CLOSED_FIELD,  /* a field with its value, where that has a fixed end */
	MARK_LIST_BYLINE,   /* holes: year, month, day; the rest is the sender */
	MARK_THREAD_BANNER, /* the first line of a thread page */
	MARK_THREAD_FIRST,  /* holes: list, sender, date */
	MARK_THREAD_REPLY,  /* the rest is the sender */
	MARK_WIKI_TITLE,    /* the rest is the title */
	MARK_WIKI_AUTHOR,   /* holes: name, month, day, year */
	MARK_WIKI_EDIT,     /* holes: month, day, year, hour, minute, name */
	MARK_SITE,          /* an archive site's own line */
	MARK_MENU,          /* the same, but it could be a person's too */
	MARK_PART_ROW,      /* in mod_mbox's menu, a part of the message */
	MARK_LINKS_HEADING, /* in MHonArc's, what stands above links to other messages */
	MARK_INDEX_START,   /* in mail-archive.com's, a line above the index of the thread */
	MARK_INDEX_END,     /* and the line below that index */
	MARK_PAGE_END,      /* the last words of a page, after the footer has begun */
	MARK_REPLY,         /* "Re:" and its like */
	MARK_JIRA_LEAD,     /* what follows Jira's link line */
	MARK_DEPENDENCY,    /* what Bugzilla says above the link of another bug */
	MARK_FOOTER_TAIL,   /* a later line of a footer */
	MARK_MAILMAN_FOOTER
};

/* Whether the text starts with a mark of that kind. `match` may be NULL. */
bool mark_match(enum mark_kind kind, struct slice text, struct match *match);

/* The offset of the last mark of that kind in the text, or the text's length.
 * Only for kinds whose patterns start with a word, which is searched for as it is written. */
size_t mark_find(enum mark_kind kind, struct slice text);

/* Whether a line is a notification's subject, or that of a reply to one. */
bool mark_subject(struct slice line);

/* The tracker whose notification opens at the start of the text, after any white space. */
enum mark_owner mark_opening(struct slice text);

/* The same, but only if what comes next bears the opening out. Given one line, it therefore
 * tells a notification that was flattened. */
enum mark_owner mark_sure_opening(struct slice text);

/* The offset of the owner's last footer in the text, with the dashes and white space above it;
 * the text's length if it has none. */
size_t mark_footer(enum mark_owner owner, struct slice text);

/* The same for a footer of which the end of a cut text holds only the start. */
size_t mark_cut_footer(enum mark_owner owner, struct slice text);

/* The program that unpacks a stream with this start, or NULL. MARK_MAGIC_SIZE bytes tell. */
enum { MARK_MAGIC_SIZE = 4 };
const char *mark_unpacker(struct slice start);

/* Whether the first lines of some input open a container, packed or not. A lone link does not. */
bool mark_opens_dump(struct slice start);

#endif
