/* fuzz.h: what the fuzz targets share: the way in, and the promises that they check.
 * A broken promise is printed with the text that broke it, and aborts. */
#ifndef MX_FUZZ_H
#define MX_FUZZ_H
#include "base/date.h"
#include "base/input.h"

/* Each target_NAME.c defines this. The arena is emptied after every input. */
void fuzz(struct slice input, struct arena *arena);

/* Names what is being worked on, for the report of a broken promise. The text must last. */
void fuzz_context(struct slice text);

void promise(bool kept, const char *what, struct slice text);

/* A copy with nothing behind it, so that the sanitizer sees a read past its end. */
struct slice fuzz_copy(struct arena *arena, struct slice text);

/* A number below the limit that follows from the text, so that a finding can be repeated. */
size_t fuzz_pick(struct slice text, size_t limit);

/* Valid UTF-8 with no control character but those in `allowed`. */
void check_text(struct slice text, const char *allowed);

/* Whole lines of such text, each with that many columns. */
void check_rows(struct slice rows, size_t columns);

/* Rows that the reader takes as they are, and that the splitter passes on unchanged. */
void check_records(struct slice records);

/* It is the same after writing and reading. */
void check_date(struct date date);

/* The records of a dump, in the arena. It is read `step` bytes at a time. */
struct slice fuzz_split(struct arena *arena, struct slice dump, size_t max_size, size_t step);

#endif
