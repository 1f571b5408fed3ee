#include "base/width.h"
#include "base/fd.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "base/width_table.h"
#include <stdlib.h>
#include <unistd.h>

static int compare_range(const void *code, const void *range)
{
	uint32_t c = *(const uint32_t *)code;
	const struct code_range *r = range;

	return (c > r->last) - (c < r->first);
}

/* Takes a character as it will be shown. */
static uint32_t take_shown(struct slice *text)
{
	uint32_t code = utf8_take(text);

	if (code < ' ' || code == 0x2028 || code == 0x2029)
		return ' ';
	if ((code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069))
		return UTF8_REPLACEMENT;
	return code;
}

static size_t columns_of(uint32_t code)
{
	if (code < zero_width[0].first)
		return 1;
	if (bsearch(&code, zero_width, COUNT(zero_width), sizeof(zero_width[0]), compare_range))
		return 0;
	return bsearch(&code, double_width, COUNT(double_width), sizeof(double_width[0]),
		       compare_range)
		       ? 2
		       : 1;
}

size_t width_of(struct slice text)
{
	size_t width = 0;

	while (text.n) {
		size_t ascii = scan_ascii(text.p, text.n);

		text = slice_from(text, ascii);
		width += ascii + (text.n ? columns_of(take_shown(&text)) : 0);
	}
	return width;
}

struct slice width_head(struct slice text, size_t columns)
{
	for (struct slice rest = text; rest.n;) {
		size_t before = text.n - rest.n, width = columns_of(take_shown(&rest));

		if (width > columns)
			return slice_head(text, before);
		columns -= width;
	}
	return text;
}

size_t width_add(struct buf *out, struct slice text, size_t columns)
{
	bool fits = width_head(text, columns).n == text.n;
	struct slice shown = fits ? text : slice_rtrim(width_head(text, columns ? columns - 1 : 0));

	for (struct slice rest = shown; rest.n;)
		utf8_add(out, take_shown(&rest));
	if (!fits)
		buf_add(out, S(ELLIPSIS));
	return width_of(shown) + !fits;
}

size_t width_of_output(void)
{
	const char *setting = getenv("COLUMNS");
	struct slice digits = slice_of(setting ? setting : "");
	uint64_t columns = 0;

	if (slice_take_number(&digits, &columns) && !digits.n && columns && columns < 10000)
		return (size_t)columns;
	return fd_terminal_width(STDOUT_FILENO);
}
