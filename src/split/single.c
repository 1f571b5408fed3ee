/* The single-message pages of all sites, by one rule. Above the body stands a run of lines that
 * tell the sender, the date and the subject, and perhaps lines of the site between them:
 *
 *	From: Ada Quill <ada@example.org>     a field, perhaps with a bullet or without its colon
 *	Ada Quill ada at example.org          a sender, above or beside a date
 *	Tue Mar  3 10:00:00 EST 2020          a date
 *
 * If none of them is the subject, the line above the run is. */
#include "mail/address.h"
#include "mail/date.h"
#include "mail/mail.h"
#include "split/containers.h"

enum { HEAD_LINE_SIZE = 2000, MOST_OTHER_FIELDS = 16 };

/* A text browser wraps a subject near this column, to a few lines. */
enum { WRAP_COLUMN = 68, MOST_TITLE_LINES = 5 };

struct head {
	struct slice from, subject, date;
	struct slice others[MOST_OTHER_FIELDS];
	size_t other_count;
	struct slice name;  /* where it has a line of its own above the address */
	size_t title_lines; /* where the subject is wrapped */
	size_t end;         /* the index of the line below it */
	size_t labelled;    /* how many of the three have the "From:" that mail quotes too */
	bool titled;        /* the subject is the line above */
	bool byline;        /* the sender and the date have no labels, and no field follows */
	bool near_site;     /* a line of the site stands among them or below them */
	bool addressless;   /* the sender is a name alone, with no label either */
};

static bool has_address(struct slice text)
{
	return slice_has(text, S("@")) || slice_has(text, S(" at "));
}

/* Takes "LABEL: VALUE" as the value; without the colon, only if it `fits`. */
static bool take_labelled(struct head *head, struct slice *value, struct slice text,
			  struct slice label, bool (*fits)(struct slice))
{
	bool colon;

	if (value->n || !slice_ieat(&text, label) ||
	    (!is_blank(slice_at(text, 0)) && slice_at(text, 0) != ':'))
		return false;
	text = slice_ltrim(text);
	colon = slice_eat(&text, S(":"));
	if (!colon && (head->labelled || !fits(text)))
		return false;
	head->labelled += colon;
	*value = slice_ltrim(text);
	return true;
}

static bool is_date(struct slice text)
{
	return mail_date(text).precision >= DATE_MINUTE;
}

static bool is_text(struct slice text)
{
	return text.n > 0;
}

static bool take_field(struct head *head, struct slice text)
{
	if (take_labelled(head, &head->from, text, S("From"), address_is_sender) ||
	    take_labelled(head, &head->subject, text, S("Subject"), is_text) ||
	    take_labelled(head, &head->date, text, S("Date"), is_date))
		return true;
	if (slice_istarts(text, S("From:")) || slice_istarts(text, S("Subject:")) ||
	    slice_istarts(text, S("Date:")) || head->other_count == MOST_OTHER_FIELDS ||
	    !header_is_known(text))
		return false;
	head->others[head->other_count++] = text;
	return true;
}

/* A sender and a date without labels, on one line or two. Gives how many lines they take. */
static size_t take_byline(struct head *head, struct slice text, struct slice below)
{
	size_t date;

	if (head->from.n || head->date.n || slice_starts(text, S("From ")) || text.p[0] == '>')
		return 0;
	date = mail_date_find(text);
	if (date && date < text.n && !sign_match(SIGN_SITE, text, NULL)) {
		head->from = slice_head(text, date);
		head->date = slice_from(text, date);
		head->addressless = true;
		return 1;
	}
	if (date && below.n && below.n < HEAD_LINE_SIZE && mail_date_find(below) == 0) {
		head->from = text;
		head->date = below;
		head->addressless = !has_address(text);
		return 2;
	}
	return 0;
}

/* The run of such lines from an index on. */
static struct head read_head(struct dump *dump, size_t start)
{
	struct head head = { .end = start };

