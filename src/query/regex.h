/* query/regex.h: POSIX extended expressions on UTF-8, in either case, and in a time that is in
 * proportion to the text. One with a back-reference is left to the C library, and may take longer.
 */
#ifndef MX_QUERY_REGEX_H
#define MX_QUERY_REGEX_H
#include "base/slice.h"

/* The expression must last. If it is bad, the result is NULL and `error` says why.
 * It sets the locale's LC_CTYPE. */
struct regex *regex_compile(const char *expression, char *error, size_t error_size);

/* Whether it matches anywhere in the text. */
bool regex_matches(struct regex *regex, struct slice text);

/* It may be NULL. */
void regex_free(struct regex *regex);

#endif
