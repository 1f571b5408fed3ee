/* event/meaning.h: what follows from an event's parts, in the same way for every tracker. */
#ifndef MX_EVENT_MEANING_H
#define MX_EVENT_MEANING_H
#include "event/event.h"

enum state { STATE_NONE, STATE_OPEN, STATE_CLOSED, STATE_MERGED };

struct slice action_name(enum action action);
struct slice source_name(enum source source);
struct slice state_name(enum state state);

/* The state that a Status stands for. */
enum state state_of_status(struct slice status);

/* The state that this event gave the issue, if any. */
enum state event_state(struct event *ev);

/* A comment, a review, or text that came with a change. */
bool event_is_comment(struct event *ev);

/* "resolved; Resolution: Fixed; Status: Done (was: To Do)": one line, never empty. */
struct slice event_change_line(struct event *ev);

/* A field as this notification states it: its new value, else the quoted one. */
struct slice event_stated(struct event *ev, struct slice label);

#endif
