/* html/entity.h: HTML's character references. */
#ifndef MX_HTML_ENTITY_H
#define MX_HTML_ENTITY_H
#include "base/buf.h"

/* If the text starts with a known reference, such as &amp; or &#233;, takes it and adds its
 * character. A no-break space becomes a space, and a control character U+FFFD. */
bool entity_take(struct slice *text, struct buf *out);

#endif
