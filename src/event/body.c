/* An event's body: unescaped as far as it is needed, and where it ends or was cut. */
#include "base/text.h"
#include "base/tsv.h"
#include "base/utf8.h"
#include "event/known.h"
#include "event/tracker.h"
#include "html/html.h"

enum {
	OPENING_SIZE = 1536,
	LIST_FOOTER_SIZE = 400, /* a list's footer starts no further than this from the end */
	SURE_FOOTER_START = 14, /* fewer of a footer's first bytes could be anyone's words */
};

/* The text is unescaped into one place, so slices of an earlier, shorter result stay good. */
static struct slice unescape_to(struct event *ev, size_t size)
{
	if (!ev->pending.n || ev->source.n >= size)
		return ev->source;
	if (!ev->unescaped)
		ev->source.p = ev->unescaped = arena_alloc(ev->arena, ev->pending.n);
	ev->source.n +=
		tsv_unescape(ev->unescaped + ev->source.n, size - ev->source.n, &ev->pending);
	return ev->source;
}

struct slice event_source(struct event *ev)
{
	return unescape_to(ev, SIZE_MAX);
}

struct slice event_body(struct event *ev)
{
	if (!ev->flags.html)
		return event_source(ev);
	if (first_asked(ev, KNOWN_REDUCED))
		ev->reduced = html_text(ev->arena, event_source(ev), NULL);
	return ev->reduced;
}

struct slice event_opening(struct event *ev)
{
	struct slice start = ev->flags.html ? event_body(ev) : unescape_to(ev, OPENING_SIZE);

	return start.n < OPENING_SIZE ? start : utf8_whole(slice_head(start, OPENING_SIZE));
}

/* A list's footer that is quoted is another mail's. */
static size_t find_list_footer(struct slice body)
{
	size_t start = body.n > LIST_FOOTER_SIZE ? body.n - LIST_FOOTER_SIZE : 0;
	size_t end = start + footer_find(list_marks.footers, slice_from(body, start));

	return end < body.n && slice_last(slice_head(body, end)) == '>' ? body.n : end;
}

static struct slice without_cut_footer(const struct marks *owner, struct slice body)
{
	size_t end = footer_find_cut(owner ? owner->footers : NULL, body);
	struct slice footer = slice_ltrim(slice_from(body, end));

	return footer.n >= SURE_FOOTER_START || text_dash(footer) ? slice_head(body, end) : body;
}

struct slice event_content(struct event *ev)
{
	const struct tracker *tracker = ev->tracker;
	struct slice body;
	size_t end;

	if (!first_asked(ev, KNOWN_CONTENT))
		return ev->content;
	body = slice_rtrim(event_body(ev));
	end = footer_find(tracker->footer ? tracker->footer->footers : NULL, body);
	/* A list's footer can end only what is whole without a footer of its own. */
	if (end == body.n && (ev->layout == LAYOUT_MAIL || tracker->is_whole))
		end = find_list_footer(body);
	ev->content = slice_head(body, end);
	ev->cut = ev->flags.truncated || (end == body.n && ev->layout != LAYOUT_MAIL &&
					  !(tracker->is_whole && tracker->is_whole(ev)));
	ev->beyond = (struct slice){ 0 };
	if (ev->cut && end == body.n) {
		ev->content = body.n ? without_cut_footer(tracker->footer, body) : S("");
		ev->beyond = body.n ? slice_from(event_body(ev), ev->content.n) : S("");
	}
	return ev->content;
}

/* Mail is cut only by a limit, which spares the search for its footer. */
static bool may_be_cut(const struct event *ev)
{
	return ev->layout != LAYOUT_MAIL || ev->flags.truncated;
}

bool event_cut(struct event *ev)
{
	if (!may_be_cut(ev))
		return false;
	event_heading(ev);
	event_content(ev);
	return ev->cut;
}

bool event_reaches_cut(struct event *ev, struct slice part)
{
	if (!(ev->known & KNOWN_CONTENT)) {
		if (!may_be_cut(ev))
			return false;
		event_content(ev);
	}
	/* Compared as numbers, since a part that lies elsewhere must simply not count. */
	return ev->beyond.p &&
	       (!ev->content.n ||
		(part.p && (uintptr_t)(part.p + part.n) - (uintptr_t)ev->beyond.p <= ev->beyond.n));
}
