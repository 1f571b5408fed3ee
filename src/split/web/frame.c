/* Where a page or a JSON value ends in a stream that may go on with anything. */
#include "base/scan.h"
#include "base/utf8.h"
#include "split/web/saved.h"

/* So many bytes tell what a tag is. */
enum { TAG_REACH = 40 };

/* Between these, markup may be a script's or a sender's, and does not end the page. */
static const struct guest {
	struct slice open, close;
} guests[] = {
	{ SLICE("<script"), SLICE("</script") },
	{ SLICE("<h1>"), SLICE("</h1>") },
	{ SLICE("<h2>"), SLICE("</h2>") },
	{ SLICE("<!--X-Head-Body-Sep-End"), SLICE("<!--X-Body-of-Message-End") },
	{ SLICE("<!-- body=\"start\""), SLICE("<!-- body=\"end\"") },
};

/* The state of a search for the end. */
struct framing {
	struct saved *page;
	size_t at; /* in the window: how far it has come, and at last the end */
	const struct guest *guest;
	bool begun;
	size_t depth;
	bool in_string, escaped;
};

/* Goes on through the window, and says whether it has found the end. */
typedef bool end_finder(struct framing *framing, struct slice window, bool last);

static bool starts_document(struct slice text)
{
	return slice_istarts(text, S("<!DOCTYPE html")) || slice_starts(text, S("<!-- MHonArc"));
}

static bool starts_root(struct slice text)
{
	return slice_istarts(text, S("<html")) || slice_starts(text, S("<mail id="));
}

bool saved_starts_page(struct slice text)
{
	return starts_document(text) || starts_root(text);
}

bool saved_starts_markup(struct slice text)
{
	return slice_at(text, 0) == '<' &&
	       (saved_starts_page(text) ||
		pattern_match_any(PATTERNS("<head", "<body", "<meta", "<div", "<pre", "<table",
					   "<p>", "<!--", "<?", "<script", "<title", "<h1", "<tt>"),
				  text, NULL));
}

/* A subject in raw mail behind a cut page can name that tag too. */
static bool is_above_markup(struct slice tag)
{
	tag = slice_ltrim(slice_behind(slice_head(tag, TAG_REACH), S(">")));
	return !tag.n || tag.p[0] == '<';
}

/* Most tags are dismissed by a letter. */
static bool may_matter(struct slice tag)
{
	char c = to_lower(slice_at(tag, slice_at(tag, 1) == '/' ? 2 : 1));

	return c == 'h' || c == '!' || c == '?' || c == 's' || c == 'm';
}

/* Whether the page ends at this tag. If the tag is its last, that is passed. */
static bool ends_at(struct framing *framing, struct slice tag)
{
	struct saved *page = framing->page;

	/* MHonArc's comments stand above the doctype, and a page may be cut among them. */
	if (framing->guest != guests && starts_document(tag) &&
	    (page->opened || (framing->begun && slice_at(tag, 2) == '-')))
		return true;
	framing->begun |= slice_starts(tag, S("<!--X-Subject:"));
	if (framing->guest) {
		if (slice_istarts(tag, framing->guest->close))
			framing->guest = NULL;
		return false;
	}
	if (page->opened && (starts_root(tag) || slice_starts(tag, S("<?xml "))) &&
	    is_above_markup(tag))
		return true;
	page->opened |= starts_root(tag);
	page->closed = slice_istarts(tag, S("</html>")) || slice_starts(tag, S("</mail>"));
	if (page->closed)
		framing->at += S("</html>").n;
	for (size_t i = 0; i < COUNT(guests); i++)
		if (slice_istarts(tag, guests[i].open))
			framing->guest = &guests[i];
	return page->closed;
}

static bool find_page_end(struct framing *framing, struct slice window, bool last)
{
	for (;; framing->at++) {
		struct slice tag;

		framing->at += slice_find_byte(slice_from(window, framing->at), '<');
		tag = slice_from(window, framing->at);
		if (!tag.n || (tag.n < TAG_REACH && !last && !slice_istarts(tag, S("</html>"))))
			return false;
		if (may_matter(tag) && ends_at(framing, tag))
			return true;
	}
}

static bool find_json_end(struct framing *framing, struct slice window, bool last)
{
	(void)last;
	while (framing->at < window.n) {
		char c = window.p[framing->at++];

		if (framing->in_string) {
			framing->in_string = (c != '"' || framing->escaped) && c != '\n';
			framing->escaped = c == '\\' && !framing->escaped;
		} else if (c == '"') {
			framing->in_string = true;
		} else if (c == '{' || c == '[') {
			framing->depth++;
		} else if ((c == '}' || c == ']') && --framing->depth == 0) {
			return true;
		}
	}
	return false;
}

static struct saved take(struct splitter *splitter, struct input *in, end_finder *find_end)
{
	struct saved page = { splitter, .origin = { in->name, in->lines + 1 } };
	struct framing framing = { .page = &page };

	for (bool last = false, found = false; !found; last = !found && !input_more(in)) {
		found = find_end(&framing, input_window(in), last) || last;
		page.text = slice_head(input_window(in), framing.at);
		if (!page.oversize && page.text.n > splitter->max_size) {
			page.oversize = true;
			buf_add(&page.held, utf8_whole(slice_head(page.text, splitter->max_size)));
			splitter_report_size(splitter, page.origin);
		}
		if (page.oversize || found) {
			splitter_skip(in, framing.at);
			framing.at = 0;
		}
	}
	if (page.oversize)
		page.text = buf_slice(&page.held);
	return page;
}

struct saved saved_take_page(struct splitter *splitter, struct input *in)
{
	return take(splitter, in, find_page_end);
}

struct saved saved_take_json(struct splitter *splitter, struct input *in)
{
	return take(splitter, in, find_json_end);
}

struct place saved_place(struct saved *page, struct slice part)
{
	size_t offset = slice_before(page->text, part).n;

	if (offset > page->counted) {
		page->lines +=
			scan_count(page->text.p + page->counted, offset - page->counted, '\n');
		page->counted = offset;
	}
	return (struct place){ page->origin.file, page->origin.line + page->lines };
}
