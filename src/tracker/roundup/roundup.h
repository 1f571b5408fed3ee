/* tracker/roundup/roundup.h: the note of changes that ends Roundup's mail. */
#ifndef MX_TRACKER_ROUNDUP_ROUNDUP_H
#define MX_TRACKER_ROUNDUP_ROUNDUP_H
#include "event/tracker.h"

struct roundup_note {
	struct value lines; /* empty if there is no note */
	bool first_values;  /* it is a new issue's, and tells no changes */
	bool files;         /* a file was added or removed */
};

/* Takes the note, and the lines that name files, off the end of the text. `status` is what the
 * headers say, if anything, and `submission` whether the lead announces a first message. */
struct roundup_note roundup_take_note(struct notice *n, struct value *text, struct slice status,
				      bool submission);

/* Adds the note's changes to the event, or quotes its first values. */
void roundup_read_note(struct event *ev, const struct roundup_note *note);

#endif
