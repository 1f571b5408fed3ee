/* record/footer.h: where the footer of a tracker or a list begins. */
#ifndef MX_RECORD_FOOTER_H
#define MX_RECORD_FOOTER_H
#include "base/pattern.h"

/* A footer opens with a word, which is searched for as it is written here, and one of the
 * sentences that can follow it. Some footers have several such marks, in any order. */
struct footer {
	struct slice word;
	const char *const *sentences;
	bool among_others;
};

/* The list that the functions below take. They also take NULL, for none. */
#define FOOTERS(...) ((const struct footer[]){ __VA_ARGS__, { .sentences = NULL } })

/* The offset of the last footer in the text, with the dashes and white space above it;
 * the text's length if it has none. */
size_t footer_find(const struct footer *footers, struct slice text);

/* The same for a footer of which the end of a cut text holds only the start. */
size_t footer_find_cut(const struct footer *footers, struct slice text);

#endif
