/* event/subject.h: the prefixes and tags that lead a subject. */
#ifndef MX_EVENT_SUBJECT_H
#define MX_EVENT_SUBJECT_H
#include "base/slice.h"

/* Takes the next "[tag]" off the subject, with any "Re:" before it, and gives what stands
 * between its brackets. False if no tag is next. */
bool subject_take_tag(struct slice *subject, struct slice *tag);

/* What follows one of these tags, if it is among the leading ones. */
bool subject_after_tag(struct slice subject, const struct slice *tags, size_t count,
		       struct slice *rest);

/* Whether "Re:", "Fwd:" or their like comes first, or behind the tag of a list. */
bool subject_is_reply(struct slice subject);

/* "[jira] [Updated] (KELP-7) Tide table" and "[jira] Updated: (KELP-7) Tide table". */
struct jira_subject {
	bool tagged; /* it has "[jira]" */
	bool reply;  /* a "Re:" or its like stands before the key */
	struct slice event, key, title;
};

/* The key is empty if the subject is not of that form. It may be a reply's. */
struct jira_subject subject_of_jira(struct slice subject);

#endif
