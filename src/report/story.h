/* report/story.h: whole issues, one at a time. A story is all that the records tell of one issue.
 *
 * An unknown value is empty, and one that was cut short ends in an ellipsis. Aliases are applied.
 * Texts are valid UTF-8 from mail, with their line ends and tabs: a writer escapes them. */
#ifndef MX_REPORT_STORY_H
#define MX_REPORT_STORY_H
#include "base/cli.h"
#include "base/spool.h"
#include "issue/replay.h"
#include "report/folder.h"

/* A field that has a value in the end. The key, link, title and description are not among them. */
struct story_field {
	struct slice label; /* as the tracker words it */
	enum role role;
	enum filing filing;
	struct slice value;   /* a list's members joined, as mxgroup prints them */
	struct texts members; /* at least one, and just one unless it is a list */
	bool list, people;
};

struct story_change {
	struct slice field, old, new;
	bool is_description; /* so both values may be long */
};

/* A comment as the tracker last showed it. One that is known only from an edit has the date and
 * the actor of that. */
struct story_comment {
	struct date date;
	struct slice actor, text;
	struct slice number, url;
	const struct story_event *edit; /* the latest, or NULL */
	bool cut;
};

/* To show an issue as its tracker did, go through the events, and show of each its changes and
 *	its comment, if it has one;
 *	else its text, if that is an aside;
 *	else no text: it is the description, an edit, or a comment that was deleted. */
struct story_event {
	struct date date;
	struct slice actor, url;
	struct slice name;    /* the actor's display name */
	enum action action;   /* ACTION_POSTED is a person's mail about the issue */
	struct slice summary; /* on one line: "resolved; Resolution: Fixed" */
	struct slice text;    /* as this mail had it */
	const struct story_change *changes;
	size_t change_count;
	const struct story_comment *comment; /* the one that stands in this place, or NULL */
	bool aside; /* its text is no tracker's comment, but a reply by mail, a work log or news */
	bool cut;   /* its text is */
	const struct step *step; /* for `bot`, `state`, `opens`, `closes`, `reopens`, `reached` */
};

struct story {
	struct slice key, project, source, url, title, reporter;
	struct slice description; /* the latest known, a quoted one too */
	bool description_cut;
	enum state state; /* STATE_NONE if it is not known, or the key is a wiki's page */
	struct date created, closed, first, last;
	struct slice moved_to; /* the key that it has now, if its state is STATE_MOVED */
	struct texts refs;     /* the keys of the other issues that it names */
	uint64_t gaps;         /* changes from a value that the history does not lead to */
	uint64_t missing;      /* comments that the tracker's numbering shows to be lost, */
	bool has_missing;      /* if it has such a numbering */

	/* Those with a role come first, in the order of enum role, and the others by label. */
	const struct story_field *fields;
	const struct story_comment *comments; /* edits applied, deleted ones gone */
	const struct story_event *events;     /* oldest first; there is at least one */
	size_t field_count, comment_count, event_count;

	struct issue issue;     /* the replay behind all this, for issue/track.h and its like */
	struct outcome outcome; /* has the tracker */
	struct arena *arena;    /* for the caller too; it is reset with the next story */
};

/* Records wait in a temporary file, and are read again when their issue's turn comes. So memory is
 * a small entry per event, and the one story. All members are private. */
struct stories {
	struct spool spool;
	struct intern keys;
	struct shelved_issue *issues; /* by key */
	struct shelved_event *events;
	size_t issue_count, issue_room, event_count, event_room;
	uint32_t *sorted;
	size_t next;
	struct history history;
	struct arena arena, kept;
	struct story story;
};

/* Reads the operands that are left, or standard input, to the end. Load aliases first. Events
 * without a key are passed over. */
void stories_read(struct stories *stories, struct cli *cli);

/* The same a record at a time, into zeroed stories, and then the end. */
void stories_add(struct stories *stories, const struct record *rec);
void stories_end(struct stories *stories);

/* Exit 2 if no issue was read, and input was lost or the folder is a finished one. A slip in a
 * file's name, also further up a pipeline, must not put an empty folder in the place of a good one.
 */
void stories_spare(const struct stories *stories, const struct folder *folder);

/* The next story in mxgroup's order, or NULL after the last, and then the first again.
 * It and all that it points to last until the next call. */
const struct story *stories_next(struct stories *stories);

/* The same order for the keys alone, which costs next to nothing. Start *cursor at 0. The key
 * lasts until stories_free. `tracker` is that of the first record read that is no person's mail. */
bool stories_next_key(const struct stories *stories, size_t *cursor, struct slice *key,
		      const struct tracker **tracker);

/* Whether one of the stories has this key. */
bool stories_have(const struct stories *stories, struct slice key);

void stories_free(struct stories *stories);

/* Between stories.c and story.c: tells the story of a key from its events, in any order, and those
 * of other keys that say that it has moved. `history` is zeroed, and is the caller's to free. */
void story_tell(struct story *story, struct slice key, struct event *const *events, size_t count,
		struct history *history, struct arena *arena);

#endif
