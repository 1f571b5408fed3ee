/* mail/charset.h: bytes in a named charset in, UTF-8 out. */
#ifndef MX_MAIL_CHARSET_H
#define MX_MAIL_CHARSET_H
#include "mail/decoder.h"

/* The text of the bytes. With no charset, an unknown one, ASCII or UTF-8 it is the bytes
 * themselves, but ISO-2022-JP is known without a charset too.
 * A byte that is not valid in its charset is read as Windows-1252, but a character of two bytes
 * that the charset lacks is one U+FFFD.
 * If the bytes were `cut` short, half a character at their end is left out. */
struct slice charset_decode(struct decoder *decoder, struct slice charset, struct slice bytes,
			    bool cut);

/* Whether bytes below 128 are always ASCII in that charset, as a header needs them to be. */
bool charset_keeps_ascii(struct slice charset);

/* The charset that HTML source declares. One in which its own tags could not be read is none. */
struct slice charset_of_html(struct slice html);

/* Adds the whole characters of UTF-16 bytes, and gives the number of bytes used.
 * A lone surrogate becomes U+FFFD. */
size_t charset_add_utf16(struct buf *out, struct slice bytes, bool big_endian);

#endif
