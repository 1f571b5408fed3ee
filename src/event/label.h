/* event/label.h: what a tracker tells of its fields, by their labels. */
#ifndef MX_EVENT_LABEL_H
#define MX_EVENT_LABEL_H
#include "base/slice.h"

/* The fields that mean the same in every tracker. */
enum role {
	ROLE_NONE,
	ROLE_STATUS,
	ROLE_RESOLUTION,
	ROLE_ASSIGNEE,
	ROLE_REPORTER,
	ROLE_PRIORITY,
	ROLE_TYPE,
};

enum list_kind {
	LIST_NONE,
	LIST_OF_ITEMS, /* a change names what was added or removed */
	LIST_WHOLE,    /* a change gives the whole list */
};

/* What stands between the members of a list. */
enum members {
	MEMBERS_BY_COMMA,     /* a comma and a space */
	MEMBERS_BY_SEMICOLON, /* a semicolon and a space */
	MEMBERS_BY_SPACE,     /* spaces, commas or both */
	MEMBERS_ONE_A_CHANGE, /* a change names just one, whatever it holds; a quoted list has
				 commas */
};

/* How a field files its issue, for a tracker that has only labels and milestones. */
enum filing {
	FILING_NONE,
	FILING_TAG,      /* its values stand alone: keywords */
	FILING_CATEGORY, /* they need the field's name: a component */
	FILING_MILESTONE,
};

struct label {
	struct slice name;
	struct slice usual; /* where the name is an old or a quoted form of another */
	enum role role;
	enum list_kind list;
	enum members members;
	enum filing filing;
	bool people; /* its values are people; an assignee's and a reporter's are anyway */
};

enum { LABEL_LENGTHS = 32, MOST_LABELS = 128 };

/* A tracker's table. Its rows are labels, or begin with one. */
struct labels {
	const void *rows;
	size_t count, size;
	/* The rows of each length as a chain, counted from 1. It is made at the first search. */
	struct label_chains {
		bool made;
		uint8_t first[LABEL_LENGTHS], next[MOST_LABELS];
	} * chains;
};

/* clang-format off */
#define LABEL(text) .name = SLICE(text)
#define LABELS(table) { table, COUNT(table), sizeof((table)[0]), &(struct label_chains){ 0 } }
/* clang-format on */

/* In any letter case. An unknown label gives a zeroed one, never NULL. */
const struct label *label_find(const struct labels *labels, struct slice name);

/* The one name for all forms of a label: its role's, else its usual form. An unknown label has
 * the name that it was looked for by. */
struct slice label_usual(const struct label *label, struct slice name);

static inline bool label_holds_people(const struct label *label)
{
	return label->people || label->role == ROLE_ASSIGNEE || label->role == ROLE_REPORTER;
}

/* Takes the next member off a changed or a quoted list, which must not be empty. */
struct slice label_take_member(const struct label *label, struct slice *list, bool quoted);

/* What stands between its members when they are printed: two bytes, the last a space. */
struct slice label_joint(const struct label *label);

#endif
