#include "html/token.h"

/* The length of the tag that starts the text, with its '>'; all the text if it never ends. */
static size_t tag_length(struct slice html)
{
	for (size_t i = 1; i < html.n; i++) {
		struct slice value;
		size_t end;
		char quote;

		if (html.p[i] == '>')
			return i + 1;
		if (html.p[i] != '=')
			continue;
		value = slice_ltrim(slice_from(html, i + 1));
		quote = slice_at(value, 0);
		value = slice_from(value, 1);
		if ((quote == '"' || quote == '\'') &&
		    (end = slice_find_byte(value, quote)) < value.n)
			i = slice_before(html, value).n + end;
	}
	return html.n;
}

static bool opens_tag(struct slice html)
{
	char c = slice_at(html, 1);

	return is_alpha(c) || c == '!' || c == '?' || (c == '/' && is_alpha(slice_at(html, 2)));
}

struct slice html_take_text(struct slice *html)
{
	struct slice rest = *html, text;

	while ((rest = slice_from(rest, slice_find_byte(rest, '<'))).n && !opens_tag(rest))
		rest = slice_from(rest, 1);
	text = slice_head(*html, html->n - rest.n);
	*html = rest;
	return text;
}

static size_t find_end(struct slice html, struct slice end)
{
	size_t at = 0;

	while ((at += slice_find_byte(slice_from(html, at), '<')) < html.n &&
	       !slice_istarts(slice_from(html, at), end))
		at++;
	return at;
}

struct html_tag html_take_tag(struct slice *html)
{
	static const struct slice ends[] = { SLICE("</script"), SLICE("</style"),
					     SLICE("</title") };
	struct html_tag tag = { .closing = slice_at(*html, 1) == '/' };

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
			*html = slice_from(*html, find_end(*html, ends[i]));
	return tag;
}

struct slice html_take_inside(struct slice *html, struct slice name)
{
	struct slice start = *html;

	for (size_t depth = 1; html_take_text(html), html->n;) {
		struct html_tag tag = html_take_tag(html);

		if (!slice_ieq(tag.name, name))
			continue;
		if (!tag.closing)
			depth++;
		else if (--depth == 0)
			return slice_before(start, tag.source);
	}
	return start;
}

bool html_tag_has(struct html_tag tag, const char *marker)
{
	return !tag.closing && tag.name.n &&
	       slice_ifind(tag.source, slice_of(marker)) < tag.source.n;
}

static bool is_in_name(char c)
{
	return !is_space(c) && c != '=' && c != '>';
}

static bool is_in_bare_value(char c)
{
	return !is_space(c) && c != '>';
}

static struct slice take_value(struct slice *rest)
{
	char quote = slice_at(*rest, 0);
	struct slice value;

	if (quote == '"' || quote == '\'') {
		*rest = slice_from(*rest, 1);
		return slice_take(rest, quote);
	}
	value = slice_head(*rest, slice_run(*rest, is_in_bare_value));
	*rest = slice_from(*rest, value.n);
	return value;
}

struct slice html_attribute(struct html_tag tag, struct slice name)
{
	struct slice rest = slice_from(tag.source, slice_run(tag.source, is_in_name));

	while ((rest = slice_ltrim(rest)).n && rest.p[0] != '>') {
		struct slice found = slice_head(rest, slice_run(rest, is_in_name)), value = S("");

		rest = slice_ltrim(slice_from(rest, found.n));
		if (slice_eat(&rest, S("="))) {
			rest = slice_ltrim(rest);
			value = take_value(&rest);
		}
		if (slice_ieq(found, name))
			return value;
	}
	return S("");
}

static struct slice charset_of(struct html_tag tag)
{
	struct slice named, content;

	if (slice_starts(tag.source, S("<?xml")))
		return html_attribute(tag, S("encoding"));
	if (!slice_ieq(tag.name, S("meta")))
		return S("");
	named = html_attribute(tag, S("charset"));
	if (named.n || !slice_ieq(html_attribute(tag, S("http-equiv")), S("content-type")))
		return named;
	content = html_attribute(tag, S("content"));
	return slice_from(content, slice_ifind(content, S("charset=")) + S("charset=").n);
}

struct slice html_charset(struct slice html)
{
	struct slice charset = S("");

	while (html_take_text(&html), html.n && !charset.n) {
		struct html_tag tag = html_take_tag(&html);

		if (slice_ieq(tag.name, S("body")))
			break;
		charset = charset_of(tag);
	}
	return charset;
}
