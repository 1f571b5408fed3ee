/* print.h: helpers for writing text. */
#ifndef MX_BENCH_PRINT_H
#define MX_BENCH_PRINT_H
#include "base/buf.h"
#include "base/msg.h"

/* Jan, Feb and so on. */
extern const char *const month_names[12];

/* Adds to the buf. No argument may point into it. */
void print(struct buf *out, const char *format, ...) MSG_FORMAT(2);

/* A new string in the arena. */
const char *print_new(struct arena *arena, const char *format, ...) MSG_FORMAT(2);

/* Adds each line of the text with a prefix and a line end. */
void print_lines(struct buf *out, const char *prefix, const char *text);

#endif
