/* tracker/disguise.h: what archives do to the text of a mail. Many hide addresses. Pipermail also
 * spoils it: it puts "?" for what is not ASCII, and leaves the subject and the sender whole. */
#ifndef MX_TRACKER_DISGUISE_H
#define MX_TRACKER_DISGUISE_H
#include "base/arena.h"

/* The text with each "ada at example.org" and "ada(a)example.org" made an address. */
struct slice disguise_undo_addresses(struct arena *arena, struct slice text);

/* The length of the word that starts the text, where such an address counts as one. */
size_t disguise_word_length(struct slice text);

/* Takes the words off the start of the text, though they may be spoilt and spaced otherwise. */
bool disguise_take(struct slice *text, struct slice words);

/* `whole` if the words are a spoilt form of just that; else the words. */
struct slice disguise_mend(struct slice words, struct slice whole);

#endif
