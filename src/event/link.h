/* event/link.h: links to issues, and keys. */
#ifndef MX_EVENT_LINK_H
#define MX_EVENT_LINK_H
#include "base/arena.h"

/* A key is the project, a mark and the number. */
struct link {
	struct slice project, number; /* "acme/kelp" or "bugs.example.org", and "12" */
	char mark;                    /* "#" unless this is set */
	struct slice rest;            /* what follows the number */
};

/* Reads "http://" or "https://", a host, any steps of a path, `page` and a number, at the start of
 * the text. The project is the host and those steps. `page` starts with a slash, as in "/bug/". */
bool link_read(struct slice text, struct slice page, struct link *link);

/* Its parts, for links of other shapes. Each takes what it reads off the text, and gives nothing
 * if that is not there: the scheme and a host, and "/name" without its slash. */
struct slice link_take_host(struct slice *text);
struct slice link_take_step(struct slice *text);

/* Sets the number and the rest. False if the text starts with no digit. */
bool link_end(struct slice text, struct link *link);

struct slice link_key(struct arena *arena, const struct link *link);

/* PROJECT#NUMBER */
struct slice key_make(struct arena *arena, struct slice project, struct slice number);

/* The part of a key before its mark and number. */
struct slice key_project(struct slice key);

/* "...#note-618" gives 618, and *kind is "note-". Else it is empty. */
struct slice link_anchor_number(struct slice url, struct slice *kind);

#endif
