#include "print.h"
#include <stdarg.h>
#include <stdio.h>

const char *const month_names[12] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
				      "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };

#ifdef __GNUC__
__attribute__((format(printf, 2, 0)))
#endif
static void
print_list(struct buf *out, const char *format, va_list arguments)
{
	for (size_t length = 0;;) {
		char *to = buf_reserve(out, length + 1);
		size_t room = out->room - out->n;
		va_list copy;

		va_copy(copy, arguments);
		length = (size_t)vsnprintf(to, room, format, copy);
		va_end(copy);
		if (length < room) {
			out->n += length;
			return;
		}
	}
}

void print(struct buf *out, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_list(out, format, arguments);
	va_end(arguments);
}

const char *print_new(struct arena *arena, const char *format, ...)
{
	struct buf out = { .arena = arena };
	va_list arguments;

	va_start(arguments, format);
	print_list(&out, format, arguments);
	va_end(arguments);
	return buf_string(&out);
}

void print_lines(struct buf *out, const char *prefix, const char *text)
{
	for (struct slice rest = slice_of(text); rest.n;) {
		buf_add(out, slice_of(prefix));
		buf_add(out, slice_take_line(&rest));
		buf_add_byte(out, '\n');
	}
}
