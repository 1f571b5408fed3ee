/* base/words.h: the names that a user may type, such as fields, looked up in their own tables. */
#ifndef MX_BASE_WORDS_H
#define MX_BASE_WORDS_H
#include "base/slice.h"

enum value_kind { VALUE_TEXT, VALUE_NUMBER, VALUE_DATE, VALUE_PERIOD };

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
	bool members; /* it is @LABEL[] */
};

/* Gives a table's words by their index, and one without a name after the last. */
typedef struct word word_list(size_t index);

/* Looks a name up. The words @LABEL, @LABEL[] and :HEADER stand for all names of their forms. */
bool words_find(word_list *words, struct slice name, struct choice *choice);

/* The label that a word is short for; if that is "", the one typed behind its @ or colon. */
struct slice words_label(const struct choice *choice, const char *short_for);

/* A search for the text that is spelt most like another. Set `to`, and zero the rest. */
struct nearest {
	struct slice to, best;
	size_t distance;
};

/* Of two that are as near, the first stays. */
void nearest_offer(struct nearest *nearest, struct slice text);

#endif
