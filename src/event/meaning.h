/* event/meaning.h: an event as it is shown and counted, in the same way for every tracker.
 * Aliases are applied here, and a value that was cut short ends in an ellipsis. */
#ifndef MX_EVENT_MEANING_H
#define MX_EVENT_MEANING_H
#include "event/tracker.h"

struct slice action_name(enum action action);
struct slice state_name(enum state state);

/* "alpha, beta or gamma": the names of all trackers, for help. */
const char *tracker_names(void);

/* The part of a key that all issues of one project share. */
struct slice tracker_project(const struct tracker *tracker, struct slice key);

struct slice event_key(const struct event *ev);
struct slice event_actor(const struct event *ev);

/* The actor's display name: the alias file's if that has one, else as far as it is told. */
struct slice event_actor_name(const struct event *ev);

struct slice event_title(struct event *ev);
struct slice event_text(struct event *ev);

/* The issue's description as this event sets or quotes it. */
struct slice event_description(struct event *ev);

/* Whether the change is one of the description. */
bool change_is_description(const struct change *change);

/* The link to the issue itself; empty if the cut falls within it. */
struct slice event_issue_link(const struct event *ev);

/* The number by which the tracker counts the event, if any, and in *series what it counts among:
 * empty for the issue's comments. */
struct slice event_number(const struct event *ev, struct slice *series);

/* That number, if it is a comment's. */
struct slice event_comment_number(const struct event *ev);

/* The state that this event gave the issue, and the one that it only quotes, if any. */
enum state event_state(struct event *ev);
enum state event_quoted_state(struct event *ev);

/* A comment, a review, or text that came with a change. */
bool event_is_comment(struct event *ev);

/* Whether the record stops early, or a relay has cut the text. */
bool event_cut(struct event *ev);

/* The old or the new value of a change. */
struct slice event_shown(const struct event *ev, const struct change *change, struct value value);

/* "resolved; Resolution: Fixed; Status: Done (was: To Do)": one line, never empty. A longer value
 * than this many characters is shortened. */
enum { LONGEST_VALUE_IN_LINE = 200 };
struct slice event_change_line(struct event *ev);

/* A field as this notification states it: its new value, else the quoted one. */
struct slice event_stated(struct event *ev, struct slice name);

/* refs.c: the other issues that it names, as keys, each once. */
const struct texts *event_refs(struct event *ev);

/* Asks each tracker for a link or a key at offset i, where a word starts. */
bool refs_read_at(struct slice text, size_t i, struct link *link);

#endif
