/* Text on a page of the site. The input is what somebody wrote, repaired as a record's text is. */
#include "base/utf8.h"
#include "fuzz.h"
#include "report/site_mask.h"
#include "report/site_parts.h"

static void check_tag(struct slice tag)
{
	static const struct slice plain[] = { SLICE("div class=\"text\""),
					      SLICE("span class=\"fence\""), SLICE("p"),
					      SLICE("pre"), SLICE("blockquote") };
	struct slice rest = tag, url;

	if (slice_at(tag, 0) == '/' || slice_among(tag, plain, COUNT(plain)))
		return;
	promise(slice_eat(&rest, S("a href=\"")), "a tag is one of the writer's", tag);
	url = slice_take(&rest, '"');
	if (slice_starts(url, S("own.html")))
		promise(slice_eq(rest, S(" title=\"Own\"")), "a link to an issue has its title",
			tag);
	else
		promise((slice_istarts(url, S("http://")) || slice_istarts(url, S("https://"))) &&
				slice_eq(rest, S(" rel=\"nofollow\"")),
			"a link is to the web", tag);
}

/* Without white space, and without the characters that have an entity. */
static void add_letters(struct buf *out, struct slice text, bool escaped)
{
	for (size_t i = 0; i < text.n; i++) {
		if (escaped && text.p[i] == '&')
			i += slice_find_byte(slice_from(text, i), ';');
		else if (!is_space(text.p[i]) && (escaped || !strchr("<>&\"", text.p[i])))
			buf_add_byte(out, text.p[i]);
	}
}

void fuzz(struct slice input, struct arena *arena)
{
	struct entry own = { .file = S("own.html"), .title = S("Own") };
	struct entry entries[] = { own, own };
	struct site site = { .entries = entries, .out = { .arena = arena } };
	const struct story story = { .project = S("example/kelp") };
	struct buf repaired = { .arena = arena }, written = repaired, shown = repaired;
	struct slice text;

	intern_add(&site.keys, S("KELP-1"));
	intern_add(&site.keys, S("example/kelp#11"));
	utf8_add_repaired(&repaired, input);
	text = fuzz_copy(arena, buf_slice(&repaired));
	page_text(&site, &story, text);
	check_text(buf_slice(&site.out), "\t\n\r");
	for (struct slice rest = buf_slice(&site.out); rest.n;) {
		add_letters(&shown, slice_take(&rest, '<'), true);
		if (rest.n)
			check_tag(slice_take(&rest, '>'));
	}
	add_letters(&written, mask_addresses(arena, text), false);
	promise(slice_eq(buf_slice(&shown), buf_slice(&written)), "all of the text is shown", text);
	intern_free(&site.keys);
	arena_free(&site.scratch);
}
