/* report/markdown.h: text from mail as Markdown that GitHub and Gitea show as it was written. */
#ifndef MX_REPORT_MARKDOWN_H
#define MX_REPORT_MARKDOWN_H
#include "base/buf.h"

/* Adds text within a line or a table's cell. Punctuation is escaped. What a forge would take for a
 * mention, a reference or an emoji even then becomes code. A web address stays a link. */
void markdown_add_words(struct buf *out, struct slice text);

/* The words as a link, if the address is one of the web and needs no escape. */
void markdown_add_link(struct buf *out, struct slice words, struct slice url);

/* Adds a text of many lines as blocks, each with an empty line behind it. A paragraph whose layout
 * counts, such as a log, is fenced. `out` must be empty, or end in an empty line. */
void markdown_add_text(struct buf *out, struct slice text);

/* Takes a part of at most `most` characters, which must be 40,000 or more, off Markdown that the
 * calls above have made. A fence that is open at the part's end is closed, and opened again in the
 * next part: start with an empty *fence. */
void markdown_take_part(struct buf *out, struct slice *rest, struct slice *fence, size_t most);

#endif
