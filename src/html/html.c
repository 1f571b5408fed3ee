#include "html/html.h"
#include "base/scan.h"
#include "base/text.h"
#include "base/utf8.h"
#include "html/entity.h"
#include "html/token.h"

/* Deeper quotes get no more marks, so that the text grows no faster than its source. */
enum { MOST_QUOTE_MARKS = 16 };

bool html_take_element(struct slice *html, const char *marker, struct slice *inside)
{
	while (html_take_text(html), html->n) {
		struct html_tag tag = html_take_tag(html);

		if (html_tag_has(tag, marker)) {
			*inside = html_take_inside(html, tag.name);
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
	size_t preformatted, quotes;
	bool space;
	bool message; /* as html_message reads it */
};

static bool at_line_start(const struct page *page)
{
	return !page->out.n || slice_last(buf_slice(&page->out)) == '\n';
}

/* Adds what is due before more text. */
static void start_text(struct page *page)
{
	if (page->out.n && page->breaks)
		buf_add_repeated(&page->out, S("\n"), page->breaks);
	else if (page->out.n && page->space && !(page->message && at_line_start(page)))
		buf_add_byte(&page->out, ' ');
	page->breaks = 0;
	page->space = false;
	if (page->quotes && at_line_start(page))
		buf_add_repeated(&page->out, S("> "),
				 page->quotes < MOST_QUOTE_MARKS ? page->quotes : MOST_QUOTE_MARKS);
}

/* A no-break space is the writer's own in a message, but for "&nbsp;", which archives indent with.
 */
static void add_characters(struct page *page, struct slice text)
{
	struct buf *out = &page->out;

	while (text.n) {
		size_t plain = page->message ? scan_copy_until(buf_reserve(out, text.n), text.p,
							       text.n, '&')
					     : 0;

		out->n += plain;
		text = slice_from(text, plain);
		if (page->message &&
		    (slice_eat(&text, S("&#160;")) || slice_ieat(&text, S("&#xa0;")))) {
			buf_add(out, S(UTF8_NBSP));
		} else if (text.n && ((text.p[0] != '&' && is_ascii(text.p[0])) ||
				      !entity_take(&text, out))) {
			buf_add_byte(out, text.p[0]);
			text = slice_from(text, 1);
		}
	}
}

static bool is_in_word(char c)
{
	return !is_space(c);
}

/* How much of the text is copied as it stands. */
static size_t kept_run(const struct page *page, struct slice text)
{
	if (page->preformatted)
		return page->quotes ? slice_find_byte(text, '\n') + 1 : text.n;
	if (!page->message)
		return slice_run(text, is_in_word);
	return page->breaks && slice_blank(slice_first_line(text)) ? 0
								   : slice_find_byte(text, '\n');
}

static void add_text(struct page *page, struct slice text)
{
	while (text.n) {
		size_t run = kept_run(page, text);

		if (run) {
			start_text(page);
			add_characters(page, slice_head(text, run));
			text = slice_from(text, run);
		} else {
			page->space = true;
			text = page->message ? slice_from(text, slice_find_byte(text, '\n') + 1)
					     : slice_ltrim(text);
		}
	}
}

static void nest(size_t *depth, struct html_tag tag)
{
	if (!tag.closing)
		++*depth;
	else if (*depth)
		--*depth;
}

/* How many line ends an element has around it. */
static size_t breaks_around(struct slice name)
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

	if (slice_among(name, paragraphs, COUNT(paragraphs)))
		return 2;
	return slice_among(name, lines, COUNT(lines));
}

static void lay_out(struct page *page, struct html_tag tag)
{
	bool pre = slice_ieq(tag.name, S("pre"));
	bool quote = page->message && slice_ieq(tag.name, S("blockquote"));
	size_t breaks;

	if (slice_ieq(tag.name, S("a")))
		return;
	breaks = page->message && (pre || quote) ? !at_line_start(page) : breaks_around(tag.name);
	if (slice_ieq(tag.name, S("br")))
		page->breaks++;
	else if (page->breaks < breaks)
		page->breaks = breaks;
	page->space |= slice_ieq(tag.name, S("td")) || slice_ieq(tag.name, S("th"));
	if (pre || quote)
		nest(pre ? &page->preformatted : &page->quotes, tag);
}

/* Cloudflare puts a script in the place of all that looks like an address, and browsers show what
 * that gives: the bytes of an attribute, each XORed with the first. */
static bool add_scripted_address(struct page *page, struct html_tag tag)
{
	static const struct slice name = SLICE("data-cfemail");
	struct slice code = slice_has(tag.source, name) ? html_attribute(tag, name) : S("");
	int key = slice_hex_byte(code), byte;

	if (key < 0)
		return false;
	start_text(page);
	while ((byte = slice_hex_byte(code = slice_from(code, 2))) >= 0)
		utf8_add(&page->out, (byte ^ key) < ' ' || (byte ^ key) > '~'
					     ? UTF8_REPLACEMENT
					     : (uint32_t)(byte ^ key));
	return true;
}

static bool has_any(struct html_tag tag, const char *const *markers)
{
	for (; markers && *markers; markers++)
		if (html_tag_has(tag, *markers))
			return true;
	return false;
}

static struct slice reduce(struct page *page, struct slice html, const char *const *without)
{
	while (add_text(page, html_take_text(&html)), html.n) {
		struct html_tag tag = html_take_tag(&html);

		if (has_any(tag, without) || add_scripted_address(page, tag))
			html_take_inside(&html, tag.name);
		lay_out(page, tag);
		/* Archives start a line behind a pre tag only where that has attributes. */
		if (page->message && slice_istarts(tag.source, S("<pre ")))
			slice_eat(&html, S("\n"));
	}
	return buf_slice(&page->out);
}

struct slice html_text(struct arena *arena, struct slice html, const char *const *without)
{
	struct page page = { .out = { .arena = arena } };

	buf_reserve(&page.out, html.n / 4);
	return reduce(&page, html, without);
}

struct slice html_message(struct arena *arena, struct slice html, bool in_pre,
			  const char *const *without)
{
	struct page page = { .out = { .arena = arena }, .preformatted = in_pre, .message = true };

	buf_reserve(&page.out, html.n);
	return reduce(&page, html, without);
}
