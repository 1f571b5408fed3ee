/* base/output.h: standard output, written in large blocks.
 * A failed write ends the program: quietly by SIGPIPE if the reader is gone, else with exit 2. */
#ifndef MX_BASE_OUTPUT_H
#define MX_BASE_OUTPUT_H
#include "base/buf.h"

/* What is not written yet. Add whole rows to it, and call output_commit after each. */
struct buf *output_buf(void);

/* Writes the buffer if it holds a block. */
void output_commit(void);

/* Adds and commits a line, with its line end. */
void output_line(struct slice line);

void output_flush(void);

/* From now on nothing is written unless the gate says so; until it does, the buffer grows. */
void output_gate(bool (*may_write)(void *context), void *context);

/* Ends the program as if the reader had gone. */
_Noreturn void output_abandon(void);

/* Flushes and closes. Only the first call does anything. */
void output_close(void);

#endif
