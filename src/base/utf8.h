/* base/utf8.h: characters in UTF-8, and the repair of bytes that are not. */
#ifndef MX_BASE_UTF8_H
#define MX_BASE_UTF8_H
#include "base/buf.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF16_LE_BOM "\xff\xfe"
#define UTF16_BE_BOM "\xfe\xff"
#define UTF8_NBSP "\xc2\xa0"
#define UTF8_REPLACEMENT 0xfffdu
/* The mark at the end of a value that was cut short. */
#define ELLIPSIS "\xe2\x80\xa6"

static inline bool utf8_is_continuation(char c)
{
	return ((unsigned char)c & 0xc0) == 0x80;
}

/* C0, DEL and C1, but for tab and the line ends. */
static inline bool utf8_is_control(uint32_t code)
{
	return code < ' ' ? !is_space((char)code) : code >= 0x7f && code < 0xa0;
}

/* The length of the valid character that starts the text, and its code; 0 if there is none. */
size_t utf8_decode(struct slice text, uint32_t *code);

/* Takes a character off *text, which must not be empty. A byte that starts no valid character
 * is read as Windows-1252, and a control character comes back as U+FFFD. */
uint32_t utf8_take(struct slice *text);

/* The character that a byte means in Windows-1252; U+FFFD for the five unused bytes. */
uint32_t utf8_from_1252(unsigned char byte);

/* Adds a character; U+FFFD for a surrogate or a code out of range. */
void utf8_add(struct buf *out, uint32_t code);

/* Adds the text as utf8_take reads it. */
void utf8_add_repaired(struct buf *out, struct slice text);

/* Whether utf8_add_repaired would leave the text as it is. */
bool utf8_is_clean(struct slice text);

/* The number of characters, and the first `count` of them. */
size_t utf8_length(struct slice text);
struct slice utf8_head(struct slice text, size_t count);

/* The text without a last character whose end is missing. */
struct slice utf8_whole(struct slice text);

#endif
