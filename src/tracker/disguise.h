/* tracker/disguise.h: what archives do to the text of a mail. Pipermail puts "?" for each character
 * that is not ASCII, which is called spoilt here, and leaves the subject and the sender whole. */
#ifndef MX_TRACKER_DISGUISE_H
#define MX_TRACKER_DISGUISE_H
#include "event/value.h"

/* Takes the words off the start of the text, though they may be spoilt and spaced otherwise. */
bool disguise_take(struct slice *text, struct slice words);

/* `whole` if the words are a spoilt form of just that; else the words. */
struct slice disguise_mend(struct slice words, struct slice whole);

/* For read_wording, where a number tells events apart anyway: the text without what would be
 * spoilt, and without question marks. */
struct value disguise_wording(struct arena *arena, struct value text);

#endif
