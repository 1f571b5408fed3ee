/* html/html.h: HTML, however broken, reduced to text. Time is linear in its length. */
#ifndef MX_HTML_HTML_H
#define MX_HTML_HTML_H
#include "base/arena.h"

/* The text as a browser would lay it out in lines. An element is left out if its opening tag
 * holds one of the strings in `without`, a list that ends with NULL and may be NULL. */
struct slice html_text(struct arena *arena, struct slice html, const char *const *without);

/* The same for a message as an archive shows it: blanks stay, and the lines of a blockquote start
 * with "> ". `in_pre` says that the source starts inside a pre element. */
struct slice html_message(struct arena *arena, struct slice html, bool in_pre,
			  const char *const *without);

/* Takes all up to the end of the next element whose opening tag holds `marker`, and gives what
 * is inside that element. False if there is none. */
bool html_take_element(struct slice *html, const char *marker, struct slice *inside);

/* What is inside the first such element; empty if there is none. */
struct slice html_element(struct slice html, const char *marker);

/* Takes all up to the next link, and gives where that leads. It is empty after the last. */
struct slice html_take_link(struct arena *arena, struct slice *html);

#endif
