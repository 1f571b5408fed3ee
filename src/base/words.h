/* base/words.h: the names that a user may type, such as fields, looked up in their own tables. */
#ifndef MX_BASE_WORDS_H
#define MX_BASE_WORDS_H
#include "base/slice.h"

enum value_kind { VALUE_TEXT, VALUE_NUMBER, VALUE_DATE };

struct word {
	const char *name, *help;
	enum value_kind kind; /* of its values */
};

/* Each begins a row of a table whose member `word` is one. */
/* clang-format off */
#define WORD(name, help) .word = { name, help, VALUE_TEXT }
#define NUMBER_WORD(name, help) .word = { name, help, VALUE_NUMBER }
#define DATE_WORD(name, help) .word = { name, help, VALUE_DATE }
/* clang-format on */

/* A word as the user typed it. */
struct choice {
	struct slice name;
	size_t index;
	enum value_kind kind;
};

/* Gives a table's words by their index, and one without a name after the last. */
typedef struct word word_list(size_t index);

/* Looks a name up. A word that starts with @ stands for all such names. */
bool words_find(word_list *words, struct slice name, struct choice *choice);

/* The label that a word is short for; if that is "", the one typed behind its @. */
struct slice words_label(const struct choice *choice, const char *short_for);

/* The word that is spelt most like the name. */
const char *words_nearest(word_list *words, struct slice name);

/* The choices in a comma-separated list, which they point into. The caller frees them.
 * An unknown name is exit 2, with the nearest word, or with a hint if the list is a file's name.
 * `what` is the kind of word, such as "field". */
struct choice *words_choose(word_list *words, const char *what, const char *list, size_t *count);

#endif
