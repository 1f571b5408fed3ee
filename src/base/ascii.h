/* base/ascii.h: classes of bytes, the same in every locale. */
#ifndef MX_BASE_ASCII_H
#define MX_BASE_ASCII_H
#include <stdbool.h>

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool is_space(char c)
{
	return (unsigned char)c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r');
}

static inline bool is_digit(char c)
{
	return (unsigned char)(c - '0') <= 9;
}

static inline bool is_upper(char c)
{
	return (unsigned char)(c - 'A') <= 'Z' - 'A';
}

static inline bool is_lower(char c)
{
	return (unsigned char)(c - 'a') <= 'z' - 'a';
}

static inline bool is_alpha(char c)
{
	return is_upper(c) || is_lower(c);
}

static inline bool is_alnum(char c)
{
	return is_alpha(c) || is_digit(c);
}

static inline bool is_ascii(char c)
{
	return (unsigned char)c < 0x80;
}

static inline bool is_printable(char c)
{
	return (unsigned char)(c - ' ') <= '~' - ' ';
}

static inline char to_lower(char c)
{
	return (char)(is_upper(c) ? c + ('a' - 'A') : c);
}

/* The value of a hexadecimal digit, or -1. */
static inline int hex_value(char c)
{
	if (is_digit(c))
		return c - '0';
	c = to_lower(c);
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

#endif
