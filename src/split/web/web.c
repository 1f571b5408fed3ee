/* HTML and JSON as they were saved. A page of no known generator is read as its text. */
#include "base/scan.h"
#include "html/html.h"
#include "html/token.h"
#include "mail/charset.h"
#include "split/containers.h"
#include "split/leftover.h"
#include "split/web/saved.h"

enum { START_SIZE = 64 };

static void decode(struct saved *page)
{
	struct splitter *splitter = page->splitter;
	struct slice text = page->text, charset;
	struct buf decoded = { 0 };

	if (splitter->unicode ||
	    (scan_ascii(text.p, text.n) == text.n && slice_find_byte(text, '\033') == text.n))
		return;
	charset = charset_of_html(text);
	text = charset_decode(&splitter->decoder, charset, text, page->oversize);
	if (text.p == page->text.p)
		return;
	buf_add(&decoded, text);
	arena_reset(&splitter->decoder.arena);
	buf_free(&page->held);
	page->held = decoded;
	page->text = buf_slice(&decoded);
}

/* A page that lacks its last tag runs on into whatever was joined behind it. */
static void check_end(struct saved *page, struct slice end)
{
	struct message none = { 0 };
	struct leftover leftover;

	if (page->closed || page->oversize)
		return;
	leftover = leftover_find(&(struct host){ .message = &none },
				 &(struct mime_end){ .text = end });
	if (leftover.kind)
		leftover_report(leftover, saved_place(page, leftover.text));
}

/* Says whether its text is a dump. */
static bool read_text(struct saved *page)
{
	static const char *const waybacks[] = { "id=\"wm-ipp", NULL };
	struct arena arena = { 0 };
	bool known = containers_read_text(page->splitter, page->origin,
					  html_text(&arena, page->text, waybacks), page->oversize);

	arena_free(&arena);
	if (known && page->opened)
		check_end(page, slice_behind_last(page->text, S("</")));
	return known;
}

/* Such as the comments that a mirror has added. */
static bool has_no_text(struct slice html)
{
	while (slice_blank(html_take_text(&html))) {
		if (!html.n)
			return true;
		html_take_tag(&html);
	}
	return false;
}

static struct place place_of_whole(const struct saved *saved, bool first)
{
	return first ? (struct place){ saved->origin.file, 0 } : saved->origin;
}

/* What MHonArc and pipermail write above a message, and on no index. */
static bool announces_message(struct slice html)
{
	return slice_has(html, S("<!--X-Subject:")) ||
	       marker_find(html, "<link rel=\"index\" href=\"index.html\" >") < html.n;
}

static bool is_cut(const struct saved *page)
{
	return !page->closed && (page->opened || announces_message(page->text)) &&
	       marker_find(page->text, "</body>") == page->text.n;
}

static void read_page(struct saved *page, bool first)
{
	struct splitter *splitter = page->splitter;
	bool xml = !page->opened && slice_starts(page->text, S("<?xml"));
	bool cut = is_cut(page);
	struct slice rest;

	decode(page);
	if (generators_read(page, &rest)) {
		splitter->pages++;
		if (page->thread && cut && rest.n && !page->oversize)
			msg_loss(
				saved_place(page, rest),
				"a thread's page ends early, and may lack messages; fetch it again");
		check_end(page, rest);
	} else if (!cut && !xml && generators_have_index(page->text) &&
		   !announces_message(page->text)) {
		splitter_name(splitter, "index");
		check_end(page, page->text);
		splitter->index = true;
	} else if (cut && !page->oversize &&
		   (splitter->tree == TREE_INSIDE || announces_message(page->text) ||
		    generators_have_index(page->text))) {
		splitter_name(splitter, "html");
		msg_loss(page->origin,
			 "a page of an archive ends before any message; fetch it again");
	} else if (splitter->tree == TREE_INSIDE && tree_is_index(slice_of(page->origin.file))) {
		splitter_name(splitter, "index");
	} else if ((first || page->opened || !has_no_text(page->text)) &&
		   (xml || !read_text(page)) && !page->oversize) {
		refuse_markup(splitter, place_of_whole(page, first), xml ? "xml" : "html");
	}
}

static bool starts_json(struct slice text)
{
	return pattern_match_any(PATTERNS("{%_\"%t\"%_:", "[%_{%_\"%t\"%_:"), text, NULL);
}

/* Passes white space, and says whether another page or JSON value follows. Handing it back to the
 * reader of lines would have that scan a long line once for each. */
static bool more_follows(struct input *in)
{
	struct slice window;

	do {
		window = input_peek(in, 1);
		splitter_skip(in, slice_run(window, is_space));
	} while (window.n && !input_window(in).n);
	if (slice_find_byte(S("<{["), slice_at(input_window(in), 0)) == S("<{[").n)
		return false;
	window = slice_head(input_peek(in, START_SIZE), START_SIZE);
	return saved_starts_markup(window) ||
	       pattern_match_any(PATTERNS("{%_\"", "[%_{%_\""), window, NULL);
}

static void read_json(struct saved *json, bool first)
{
	if (!ponymail_read_json(json) && !json->oversize)
		refuse_markup(json->splitter, place_of_whole(json, first), "json");
}

static void read_all(struct dump *dump, struct input *in)
{
	bool first = !dump->started;

	do {
		bool html = slice_at(input_window(in), 0) == '<';
		struct saved saved = (html ? saved_take_page : saved_take_json)(dump->splitter, in);

		(html ? read_page : read_json)(&saved, first);
		buf_free(&saved.held);
		first = false;
	} while (more_follows(in));
}

bool web_read(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0);
	char first = line->text.p[0];
	struct input *in;

	if ((first != '<' && first != '{' && (first != '[' || line->subject)) || dump->reduced ||
	    !dump_may_switch(dump))
		return false;
	/* html2text leaves this line above its text. */
	if (dump->at_start && slice_starts(line->text, S("<?xml")) &&
	    slice_ends(line->text, S("?>")) && dump_line(dump, 1)->text.n &&
	    dump_line(dump, 1)->text.p[0] != '<') {
		lines_drop(&dump->lines, 1);
		return true;
	}
	if (first != '<' ? !starts_json(lines_passage(&dump->lines, 0))
			 : !(dump->at_start ? saved_starts_markup : saved_starts_page)(line->text))
		return false;
	in = dump_release(dump, NULL);
	splitter_skip(in, slice_run(input_window(in), is_space));
	read_all(dump, in);
	return true;
}
