/* event/events.h: records in, events out; and records that keep only some of their events. */
#ifndef MX_EVENT_EVENTS_H
#define MX_EVENT_EVENTS_H
#include "event/event.h"
#include "record/operands.h"

struct events {
	struct records records;
	struct record rec;
	struct arena arena;
	struct event *latest;
};

/* Reads the operands that are left, or standard input. */
void events_open(struct events *events, struct cli *cli);

/* The next event, or NULL at the end, when all is freed. It lasts until the first event of the
 * next record is asked for. The last one of a record has no `next`. */
struct event *events_next(struct events *events);

/* The first of a record's events, less those that its flag `only` leaves out. There always is
 * one. */
struct event *events_of(const struct record *rec, struct arena *arena);

/* The record's line for those of its events whose `passes` is as asked: unchanged if all are,
 * empty if none is, and else with the flag `only`. */
struct slice events_passed(const struct notice *n, bool passes);

#endif
