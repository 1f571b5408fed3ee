/* tracker/debbugs/debbugs.h: what the parts of the Debbugs reader share. */
#ifndef MX_TRACKER_DEBBUGS_DEBBUGS_H
#define MX_TRACKER_DEBBUGS_DEBBUGS_H
#include "event/tracker.h"

enum { MOST_DIGITS = 9 }; /* of a bug's number */

/* An event's notes. */
struct debbugs_notes {
	void (*read_details)(struct event *ev);
	struct slice subject; /* behind "Bug#12:" */
	struct texts named;   /* the numbers of the bugs that a transcript ties to this one */
};

/* debbugs.c */
struct debbugs_notes *debbugs_add_notes(struct event *ev, void (*read_details)(struct event *ev));

/* site.c: the headers. */

/* The value of X-PROJECT-PR-Message or its like, for any project. `ending` is "-PR-Message:". */
struct slice debbugs_header(struct notice *n, struct slice ending);

/* The host of a tracker's address in To, Cc or Reply-To; with a number, only of that bug's. */
struct slice debbugs_addressed_site(struct notice *n, struct slice number);

/* The site that the headers name, else "debbugs". */
struct slice debbugs_site(struct notice *n);

/* Whether the server wrote the mail, rather than passed it on. */
bool debbugs_is_servers(const struct notice *n);

/* Each reads one kind of mail. The subject is what follows the bug's number. */
bool debbugs_read_letter(struct notice *n, struct slice number, struct slice subject);
bool debbugs_read_done(struct notice *n, struct slice number, struct slice subject);
bool debbugs_read_transcript(struct notice *n);

/* letter.c: what a person wrote below the pseudo-headers, such as "Package: kelp". */
struct value debbugs_words(struct event *ev, struct value mail);

/* Quotes the package and the tags that the headers state. */
void debbugs_quote_headers(struct event *ev);

/* results.c: what one line of a transcript says was done. */

enum bug_field {
	FIELD_OTHER, /* one that gets no row */
	FIELD_STATUS,
	FIELD_TAGS,
	FIELD_SEVERITY,
	FIELD_TITLE,
	FIELD_PACKAGE,
	FIELD_FIXED,
	FIELD_FOUND,
	FIELD_OWNER,
	FIELD_FORWARDED,
	FIELD_SUBMITTER,
	FIELD_COUNT
};

enum result_kind {
	RESULT_IGNORED, /* the value was so already */
	RESULT_ONE,     /* the line is repeated for each of some merged bugs */
	RESULT_ALL,     /* it stands once for them all */
	RESULT_NAMED,   /* it names its bug, in `old`, and others in `new` */
	RESULT_MERGED,  /* the bugs are in `new` */
	RESULT_CLONED,  /* from `old` to `new`, which may be "7-9" */
};

struct result {
	enum result_kind kind;
	enum bug_field field;
	struct slice old, new; /* of a list: the members that went, and those that came */
	bool closes, reopens;
	struct slice more; /* a further result, behind a semicolon */
};

/* `title` is the bug's so far. */
bool debbugs_read_result(struct slice line, struct slice title, struct result *result);

#endif
