/* The result lists of mail-archive.com. An entry is a subject, perhaps a byline, and a body:
 *
 *	[jira] [Updated] (KELP-7) Tide table is off
 *	2020-03-03 Thread Ada Quill (JIRA)
 *	[ https://issues.example.org/jira/browse/KELP-7?page=all ] Ada Quill updated KELP-7: ...
 *
 * With a byline the body may have many lines. Without one, only the turns that subjects and
 * bodies take tell a person's entry. */
#include "base/text.h"
#include "split/containers.h"

enum { FLAT_SIZE = 120 };

static int number_of(struct slice digits)
{
	uint64_t number = 0;

	return digits.n <= 4 && slice_take_number(&digits, &number) ? (int)number : 0;
}

static void take_byline(struct dump *dump)
{
	struct match match;

	sign_match(SIGN_LIST_BYLINE, dump_line(dump, 0)->text, &match);
	dump->draft.message.date = date_make((struct civil){ .year = number_of(match.hole[0]),
							     .month = number_of(match.hole[1]),
							     .day = number_of(match.hole[2]) },
					     DATE_DAY);
	dump->draft.write = day_write;
	dump->draft.message.name = dump_keep(dump, match.rest);
	lines_drop(&dump->lines, 1);
}

static void take_subject(struct dump *dump, enum page page)
{
	struct message *message = dump_begin(dump, page);

	message->subject = dump_keep(dump, dump_line(dump, 0)->text);
	lines_drop(&dump->lines, 1);
}

/* The usual entry, taken without asking the other containers: one line, and then a subject. */
static void take_flat_body(struct dump *dump)
{
	if (!dump_line(dump, 0)->text.n || dump_line(dump, 0)->binary)
		return;
	joins_part(dump, CUES_ASK_ALL);
	if (dump_line(dump, 1)->subject && !dump_line(dump, 0)->subject &&
	    !site_is_pager(dump_line(dump, 0)->text))
		dump_take_text(dump);
}

static bool is_after_entry(const struct dump *dump)
{
	return dump->draft.page == PAGE_UNDATED_LIST && dump->draft.text_lines == 1;
}

/* A tracker's subject above a notification. Inside a longer message, that may be pasted text,
 * unless the notification is flattened. */
static bool opens_marked_entry(struct dump *dump)
{
	const struct line *next = dump_line(dump, 1);

	if (!dump_line(dump, 0)->subject)
		return false;
	if (is_after_entry(dump) && dump_line(dump, 2)->subject)
		return true;
	if (mark_opening(next->text))
		return is_after_entry(dump) || mark_sure_opening(next->text) ||
		       dump_between_messages(dump);
	return slice_eq(next->text, S("[")) && dump_between_messages(dump);
}

/* Where a page was cut in a body and another one joined, the next subject may be hidden in it. */
static bool is_body_above_byline(struct dump *dump)
{
	return dump->draft.page && !dump->draft.text_lines && !dump_line(dump, 0)->subject &&
	       mark_opening(dump_line(dump, 0)->text);
}

bool list_read(struct dump *dump)
{
	if (dump_line(dump, 0)->byline) {
		dump_begin(dump, PAGE_DATED_LIST);
		take_byline(dump);
	} else if (dump_line(dump, 1)->byline && !is_body_above_byline(dump)) {
		take_subject(dump, PAGE_DATED_LIST);
		take_byline(dump);
	} else if (opens_marked_entry(dump)) {
		take_subject(dump, PAGE_UNDATED_LIST);
	} else {
		return false;
	}
	take_flat_body(dump);
	return true;
}

static bool is_flat_entry(struct dump *dump, size_t index)
{
	struct slice subject = dump_line(dump, index)->text;

	return mark_sure_opening(dump_line(dump, index + 1)->text) && !mark_opening(subject);
}

/* Whether, if subjects and bodies take turns from here, a notification's entry comes. */
static bool leads_to_entry(struct dump *dump)
{
	for (size_t i = 2; dump_line(dump, i)->text.n && !dump_line(dump, i - 1)->byline; i += 2)
		if (is_flat_entry(dump, i))
			return true;
	return false;
}

/* Whether a notification of several lines opens below the next line, and no list goes on. */
static bool is_above_bare_body(struct dump *dump)
{
	return !mark_sure_opening(dump_line(dump, 1)->text) &&
	       mark_sure_opening(lines_passage(&dump->lines, 1)) && !is_flat_entry(dump, 2);
}

/* Whether the line after the next starts something, so that the next is a title above it. */
static bool is_above_start(struct dump *dump)
{
	const struct line *next = dump_line(dump, 1);
	struct slice below = dump_line(dump, 2)->text;

	return next->subject || dump_line(dump, 2)->byline ||
	       sign_match(SIGN_THREAD_BANNER, next->text, NULL) ||
	       sign_match(SIGN_THREAD_FIRST, next->text, NULL) ||
	       sign_match(SIGN_WIKI_AUTHOR, below, NULL) ||
	       sign_match(SIGN_SITE, next->text, NULL) || mbox_is_separator(next->text) ||
	       site_is_pager(next->text) || rawview_opens(next->text) || is_above_bare_body(dump);
}

/* Whether the draft is a whole entry of one line, even if that was cut inside its opening. */
static bool is_whole_entry(struct dump *dump)
{
	struct draft *draft = &dump->draft;

	if (draft->page != PAGE_DATED_LIST && draft->page != PAGE_UNDATED_LIST)
		return false;
	return draft->text_lines == 1 && (draft->listed || dump_is_flat(dump));
}

/* Whether the next line is a subject that no tracker wrote, or one above a person's text. */
static bool opens_unmarked_entry(struct dump *dump, bool in_list)
{
	const struct line *line = dump_line(dump, 0), *next = dump_line(dump, 1);
	bool like = line_is_subject_like(line);

	if (line->subject)
		return true;
	if (line->text.n > SUBJECT_SIZE || line->text.p[0] == '>' || text_dash(line->text) ||
	    mark_opening(lines_passage(&dump->lines, 0)))
		return false;
	if (!next->text.n || is_above_start(dump))
		return like && in_list;
	return in_list || ((like || next->text.n > FLAT_SIZE) && leads_to_entry(dump));
}

/* Outside a list, any line may start an entry above all messages, and between them a tracker's. */
static bool may_start_entry(struct dump *dump)
{
	const struct draft *draft = &dump->draft;

	if (!draft->page || !dump_line(dump, 0)->subject)
		return !draft->page;
	return (draft->page == PAGE_UNDATED_LIST && draft->text_lines <= 1) ||
	       dump_between_messages(dump);
}

/* A tracker's subject with one line below it, and then another such subject or nothing. */
static bool is_marked_pair(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0), *after = dump_line(dump, 2);

	return line->subject && !site_owns(dump, 1) &&
	       (after->subject || (!after->text.n && line->text.p[0] == '['));
}

bool list_read_unmarked(struct dump *dump)
{
	bool whole = is_whole_entry(dump);
	bool in_list = whole && dump->draft.page == PAGE_UNDATED_LIST;

	if ((in_list || may_start_entry(dump)) && opens_unmarked_entry(dump, in_list)) {
		bool listed = in_list || is_marked_pair(dump) || leads_to_entry(dump);

		take_subject(dump, listed ? PAGE_UNDATED_LIST : PAGE_SINGLE);
		dump->draft.listed = listed;
		return true;
	}
	if (whole && is_above_start(dump) && !mark_opening(lines_passage(&dump->lines, 0))) {
		dump_take_stray(dump);
		return true;
	}
	return false;
}
