/* What all pages have, and the way by which text gets into one. */
#include "base/utf8.h"
#include "report/site_mask.h"
#include "report/site_parts.h"

/* On a disk, not every browser counts a neighbouring file as 'self'. A page from a server cannot
 * load a file: in any case. */
#define OWN "'self' file:"
#define POLICY \
	"default-src 'none'; style-src " OWN "; img-src " OWN \
	"; base-uri 'none'; form-action 'none'"

struct slice page_mask(struct site *site, struct slice text)
{
	return site->show_addresses ? text : mask_addresses(&site->scratch, text);
}

static bool is_plain(char c)
{
	return c != '<' && c != '>' && c != '&' && c != '"';
}

void page_escape(struct site *site, struct slice text)
{
	for (;;) {
		size_t n = slice_run(text, is_plain);

		buf_add(&site->out, slice_head(text, n));
		if (n == text.n)
			return;
		buf_add(&site->out, text.p[n] == '<'   ? S("&lt;")
				    : text.p[n] == '>' ? S("&gt;")
				    : text.p[n] == '&' ? S("&amp;")
						       : S("&quot;"));
		text = slice_from(text, n + 1);
	}
}

void page_fill(struct site *site, struct slice markup, const struct slice *texts, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		buf_add(&site->out, slice_take(&markup, '$'));
		page_escape(site, page_mask(site, texts[i]));
	}
	assert(slice_find_byte(markup, '$') == markup.n);
	buf_add(&site->out, markup);
}

static struct buf grouped(struct site *site, uint64_t number)
{
	struct buf text = { .arena = &site->scratch };
	uint64_t unit = 1;

	while (number / unit >= 1000)
		unit *= 1000;
	buf_add_number(&text, number / unit, 1);
	while ((unit /= 1000) > 0) {
		buf_add_byte(&text, ',');
		buf_add_number(&text, number / unit % 1000, 3);
	}
	return text;
}

struct slice page_number(struct site *site, uint64_t number)
{
	struct buf text = grouped(site, number);

	return buf_slice(&text);
}

struct slice page_count(struct site *site, uint64_t number, const char *noun)
{
	struct buf text = grouped(site, number);

	buf_add_item(&text, S(" "), slice_of(noun));
	if (number != 1)
		buf_add_byte(&text, 's');
	return buf_slice(&text);
}

struct slice page_key(const struct site *site, struct slice key)
{
	struct slice rest = key;

	if (slice_eat(&rest, site->project) &&
	    (slice_at(rest, 0) == '#' || slice_at(rest, 0) == '!'))
		return rest;
	return key;
}

struct slice page_person(const struct site *site, struct slice actor)
{
	uint32_t number = intern_find(&site->addresses, actor);

	return number && site->names[number].n ? site->names[number] : actor;
}

void page_date(struct site *site, struct date date, enum precision most)
{
	struct buf text = { .arena = &site->scratch };
	struct slice time, day;

	if (!date.precision)
		return;
	date_add(&text, date);
	time = buf_slice(&text);
	day = slice_take(&time, 'T');
	if (most == DATE_DAY || !time.n)
		PAGE_WITH(site, "<time>$</time>", day);
	else
		PAGE_WITH(site, "<time datetime=\"$\">$ $</time>", buf_slice(&text), day,
			  slice_head(time, sizeof("hh:mm") - 1));
}

bool page_may_link(struct site *site, struct slice url)
{
	struct slice rest = url;

	return (slice_ieat(&rest, S("http://")) || slice_ieat(&rest, S("https://"))) && rest.n &&
	       !slice_has(page_mask(site, url), S(ELLIPSIS));
}

static void add_neighbour(struct site *site, const struct entry *entry, struct slice rel,
			  struct slice word)
{
	PAGE_WITH(site, "<a rel=\"$\" href=\"$\" title=\"$\">$</a>", rel, entry->file,
		  page_key(site, entry->key), word);
}

void page_begin(struct site *site, const struct entry *entry)
{
	struct slice up = entry ? S("../") : S("");

	site->out.n = 0;
	PAGE_WITH(site,
		  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		  "<meta http-equiv=\"Content-Security-Policy\" content=\"" POLICY "$\">\n"
		  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		  "<meta name=\"referrer\" content=\"no-referrer\">\n"
		  "<meta http-equiv=\"x-dns-prefetch-control\" content=\"off\">\n<title>",
		  entry ? S("") : S("; script-src " OWN));
	if (entry)
		PAGE_WITH(site, "$: $ &middot; ", page_key(site, entry->key), entry->title);
	PAGE_WITH(site,
		  "$</title>\n<link rel=\"icon\" href=\"$site.svg\">\n"
		  "<link rel=\"stylesheet\" href=\"$site.css\">\n",
		  site->title, up, up);
	if (!entry) {
		PAGE(site, "<script src=\"site.js\"></script>\n</head>\n<body>\n<main>\n");
		return;
	}
	PAGE_WITH(site,
		  "</head>\n<body>\n<header><a href=\"../" SITE_INDEX "\">"
		  "<img src=\"../site.svg\" alt=\"\" width=\"20\" height=\"20\">$</a><nav>",
		  site->title);
	if (entry > site->entries)
		add_neighbour(site, entry - 1, S("prev"), S("Previous"));
	if (entry + 1 < site->entries + site->keys.count)
		add_neighbour(site, entry + 1, S("next"), S("Next"));
	PAGE(site, "</nav></header>\n<main>\n");
}

void page_end(struct site *site)
{
	PAGE_WITH(site,
		  "</main>\n<footer>Rebuilt from the tracker's mail by mxtools. "
		  "Times are in UTC, where the mail tells the zone.$</footer>\n</body>\n</html>\n",
		  site->show_addresses ? S("") : S(" E-mail addresses are masked."));
}