	for (size_t taken = 1; taken; head.end += taken) {
		struct slice text = site_without_bullet(dump_line(dump, head.end)->text);
		bool inside = head.end > start;

		if (!text.n || text.n > HEAD_LINE_SIZE)
			break;
		taken = inside && !head.byline && site_continues_item(dump, head.end);
		if (!taken)
			taken = !head.byline && take_field(&head, text);
		if (!taken && inside && head.other_count)
			taken = slice_last(dump_line(dump, head.end - 1)->text) == ',';
		if (!taken && !inside) {
			taken = take_byline(&head, text, dump_line(dump, head.end + 1)->text);
			head.byline = taken > 0;
		}
		if (!taken && inside && site_owns(dump, head.end)) {
			head.near_site = true;
			taken = !head.from.n || !head.date.n;
		}
	}
	return head;
}

static size_t facts_in(const struct head *head)
{
	return (size_t)(head->from.n > 0) + (head->subject.n > 0) + (head->date.n > 0);
}

static bool awaits_body(const struct draft *draft)
{
	return draft->page == PAGE_SINGLE && !draft->text_lines;
}

static bool has_byline(const struct message *message)
{
	return message->name.n || message->address.n || message->date.precision;
}

/* Whether the draft is only this head's subject, which the page shows as a heading too. */
static bool is_below_heading(const struct dump *dump, const struct head *head)
{
	const struct draft *draft = &dump->draft;

	return awaits_body(draft) && !has_byline(&draft->message) &&
	       (!head->subject.n || slice_starts(draft->message.subject, head->subject));
}

/* Whether the head's title is the first line of the draft's body, above mail that it quotes. */
static bool is_below_reply(const struct dump *dump, const struct head *head)
{
	return head->titled && !head->near_site && awaits_body(&dump->draft) &&
	       has_byline(&dump->draft.message);
}

/* Whether more than its own lines says that a head is a page's. */
static bool is_confirmed(struct dump *dump, const struct head *head)
{
	return head->near_site || dump->below_site ||
	       (head->titled && line_is_subject_like(dump_line(dump, 0))) ||
	       mark_sure_opening(lines_passage(&dump->lines, head->end));
}

/* A head that a person may have pasted or written counts only between messages. */
static bool is_head(struct dump *dump, const struct head *head)
{
	size_t own = facts_in(head) - head->titled;

	if (is_below_heading(dump, head) && (head->subject.n || own >= 2))
		return true;
	if (head->addressless)
		return dump_between_messages(dump) && is_confirmed(dump, head);
	if (facts_in(head) == 3 &&
	    (!head->labelled || (head->titled && dump_line(dump, 0)->subject)))
		return true;
	if (is_below_reply(dump, head))
		return false;
	if (own >= 2)
		return head->near_site || dump_between_messages(dump);
	return head->subject.n && head->labelled && dump_between_messages(dump) &&
	       is_confirmed(dump, head);
}

/* The value goes on in the lines that a browser has wrapped it to. */
static void add_field(struct dump *dump, const struct head *head, struct buf *out,
		      struct slice label, struct slice value)
{
	buf_add(out, label);
	buf_add(out, value);
	for (size_t i = 0; value.n && i < head->end; i++) {
		struct slice text = dump_line(dump, i)->text;

		if (text.p + text.n != value.p + value.n)
			continue;
		while (++i < head->end && (i < head->title_lines || site_continues_item(dump, i)))
			buf_add_item(out, S(" "), dump_line(dump, i)->text);
		break;
	}
	buf_add_byte(out, '\n');
}

/* The head is read as the mail header that it shows. */
static void begin(struct dump *dump, const struct head *head)
{
	struct message *message =
		is_below_heading(dump, head) ? &dump->draft.message : dump_begin(dump, PAGE_SINGLE);
	struct decoder *decoder = &dump->splitter->decoder;
	struct buf text = { .arena = &decoder->arena };
	struct header header;

	add_field(dump, head, &text, S("From: "), head->from);
	add_field(dump, head, &text, S("Date: "), head->date);
	add_field(dump, head, &text, S("Subject: "),
		  head->subject.n ? head->subject : message->subject);
	for (size_t i = 0; i < head->other_count; i++) {
		struct slice field = head->others[i];

		slice_chop(&field, S(" (raw)"));
		add_field(dump, head, &text, S(""), field);
	}
	mail_read_header(decoder, buf_slice(&text), &header, message);
	if (head->name.n)
		message->name = dump_keep(dump, head->name);
	lines_drop(&dump->lines, head->end);
}

