/* A Confluence page's information screen. A record's first line is the page's creation or a row
 * of its history; the newest record has the rest of the screen below that. */
#include "base/buf.h"
#include "base/pattern.h"
#include "base/text.h"
#include "record/marks.h"
#include "tracker/confluence/confluence.h"

enum section {
	SECTION_OTHER,
	SECTION_PARENT,
	SECTION_CHILDREN,
	SECTION_LABELS,
	SECTION_LINKS,
	SECTION_COUNT
};

static const struct slice section_labels[SECTION_COUNT] = {
	[SECTION_PARENT] = SLICE("Parent"),
	[SECTION_CHILDREN] = SLICE("Children"),
	[SECTION_LABELS] = SLICE("Labels"),
	[SECTION_LINKS] = SLICE("Links"),
};

static const struct {
	const char *pattern;
	enum section section;
} headings[] = {
	{ "Parent Page%$", SECTION_PARENT },
	{ "Children (%d)%$", SECTION_CHILDREN },
	{ "Labels%$", SECTION_LABELS },
	{ "%w Labels (%d)%$", SECTION_LABELS },
	{ "Outgoing Links%$", SECTION_LINKS },
	{ "External Links (%d)%$", SECTION_LINKS },
	{ "Hierarchy%$", SECTION_OTHER },
	{ "Incoming Links%$", SECTION_OTHER },
	{ "Recent Changes%$", SECTION_OTHER },
	{ "Page Permissions%$", SECTION_OTHER },
	{ "Page Restrictions%$", SECTION_OTHER },
	{ "Hot Referrers", SECTION_OTHER },
	{ "There are no labels assigned", SECTION_OTHER },
};

static bool read_heading(struct notice *n)
{
	struct slice body;
	struct event *ev;
	struct match m;

	if (n->layout != LAYOUT_WIKI)
		return false;
	body = notice_body(n);
	ev = event_add(
		n, slice_starts(slice_ltrim(body), S("Author:")) ? ACTION_CREATED : ACTION_UPDATED,
		confluence_key(n->arena, n->subject));
	ev->actor.name = n->name;
	if (pattern_match("Tiny Link:%t http%w",
			  slice_from(body, slice_find(body, S("Tiny Link:"))), &m))
		ev->url.text = (struct slice){ m.hole[1].p - 4, m.hole[1].n + 4 };
	return true;
}

static bool read_section_heading(struct slice line, enum section *section)
{
	for (size_t i = 0; i < COUNT(headings); i++) {
		if (pattern_match(headings[i].pattern, line, NULL)) {
			*section = headings[i].section;
			return true;
		}
	}
	return false;
}

static void read_details(struct event *ev)
{
	struct slice rest = slice_ltrim(notice_body(ev->notice));
	struct buf values[SECTION_COUNT];
	enum section section = SECTION_OTHER;

	slice_take_line(&rest);
	if (slice_eat(&rest, S(WIKI_COMMENT)))
		event_set_text(ev, value_whole(slice_take_line(&rest)));
	ev->details.title = value_whole(ev->notice->subject);
	for (size_t i = 0; i < SECTION_COUNT; i++)
		values[i] = (struct buf){ .arena = ev->arena };
	while (rest.n) {
		struct slice line = text_fold(ev->arena, slice_take_line(&rest));
		bool page = slice_eat(&line, S("Page: ")) || slice_eat(&line, S("Home page: "));

		if (!line.n || (!page && read_section_heading(line, &section)))
			continue;
		/* Links to other pages stand under their space: "Kelp (2)". */
		if (page || section == SECTION_LABELS ||
		    (section == SECTION_LINKS && slice_find_byte(line, ' ') == line.n))
			buf_add_item(&values[section], S(", "), line);
	}
	for (size_t i = SECTION_PARENT; i < SECTION_COUNT; i++)
		event_add_quoted(ev, section_labels[i], value_whole(buf_slice(&values[i])));
}

static bool is_whole(const struct notice *n, struct slice body)
{
	(void)n, (void)body;
	return true;
}

/* A row is the same edit, whichever screen shows it, and its date and editor tell which. */
static struct value read_wording(struct event *ev)
{
	(void)ev;
	return value_whole(S(""));
}

const struct reader confluence_screen_reader = {
	.read = read_heading,
	.read_details = read_details,
	.read_wording = read_wording,
	.is_whole = is_whole,
};
