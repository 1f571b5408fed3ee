/* event/subject.h: the prefixes and tags that lead a subject. */
#ifndef MX_EVENT_SUBJECT_H
#define MX_EVENT_SUBJECT_H
#include "base/slice.h"

/* Takes "Re:", "RE[2]:", "Fwd :" or the same in another language, if that comes next. */
bool subject_take_reply(struct slice *subject);

/* Takes a "[tag]" that comes next, and gives what stands between its brackets. */
bool subject_take_brackets(struct slice *subject, struct slice *tag);

/* Takes the next "[tag]" likewise, with any "Re:" before it. */
bool subject_take_tag(struct slice *subject, struct slice *tag);

/* What follows one of these tags, if it is among the leading ones. */
bool subject_after_tag(struct slice subject, const struct slice *tags, size_t count,
		       struct slice *rest);

/* Whether "Re:", "Fwd:" or their like comes first, or behind the tag of a list. */
bool subject_is_reply(struct slice subject);

#endif
