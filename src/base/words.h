/* base/words.h: the names that a user may type, such as fields, looked up in their own tables. */
#ifndef MX_BASE_WORDS_H
#define MX_BASE_WORDS_H
#include "base/slice.h"

struct word {
	const char *name, *help;
};

/* Gives a table's words by their index, and one without a name after the last. */
typedef struct word word_list(size_t index);

#define NO_WORD SIZE_MAX

/* The index of the word, or NO_WORD. A word that starts with @ stands for all such names. */
size_t words_find(word_list *words, struct slice name);

/* The word that is spelt most like the name. */
const char *words_nearest(word_list *words, struct slice name);

/* As words_find, but an unknown name is exit 2, with the nearest word, or with a hint if it
 * is a file's name. `what` is the kind of word, such as "field". */
size_t words_require(word_list *words, const char *what, struct slice name);

/* The number of names in a comma-separated list. Each may be empty. */
size_t words_count(struct slice list);

#endif
