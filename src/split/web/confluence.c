/* Confluence's page information and page history. Both are found by ids and classes, since their
 * labels are translated, and are given to wiki_write as the lines of an English screen. */
#include "base/text.h"
#include "html/html.h"
#include "html/token.h"
#include "mail/date.h"
#include "split/containers.h"
#include "split/web/saved.h"

struct row {
	struct date date;
	struct slice name, comment;
};

/* "Mar 03, 2020", perhaps with " 09:05". */
static void add_date(struct buf *out, struct date date, bool with_time)
{
	struct civil parts = date_parts(date.time);

	buf_add(out, months_name(parts.month));
	buf_add_byte(out, ' ');
	buf_add_number(out, (uint64_t)parts.day, 2);
	buf_add(out, S(", "));
	buf_add_number(out, (uint64_t)parts.year, 4);
	if (!with_time)
		return;
	buf_add_byte(out, ' ');
	buf_add_number(out, (uint64_t)parts.hour, 2);
	buf_add_byte(out, ':');
	buf_add_number(out, (uint64_t)parts.minute, 2);
}

/* The editor is a link to a person, or else the cell behind the date. */
static struct row read_row(struct shown *shown, struct slice html, bool name_first)
{
	static const char *const others[] = { "change-comment", NULL };
	struct slice cells = html, cell, before = S("");
	struct row row = { .name = shown_line(shown, html_element(html, "url fn")),
			   .comment = shown_line(shown, html_element(html, others[0])) };

	while (!row.date.precision && html_take_element(&cells, "<td", &cell)) {
		row.date = mail_date(months_translate(shown->arena, shown_line(shown, cell)));
		before = row.date.precision ? before : cell;
	}
	if (!row.name.n)
		row.name = text_fold(shown->arena,
				     html_text(shown->arena,
					       name_first ? before : html_element(cells, "<td"),
					       others));
	slice_chop(&row.name, S(":"));
	if (slice_last(row.comment) == ')' && slice_eat(&row.comment, S("(")))
		row.comment.n--;
	return row;
}

static void add_comment(struct buf *out, struct slice comment)
{
	if (comment.n)
		buf_add_item(out, S("\n" WIKI_COMMENT), comment);
}

static void add_author(struct buf *out, struct row row)
{
	buf_add(out, S("\nAuthor: "));
	buf_add(out, row.name);
	buf_add_byte(out, ' ');
	add_date(out, row.date, false);
}

/* Adds the rows of a table of versions, and gives the last one's markup. */
static struct slice add_edits(struct shown *shown, struct buf *out, struct slice table,
			      struct row *last)
{
	struct slice html, last_html = S("");

	while (html_take_element(&table, "<tr", &html)) {
		struct row row = read_row(shown, html, false);

		if (html_element(html, "colspan").n) {
			add_comment(out, shown_line(shown, html));
		} else if (row.date.precision >= DATE_MINUTE && row.name.n) {
			buf_add_byte(out, '\n');
			add_date(out, row.date, true);
			buf_add_item(out, S(" "), row.name);
			add_comment(out, row.comment);
			*last = row;
			last_html = html;
		} else if (marker_find(html, "<td") < html.n) {
			msg_loss(
				shown->message.origin,
				"a version of a wiki page was left out, as its date or editor cannot be read; save the page in English");
		}
	}
	return last_html;
}

static struct slice meta(struct shown *shown, struct slice text, const char *name)
{
	struct slice html = slice_from(text, marker_find(text, name));

	return html.n ? shown_line(shown, html_attribute(html_take_tag(&html), S("content")))
		      : html;
}

/* Takes the table whose tag holds the mark. */
static struct slice take_table(struct shown *shown, struct slice *rest)
{
	struct slice table;
	size_t length;

	marker_take(rest, ">", NULL);
	length = rest->n;
	table = html_take_inside(rest, S("table"));
	if (table.n == length && !shown->page->oversize)
		msg_loss(shown->message.origin,
			 "a page ends within its list of versions; fetch it again");
	return table;
}

static void write_screen(struct shown *shown, struct slice title, struct slice author,
			 struct slice rest, enum wiki_rows rows)
{
	struct buf body = { .arena = shown->arena };

	buf_add(&body, S("Title: "));
	buf_add(&body, title);
	buf_add(&body, author);
	buf_add(&body, rest);
	shown->message.subject = title;
	shown->message.body = buf_slice(&body);
	if (title.n)
		wiki_write(shown->page->splitter, &shown->message, rows);
	else
		msg_loss(shown->message.origin,
			 "a wiki page's versions were left out, as it has no title");
	arena_reset(shown->arena);
}

size_t confluence_read_information(struct saved *page, struct slice text, size_t mark)
{
	static const char *const versions[] = { "tableview", NULL };
	struct shown shown = shown_begin(page, text);
	struct slice rest = slice_from(text, mark), panels = take_table(&shown, &rest);
	struct slice facts = html_element(panels, "pageInfoTable"), row = S(""), title = S("");
	struct buf author = { .arena = shown.arena }, lines = { .arena = shown.arena };
	struct row creation;

	html_take_element(&facts, "<tr", &row);
	for (int cell = 0; cell < 2; cell++)
		html_take_element(&row, "<td", &title);
	html_take_element(&facts, "<tr", &row);
	creation = read_row(&shown, row, true);
	if (creation.date.precision && creation.name.n)
		add_author(&author, creation);
	buf_add(&lines, S("\nRecent Changes"));
	add_edits(&shown, &lines, html_element(panels, versions[0]), &creation);
	buf_add_item(&lines, S("\n"),
		     html_text(shown.arena,
			       facts.n ? slice_from(panels, slice_before(panels, facts).n) : panels,
			       versions));
	write_screen(&shown, shown_line(&shown, title), buf_slice(&author), buf_slice(&lines),
		     WIKI_RECENT);
	return text.n - rest.n;
}

size_t confluence_read_history(struct saved *page, struct slice text, size_t mark)
{
	struct shown shown = shown_begin(page, text);
	struct slice rest = slice_from(text, mark), table = take_table(&shown, &rest);
	struct buf author = { .arena = shown.arena }, lines = { .arena = shown.arena };
	struct row oldest = { 0 };
	struct slice last = add_edits(&shown, &lines, table, &oldest);
	bool from_first = last.n && slice_has(slice_before(table, last), S("\"rowForVersion1\""));

	if (from_first)
		add_author(&author, oldest);
	write_screen(&shown, meta(&shown, text, "<meta name=\"ajs-page-title\""),
		     buf_slice(&author), buf_slice(&lines), WIKI_ALL);
	return text.n - rest.n;
}
