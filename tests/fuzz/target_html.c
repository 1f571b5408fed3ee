/* HTML reduced to text. The input is its source, which is first repaired as a record's is. */
#include "base/utf8.h"
#include "fuzz.h"
#include "html/html.h"
#include "html/token.h"

void fuzz(struct slice input, struct arena *arena)
{
	static const char *const without[] = { "footer", "<blockquote", NULL };
	struct buf repaired = { .arena = arena };
	struct slice html, inside;

	utf8_add_repaired(&repaired, input);
	html = fuzz_copy(arena, buf_slice(&repaired));
	check_text(html_text(arena, html, NULL), "\t\n\r");
	check_text(html_text(arena, html, without), "\t\n\r");
	check_text(html_message(arena, html, false, without), "\t\n\r");
	promise(html_charset(html).n <= html.n, "a charset is a part of the source", html);
	for (struct slice rest = html; rest.n;)
		check_text(html_take_link(arena, &rest), "");
	check_text(html_element(html, "<td"), "\t\n\r");
	for (size_t left = html.n; html_take_element(&html, "class", &inside); left = html.n) {
		promise(html.n + inside.n < left, "an element is taken off the source", inside);
		check_text(inside, "\t\n\r");
	}
}
