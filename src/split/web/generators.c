/* The programs that make archive pages, and the markers by which their messages are read. */
#include "base/text.h"
#include "html/html.h"
#include "html/token.h"
#include "split/web/saved.h"

/* A page with one message. Each list is a path for marker_pick. */
struct markers {
	const char *head; /* the fields follow the last of these above the mark */
	const char *const *subject, *const *name, *const *address, *const *date;
	const char *const *body; /* the path to its start, from the mark on */
	const char *end;         /* of the body; NULL if that is the rest of a div */
	const char *const *without;
	bool in_pre, wrapped; /* the site breaks long lines */
	void (*add_more)(struct shown *shown, struct slice above, struct slice below);
};

/* Older releases put the id of another message there, and no brackets around it. */
static void add_pipermail_id(struct shown *shown, struct slice above, struct slice below)
{
	struct slice id = shown_unquote(shown, marker_pick(above, PATTERNS("In-Reply-To=", "\"")));

	(void)below;
	if (slice_at(id, 0) == '<')
		shown_add_id(shown, S("Message-ID"), id);
}

static struct slice hypermail_value(struct shown *shown, struct slice above, const char *opening)
{
	return shown_line(shown, marker_pick(above, PATTERNS(opening, "\" -->")));
}

/* "isosent" is in UTC, also where the zone of "sent" is not known here. */
static void add_hypermail_ids(struct shown *shown, struct slice above, struct slice below)
{
	struct slice digits = hypermail_value(shown, above, "<!-- isosent=\"");
	char date[] = "####-##-##T##:##:##Z";

	(void)below;
	shown_add_id(shown, S("Message-ID"), hypermail_value(shown, above, "<!-- id=\""));
	shown_add_id(shown, S("In-Reply-To"), hypermail_value(shown, above, "<!-- inreplyto=\""));
	for (size_t i = 0, taken = 0; date[i]; i++)
		if (date[i] == '#')
			date[i] = slice_at(digits, taken++);
	if (!slice_starts(digits, S("1970")) && !slice_starts(digits, S("1969")))
		shown->message.date = date_parse((struct slice){ date, sizeof(date) - 1 });
}

/* The id is the last item of the footer. */
static void add_mail_archive_id(struct shown *shown, struct slice above, struct slice below)
{
	struct slice footer = marker_pick(below, PATTERNS("<div class=\"footer\"", "</ul>"));
	struct slice id = shown_line(shown, slice_from(footer, slice_rfind(footer, S("<li"))));

	(void)above;
	if (slice_has(id, S("@")) && !slice_has(id, S(" ")))
		shown_add_id(shown, S("Message-ID"), id);
}

static void add_mod_mbox_id(struct shown *shown, struct slice above, struct slice below)
{
	struct slice link = marker_pick(below, PATTERNS("<tr class=\"raw\"", "raw/", "\""));

	if (!link.n)
		link = marker_pick(above, PATTERNS("<mail id=\"", "\""));
	/* A slash in the id is quoted twice. */
	link = shown_unquote(shown, shown_line(shown, link));
	shown_add_id(shown, S("Message-ID"),
		     slice_has(link, S("%2F")) ? shown_unquote(shown, link) : link);
}

/* clang-format off */
static const struct markers pipermail = {
	.head = "<h1",
	.subject = PATTERNS(">", "</h1>"),
	.name = PATTERNS("</h1>", "<b>", "</b>"),
	.address = PATTERNS("</b>", "<i>"),
	.date = PATTERNS("</b>", "<i>", "</i>"),
	.body = PATTERNS("-->"),
	.end = "<!--endarticle-->",
	.add_more = add_pipermail_id,
};

static const struct markers hypermail = {
	.subject = PATTERNS("<!-- subject=\"", "\" -->"),
	.name = PATTERNS("<!-- name=\"", "\" -->"),
	.address = PATTERNS("<!-- email=\"", "\" -->"),
	.date = PATTERNS("<!-- sent=\"", "\" -->"),
	.body = PATTERNS("<!-- body=\"start\" -->"),
	.end = "<!-- body=\"end\" -->",
	.without = PATTERNS("class=\"headers\"", "class=headers", "id=\"received\"", "id=received"),
	.add_more = add_hypermail_ids,
};

static const struct markers mail_archive = {
	.subject = PATTERNS("<span class=\"subject", "itemprop=\"name\">", "</a>"),
	.name = PATTERNS("<span class=\"sender", "itemprop=\"name\">", "</a>"),
	.date = PATTERNS("<span class=\"date", ">", "</span>"),
	.body = PATTERNS(">"),
	.wrapped = true,
	.add_more = add_mail_archive_id,
};

static const struct markers mod_mbox = {
	.subject = PATTERNS("<tr class=\"subject\"", "<td class=\"right\">", "</td>"),
	.name = PATTERNS("<tr class=\"from\"", "<td class=\"right\">", "</td>"),
	.date = PATTERNS("<tr class=\"date\"", "<td class=\"right\">", "</td>"),
	.body = PATTERNS("<tr class=\"contents\"", "<pre>"),
	.end = "</pre>",
	.in_pre = true,
	.wrapped = true,
	.add_more = add_mod_mbox_id,
};

