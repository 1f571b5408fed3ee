/* split/leftover.h: what a message's text holds that is no part of it: a further message, a page or
 * binary data that was joined behind it. This is the guard against formats that no container knows.
 * What a person quoted, forwarded or pasted is part of the message. */
#ifndef MX_SPLIT_LEFTOVER_H
#define MX_SPLIT_LEFTOVER_H
#include "mail/mime.h"
#include "record/write.h"

enum leftover_kind { LEFTOVER_NONE, LEFTOVER_MAIL, LEFTOVER_PAGE, LEFTOVER_BINARY, LEFTOVER_TEXT };

struct leftover {
	enum leftover_kind kind;
	struct slice text; /* from its start to the end of what was searched */
	bool sure;         /* of mail: it cannot have been pasted, so the text may be split there */
};

/* The message whose end is searched. */
struct host {
	const struct message *message; /* with its header read */
	bool bounded; /* its container shows where it ends, so only strong evidence counts */
	bool joined;  /* its input is already known to be mails that were joined */
	bool page; /* it is a page's, whose container has looked for other pages and binary data */
	bool only_mail; /* no other leftover is sought */
};

/* The first leftover in the end of a message. */
struct leftover leftover_find(const struct host *host, const struct mime_end *end);

/* Reports it, if there is one, as being at that place. */
void leftover_report(struct leftover leftover, struct place place);

/* Raw text from the line on in which binary data starts; else empty. A stray NUL or a terminal's
 * codes are no such data. With `only_packed`, only the start of a gzip, xz, zstd or tar file
 * counts, and that of mail in UTF-16. */
struct slice binary_find(struct slice text, bool only_packed);

#endif