static bool may_be_subject(const struct line *line)
{
	return line->text.p[0] != '>' && !mark_footer_line(line->text);
}

/* How many lines a subject takes that is wrapped, and ends at a blank line or that index; else 0.
 */
static size_t count_wrapped(struct dump *dump, size_t end)
{
	for (size_t i = 1; i < MOST_TITLE_LINES; i++) {
		const struct line *line = dump_line(dump, i);
		struct slice rest = line->text;
		size_t above = dump_line(dump, i - 1)->text.n;

		if (line->blanks || i == end)
			return i > 1 ? i : 0;
		if (above + slice_take_word(&rest).n < WRAP_COLUMN)
			break;
	}
	return 0;
}

/* Whether a subject stands above a name, and that above an address. */
static bool is_above_name(struct dump *dump)
{
	const struct line *name = dump_line(dump, 1);

	return line_is_subject_like(dump_line(dump, 0)) && !line_is_subject_like(name) &&
	       name->text.n < WRAP_COLUMN && !has_address(name->text) &&
	       has_address(dump_line(dump, 2)->text);
}

/* A subject and a byline that take more lines than they do on the page. */
static bool read_spread_head(struct dump *dump, struct head *head)
{
	size_t wrapped;

	if (dump->draft.page && (!dump->draft.text_lines || !dump_line(dump, 0)->subject))
		return false;
	wrapped = count_wrapped(dump, MOST_TITLE_LINES);
	if (!wrapped && !is_above_name(dump))
		return false;
	*head = read_head(dump, wrapped ? wrapped : 2);
	head->subject = dump_line(dump, 0)->text;
	head->titled = true;
	head->title_lines = wrapped;
	head->name = wrapped ? S("") : dump_line(dump, 1)->text;
	return head->byline && !head->addressless &&
	       (wrapped || pattern_match_any(PATTERNS("%w at %w%$", "%w%$"), head->from, NULL));
}

bool single_read_heading(struct dump *dump)
{
	struct buf subject = { .arena = &dump->splitter->decoder.arena };
	size_t count = 1, below;
	struct head head;

	if (dump->draft.page || site_frames(dump, 0) ||
	    header_is_known(site_without_bullet(dump_line(dump, 0)->text)))
		return false;
	while (count < MOST_TITLE_LINES && !dump_line(dump, count)->blanks &&
	       !site_frames(dump, count))
		count++;
	for (below = count;
	     site_frames(dump, below) || (below > count && site_continues_item(dump, below));)
		below++;
	if (below == count || count != (count_wrapped(dump, count) ? count : 1))
		return false;
	head = read_head(dump, below);
	if (head.labelled < 2 ||
	    !slice_starts(dump_line(dump, 0)->text,
			  slice_head(head.subject, dump_line(dump, 0)->text.n)))
		return false;
	dump_begin(dump, PAGE_SINGLE);
	for (size_t i = 0; i < count; i++)
		buf_add_item(&subject, S(" "), dump_line(dump, i)->text);
	dump->draft.message.subject = buf_slice(&subject);
	lines_drop(&dump->lines, below);
	return true;
}

bool single_read(struct dump *dump)
{
	struct head head;

	if (read_spread_head(dump, &head)) {
		begin(dump, &head);
		return true;
	}
	head = read_head(dump, 0);
	if (!head.end || (!head.subject.n && !head.labelled)) {
		struct head below = read_head(dump, 1);

		if (below.subject.n && slice_eq(below.subject, dump_line(dump, 0)->text)) {
			head = below;
		} else if (facts_in(&below) && !below.subject.n &&
			   may_be_subject(dump_line(dump, 0))) {
			head = below;
			head.subject = dump_line(dump, 0)->text;
			head.titled = true;
		}
	}
	if (!facts_in(&head) || !is_head(dump, &head))
		return false;
	begin(dump, &head);
	return true;
}
