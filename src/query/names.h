/* query/names.h: lists of fields as the user types them, and what a wrong name may have meant. */
#ifndef MX_QUERY_NAMES_H
#define MX_QUERY_NAMES_H
#include "base/words.h"

/* The choices in a comma-separated list, which they point into. The caller frees them.
 * An unknown name is exit 2, with the nearest one, or with a hint if the list is a file's name.
 * `what` is the kind of word, such as "field". */
struct choice *names_choose(word_list *words, const char *what, const char *list, size_t *count);

/* The same for a single name. */
struct choice names_choose_one(word_list *words, const char *what, const char *name);

/* Of the words, their synonyms and the trackers' labels. It lasts until the next call. */
const char *names_nearest(word_list *words, struct slice name);

#endif
