/* html/token.h: HTML, however broken, as text and tags in turn. Each function takes from the start
 * of the source, and none looks at a byte more than a few times. */
#ifndef MX_HTML_TOKEN_H
#define MX_HTML_TOKEN_H
#include "base/slice.h"

struct html_tag {
	struct slice source, name; /* a comment has neither */
	bool closing;
};

/* Takes the text before the next tag, with its references still in place. */
struct slice html_take_text(struct slice *html);

/* Takes the tag or comment that starts the source. What a script, style or title holds goes with
 * it. */
struct html_tag html_take_tag(struct slice *html);

/* Takes all up to the tag that closes an open element, and gives what was before that tag. */
struct slice html_take_inside(struct slice *html, struct slice name);

/* Whether it is an opening tag that holds the marker, in any letter case. */
bool html_tag_has(struct html_tag tag, const char *marker);

/* An attribute's value without its quotes, and with its references; empty if there is none. */
struct slice html_attribute(struct html_tag tag, struct slice name);

/* The charset that a meta tag or an XML declaration names above the body; else empty. */
struct slice html_charset(struct slice html);

#endif
