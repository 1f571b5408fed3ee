/* split/search.h: one search for leftovers, which leftover.c runs and further.c judges. */
#ifndef MX_SPLIT_SEARCH_H
#define MX_SPLIT_SEARCH_H
#include "split/leftover.h"

struct search {
	const struct host *host;
	struct slice text;
	bool behind_parts;
	bool bounded;                   /* the host is, and the text is its own */
	bool only_headers;              /* nothing else could be found at the start of a line */
	size_t passed;                  /* the end of the last header that was judged */
	bool pasting;                   /* something above was announced as pasted or forwarded */
	struct slice unclear;           /* from the first header that may be either */
	struct slice doubtful, lead_in; /* from the last such header, and what announced it */
	size_t blank;                   /* the white space at the start of the text */
	/* What the host is; asked once, and only where it matters. */
	bool host_known, response, digest;
};

/* Judges the header that has a field at that offset, which is not before `passed`. */
struct leftover further_mail(struct search *search, size_t field);

/* Whether the writer has announced what stands at that offset, or something above it. */
bool further_is_announced(struct search *search, size_t at);

/* Takes the last line that is not blank, without its indent. */
struct slice take_last_line(struct slice *text);

/* "----- Forwarded message -----" or "Begin forwarded message:", but not the line that ends one. */
bool is_forwarding_line(struct slice line);

/* Whether the line is that one, but for its numbers. */
bool is_same_rule(struct slice line, struct slice rule);

/* Whether the byte is one that programs put between texts, such as NUL or a form feed. */
static inline bool is_separating(char c)
{
	return (unsigned char)c < ' ' && c != '\t' && c != '\n' && c != '\033';
}

/* Whether one of the words occurs, in any letter case. */
bool mentions(struct slice text, const struct slice *words, size_t count);

#endif
