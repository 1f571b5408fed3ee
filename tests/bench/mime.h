/* mime.h: text in the encodings of mail. Each function adds to `out`. */
#ifndef MX_BENCH_MIME_H
#define MX_BENCH_MIME_H
#include "base/buf.h"

bool mime_is_ascii(struct slice text);

/* False, with some of the text added, if a character has no place in ISO-8859-1. */
bool mime_latin1(struct buf *out, struct slice text);

/* In lines of at most 76 characters. */
void mime_quoted_printable(struct buf *out, struct slice text);
void mime_base64(struct buf *out, struct slice text);

/* A header's text as encoded words, in base64 or else the Q encoding, each on a line. */
void mime_words(struct buf *out, struct slice text, bool base64);

#endif
