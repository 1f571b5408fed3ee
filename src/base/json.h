/* base/json.h: JSON, written into a buffer. Each call puts the comma that it needs before what it
 * adds. A member of an object has a name, which must need no escape; any other value has NULL. */
#ifndef MX_BASE_JSON_H
#define MX_BASE_JSON_H
#include "base/date.h"

/* A string alone, without a comma. Line ends become \n, and other controls U+FFFD. */
void json_add_string(struct buf *out, struct slice text);

/* The name of a member that may need escapes. Its value follows, with NULL for its name. */
void json_name(struct buf *out, struct slice name);

/* Text as it stands: "true", "null", or the "{" or "[" that the caller later closes. */
void json_raw(struct buf *out, const char *name, const char *text);

void json_string(struct buf *out, const char *name, struct slice text);
void json_number(struct buf *out, const char *name, uint64_t number);
void json_bool(struct buf *out, const char *name, bool value);
void json_date(struct buf *out, const char *name, struct date date);
void json_strings(struct buf *out, const char *name, const struct slice *texts, size_t count);

#endif
