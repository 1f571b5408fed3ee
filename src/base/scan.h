/* base/scan.h: the loops that touch every byte, a block at a time where the processor can.
 * None reads past p + n. Each search gives an offset, or n if it finds nothing. */
#ifndef MX_BASE_SCAN_H
#define MX_BASE_SCAN_H
#include "base/ascii.h"
#include <stddef.h>

/* The first byte that is not printable ASCII. */
size_t scan_printable(const char *p, size_t n);

enum { SCAN_UNPRINTABLE = 1, SCAN_BACKSLASH = 2 };

/* Notes the offsets of the first `most` tabs, and gives their number. *others says which of those
 * two kinds occur among the other bytes of the text. */
size_t scan_tabs(const char *p, size_t n, size_t *offsets, size_t most, unsigned *others);

/* The first byte that is not a digit. */
size_t scan_digits(const char *p, size_t n);

/* The first byte that is not ASCII. */
size_t scan_ascii(const char *p, size_t n);

/* The first offset i with p[i] == a and p[i + gap] == b. */
size_t scan_pair(const char *p, size_t n, char a, char b, size_t gap);

/* The first space, tab or line end. */
size_t scan_space(const char *p, size_t n);

/* The first byte that is not a letter, a digit, "-", "." or "_". */
size_t scan_name(const char *p, size_t n);

/* The first LF that no space or tab follows. */
size_t scan_unfolded_end(const char *p, size_t n);

/* The first LF that is followed by a byte for which the table is true. */
size_t scan_line_of(const char *p, size_t n, const bool firsts[256]);

/* How often c occurs. */
size_t scan_count(const char *p, size_t n, char c);

/* Copies up to the first byte that is a backslash or not printable ASCII, and gives its offset.
 * `to` must have room for n bytes, which may all be overwritten, and must not overlap p. */
size_t scan_copy_plain(char *to, const char *p, size_t n);

/* The same, up to the first c. */
size_t scan_copy_until(char *to, const char *p, size_t n, char c);

/* As scan_copy_plain, but an LF, a tab and a backslash do not stop it, and are copied as escapes.
 * `to` must have room for 2 * n bytes. *written is set to the length of the copy. */
size_t scan_copy_escaped(char *to, const char *p, size_t n, size_t *written);

#endif
