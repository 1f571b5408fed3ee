/* Confluence's page information. It gives a record for each row of the history, newest first,
 * and one for the page's creation:
 *
 *	Title: Tide tables
 *	Author: Ada Quill Jan 05, 2020
 *	...
 *	Mar 03, 2020 09:05 Bo Reed View Changes
 *
 * A record's body is its own line. The first record's goes on with all lines that have none. */
#include "base/hash.h"
#include "base/utf8.h"
#include "mail/date.h"
#include "split/containers.h"

/* Confluence allows 255 characters, and each version repeats them. */
enum { LONGEST_TITLE = 1024 };

/* The page information lists at most so many versions. */
enum { RECENT_ROWS = 5 };

/* The date that runs from the start of one hole to the end of another. */
static struct date date_in(struct slice first, struct slice last)
{
	return mail_date((struct slice){ first.p, (size_t)(last.p - first.p) + last.n });
}

static bool read_creation(struct slice line, struct message *message)
{
	struct match match;

	if (!sign_match(SIGN_WIKI_AUTHOR, line, &match) || !date_month(match.hole[1]))
		return false;
	message->name = match.hole[0];
	message->date = date_in(match.hole[1], match.hole[3]);
	return true;
}

static bool read_edit(struct slice line, struct message *message)
{
	struct match match;

	if (!sign_match(SIGN_WIKI_EDIT, line, &match) || !date_month(match.hole[0]))
		return false;
	message->name = match.hole[5];
	message->date = date_in(match.hole[0], match.hole[4]);
	return true;
}

/* The lines of the page but for its author's, which is the second, and the history's. */
static struct slice other_lines(struct decoder *decoder, struct slice page, size_t *edits)
{
	struct buf out = decoder_buf(decoder, page.n + 1);
	struct message unused;

	for (size_t count = 0; page.n;) {
		struct slice line = slice_rtrim(slice_take_line(&page));

		if (read_edit(slice_ltrim(line), &unused))
			++*edits;
		else if (line.n && (++count != 2 || !read_creation(slice_ltrim(line), &unused)) &&
			 !slice_starts(line, S(WIKI_COMMENT))) {
			buf_add_byte(&out, '\n');
			buf_add(&out, line);
		}
	}
	return buf_slice(&out);
}

/* Writes a line's record, with the comment that may be next. The first takes the page's facts. */
static void write_event(struct splitter *splitter, struct message *event, struct slice line,
			struct slice next, struct slice *facts)
{
	struct buf body = { .arena = &splitter->decoder.arena };

	buf_add(&body, line);
	if (slice_starts(next, S(WIKI_COMMENT)))
		buf_add_item(&body, S("\n"), slice_first_line(next));
	buf_add(&body, *facts);
	event->body = buf_slice(&body);
	splitter_write(splitter, event, true);
	*facts = S("");
}

static bool may_be_creation(const struct message *oldest, const struct message *creation)
{
	return slice_eq(oldest->name, creation->name) &&
	       date_floor(oldest->date.time, DATE_DAY) == creation->date.time;
}

void wiki_write(struct splitter *splitter, struct message *page, enum wiki_rows rows)
{
	size_t edits = 0, count = 0;
	struct slice facts = other_lines(&splitter->decoder, page->body, &edits);
	struct slice author = { 0 }, below_creation = { 0 };
	struct repeats repeats = { 0 };
	struct message creation, edit;

	if (page->subject.n > LONGEST_TITLE) {
		msg_loss(page->origin, "a wiki page's title was cut to %d bytes", LONGEST_TITLE);
		page->subject = utf8_whole(slice_head(page->subject, LONGEST_TITLE));
	}
	page->layout = LAYOUT_WIKI;
	creation = edit = *page;
	for (struct slice rest = page->body; rest.n; edit.origin.line++) {
		struct slice line = slice_trim(slice_take_line(&rest));

		if (!author.n && read_creation(line, &creation)) {
			author = line;
			creation.origin = edit.origin;
		} else if (!read_edit(line, &edit)) {
			continue;
		} else if (++count == edits && !slice_ends(line, S("View Changes")) &&
			   may_be_creation(&edit, &creation)) {
			/* A full list may have more versions below it, so the time is not known. */
			if (rows == WIKI_ALL || edits < RECENT_ROWS) {
				creation.date = edit.date;
				below_creation = rest;
			}
		} else {
			/* One person can save twice within a minute. */
			edit.flags.again = repeats_again(
				&repeats, hash_text((uint64_t)edit.date.time, edit.name));
			write_event(splitter, &edit, line, rest, &facts);
		}
	}
	repeats_free(&repeats);
	if (author.n)
		write_event(splitter, &creation, author, below_creation, &facts);
}

static void write_history(struct dump *dump, struct message *page)
{
	wiki_write(dump->splitter, page, WIKI_RECENT);
}

bool wiki_read(struct dump *dump)
{
	struct message *page, unused;
	struct match title;

	if (!sign_match(SIGN_WIKI_TITLE, dump_line(dump, 0)->text, &title) ||
	    !read_creation(dump_line(dump, 1)->text, &unused))
		return false;
	page = dump_begin(dump, PAGE_WIKI);
	page->subject = dump_keep(dump, title.rest);
	dump->draft.write = write_history;
	dump_take_text(dump);
	return true;
}