static const struct markers mod_mbox_xml = {
	.subject = PATTERNS("<subject><![CDATA[", "]]>"),
	.name = PATTERNS("<from><![CDATA[", "]]>"),
	.date = PATTERNS("<date><![CDATA[", "]]>"),
	.body = PATTERNS("<contents><![CDATA["),
	.end = "]]></contents>",
	.in_pre = true,
	.wrapped = true,
	.add_more = add_mod_mbox_id,
};

static const struct generator {
	const char *name;
	struct slice mark; /* each message has it once, and no other page has it */
	const struct markers *markers;
	page_reader *read; /* where markers are not enough */
} generators[] = {
	{ "pipermail", SLICE("<!--beginarticle-->"), &pipermail, NULL },
	{ "mail-archive", SLICE(" class=\"msgBody\""), &mail_archive, NULL },
	{ "mhonarc", SLICE("<!--X-Body-of-Message-->"), NULL, mhonarc_read },
	{ "hypermail", SLICE("<!-- sent=\""), &hypermail, NULL },
	{ "mod_mbox", SLICE(" id=\"msgview\">"), &mod_mbox, NULL },
	{ "mod_mbox", SLICE("<mail id=\""), &mod_mbox_xml, NULL },
	{ "public-inbox", SLICE("<pre\nid=b>"), NULL, inbox_read_message },
	{ "public-inbox", SLICE("<pre id=b>"), NULL, inbox_read_message },
	{ "public-inbox", SLICE("<pre id=\"b\">"), NULL, inbox_read_message },
	{ "public-inbox", SLICE("<pre>WARNING: multiple messages have"), NULL, inbox_read_message },
	{ "public-inbox", SLICE("\">permalink</a> / <a"), NULL, inbox_read_entry },
	{ "ponymail", SLICE("Posted to <a href="), NULL, ponymail_read_page },
	{ "page-information", SLICE("class=\"pageInfoLayoutTable\""), NULL, confluence_read_information },
	{ "page-history", SLICE("id=\"page-history-container\""), NULL, confluence_read_history },
};

/* What their other pages have: indexes, menus, and a wiki's pages and diffs. */
static const char *const *const index_marks = PATTERNS(
	"<a href=\"date.html#start\">", "<a href=\"thread.html#start\">",
	"/thread.html\">[ ", "<!-- MHonArc v", "<meta name=\"generator\" content=\"hypermail",
	"<!-- trailer=\"footer\" -->", "<table id=\"msglist\"", "<table id=\"grid\"",
	"<table id=\"boxlist\"", "_/text/help/", "<i>You are viewing a plain text version",
	"<meta name=\"ajs-base-url\"");
/* clang-format on */

static struct slice from_last(struct slice text, const char *marker)
{
	struct slice last = text;

	for (size_t at; marker && (at = marker_find(text, marker)) < text.n;
	     text = slice_from(last, 1))
		last = slice_from(text, at);
	return last;
}

static struct slice field(struct shown *shown, struct slice head, const char *const *path)
{
	return shown_line(shown, marker_pick(head, path));
}

static size_t read_marked(struct saved *page, const struct markers *markers, struct slice text,
			  size_t mark)
{
	struct shown shown = shown_begin(page, text);
	struct slice rest = slice_from(text, mark), above, head, body;

	for (const char *const *step = markers->body; *step; step++)
		marker_take(&rest, *step, NULL);
	above = slice_head(text, text.n - rest.n);
	head = from_last(above, markers->head);
	if (markers->end) {
		body = marker_take(&rest, markers->end, &shown.closed);
	} else {
		size_t length = rest.n;

		body = html_take_inside(&rest, S("div"));
		shown.closed = body.n < length;
	}
	shown_add(&shown, S("Subject"), field(&shown, head, markers->subject));
	shown_add_sender(&shown, field(&shown, head, markers->name),
			 field(&shown, head, markers->address));
	shown_add(&shown, S("Date"),
		  months_translate(shown.arena, field(&shown, head, markers->date)));
	markers->add_more(&shown, above, rest);
	shown.message.body =
		html_message(shown.arena, slice_rtrim(body), markers->in_pre, markers->without);
	shown.message.layout = markers->wrapped ? LAYOUT_PAGE : LAYOUT_MAIL;
	shown_write(&shown);
	return text.n - rest.n;
}

bool generators_read(struct saved *page, struct slice *rest)
{
	*rest = page->text;
	for (const struct generator *row = generators; row < generators + COUNT(generators);
	     row++) {
		for (size_t mark; (mark = slice_find(*rest, row->mark)) < rest->n;) {
			size_t behind = mark + row->mark.n, used;
			struct slice text = slice_head(
				*rest, behind + slice_find(slice_from(*rest, behind), row->mark));

			splitter_name(page->splitter, row->name);
			used = row->read ? row->read(page, text, mark)
					 : read_marked(page, row->markers, text, mark);
			*rest = slice_from(*rest, used > behind ? used : behind);
		}
	}
	return rest->n < page->text.n;
}

bool generators_have_message(struct slice text)
{
	for (size_t i = 0; i < COUNT(generators); i++)
		if (slice_has(text, generators[i].mark))
			return true;
	return false;
}

bool generators_have_index(struct slice text)
{
	for (const char *const *mark = index_marks; *mark; mark++)
		if (marker_find(text, *mark) < text.n)
			return true;
	return false;
}
