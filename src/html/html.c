#include "html/html.h"
#include "base/buf.h"
#include "base/text.h"
#include "html/entity.h"

struct tag {
	struct slice source, name;
	bool closing;
};

/* The length of the tag that starts the text, with its '>'; all the text if it never ends. */
static size_t tag_length(struct slice html)
{
	for (size_t i = 1; i < html.n; i++) {
		struct slice value;
		char quote;

		if (html.p[i] == '>')
			return i + 1;
		if (html.p[i] != '=')
			continue;
		value = slice_ltrim(slice_from(html, i + 1));
		quote = slice_at(value, 0);
		value = slice_from(value, 1);
		if ((quote == '"' || quote == '\'') && slice_find_byte(value, quote) < value.n)
			i = slice_before(html, value).n + slice_find_byte(value, quote);
	}
	return html.n;
}

static bool opens_tag(struct slice html)
{
	char c = slice_at(html, 1);

	return is_alpha(c) || c == '!' || c == '?' || (c == '/' && is_alpha(slice_at(html, 2)));
}

/* Takes the text before the next tag. */
static struct slice take_text(struct slice *html)
{
	struct slice rest = *html, text;

	while ((rest = slice_from(rest, slice_find_byte(rest, '<'))).n && !opens_tag(rest))
		rest = slice_from(rest, 1);
	text = slice_head(*html, html->n - rest.n);
	*html = rest;
	return text;
}

/* Takes the tag or comment that starts the text. What a script or style holds goes with it. */
static struct tag take_tag(struct slice *html)
{
	static const struct slice ends[] = { SLICE("</script"), SLICE("</style"),
					     SLICE("</title") };
	struct tag tag = { .closing = slice_at(*html, 1) == '/' };

	if (slice_eat(html, S("<!--"))) {
		*html = slice_from(*html, slice_find(*html, S("-->")) + 3);
		return tag;
	}
	tag.source = slice_head(*html, tag_length(*html));
	tag.name = slice_from(tag.source, tag.closing ? 2 : 1);
	tag.name.n = slice_run(tag.name, is_alnum);
	*html = slice_from(*html, tag.source.n);
	for (size_t i = 0; i < COUNT(ends); i++)
		if (!tag.closing && slice_ieq(tag.name, slice_from(ends[i], 2)) &&
		    !slice_ends(tag.source, S("/>")))
			*html = slice_from(*html, slice_ifind(*html, ends[i]));
	return tag;
}

/* Takes all up to the tag that closes an element, and gives what was before that tag. */
static struct slice take_inside(struct slice *html, struct slice name)
{
	struct slice start = *html;

	for (size_t depth = 1; take_text(html), html->n;) {
		struct tag tag = take_tag(html);

		if (!slice_ieq(tag.name, name))
			continue;
		if (!tag.closing)
			depth++;
		else if (--depth == 0)
			return slice_before(start, tag.source);
	}
	return start;
}

static bool has_marker(struct tag tag, const char *marker)
{
	return !tag.closing && tag.name.n &&
	       slice_ifind(tag.source, slice_of(marker)) < tag.source.n;
}

bool html_take_element(struct slice *html, const char *marker, struct slice *inside)
{
	while (take_text(html), html->n) {
		struct tag tag = take_tag(html);

		if (has_marker(tag, marker)) {
			*inside = take_inside(html, tag.name);
			return true;
		}
	}
	return false;
}

struct slice html_element(struct slice html, const char *marker)
{
	struct slice inside = S("");

	html_take_element(&html, marker, &inside);
	return inside;
}

struct slice html_take_link(struct arena *arena, struct slice *html)
{
	*html = slice_from(*html, slice_ifind(*html, S("href=\"")) + S("href=\"").n);
	return text_fold(arena, html_text(arena, slice_take(html, '"'), NULL));
}

struct page {
	struct buf out;
	size_t breaks; /* line ends that are due before the next text */
	size_t preformatted;
	bool space;
};

static void add_text(struct page *page, struct slice text)
{
	while (text.n) {
		if (is_space(text.p[0]) && !page->preformatted) {
			page->space = true;
			text = slice_ltrim(text);
			continue;
		}
		if (page->out.n && page->breaks)
			buf_add_repeated(&page->out, S("\n"), page->breaks);
		else if (page->out.n && page->space)
			buf_add_byte(&page->out, ' ');
		page->breaks = 0;
		page->space = false;
		if (!entity_take(&text, &page->out)) {
			buf_add_byte(&page->out, text.p[0]);
			text = slice_from(text, 1);
		}
	}
}

static void lay_out(struct page *page, struct tag tag)
{
	static const struct slice paragraphs[] = {
		SLICE("p"),  SLICE("blockquote"), SLICE("pre"), SLICE("h1"), SLICE("h2"),
		SLICE("h3"), SLICE("h4"),         SLICE("h5"),  SLICE("h6"),
	};
	static const struct slice lines[] = {
		SLICE("div"), SLICE("tr"),    SLICE("li"),     SLICE("ul"),
		SLICE("ol"),  SLICE("table"), SLICE("hr"),     SLICE("dl"),
		SLICE("dt"),  SLICE("dd"),    SLICE("center"),
	};

	if (slice_ieq(tag.name, S("br")))
		page->breaks++;
	else if (page->breaks < 2 && slice_among(tag.name, paragraphs, COUNT(paragraphs)))
		page->breaks = 2;
	else if (page->breaks < 1 && slice_among(tag.name, lines, COUNT(lines)))
		page->breaks = 1;
	page->space |= slice_ieq(tag.name, S("td")) || slice_ieq(tag.name, S("th"));
	if (slice_ieq(tag.name, S("pre")) && !tag.closing)
		page->preformatted++;
	else if (slice_ieq(tag.name, S("pre")) && page->preformatted)
		page->preformatted--;
}

struct slice html_text(struct arena *arena, struct slice html, const char *const *without)
{
	struct page page = { .out = { .arena = arena } };

	buf_reserve(&page.out, html.n / 4);
	while (add_text(&page, take_text(&html)), html.n) {
		struct tag tag = take_tag(&html);

		for (const char *const *marker = without; marker && *marker; marker++) {
			if (has_marker(tag, *marker)) {
				take_inside(&html, tag.name);
				break;
			}
		}
		lay_out(&page, tag);
	}
	return buf_slice(&page.out);
}
