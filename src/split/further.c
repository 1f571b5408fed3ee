/* Whether a header in the text of a message was pasted by its writer, or starts a further one. */
#include "mail/date.h"
#include "mail/mail.h"
#include "split/containers.h"
#include "split/raw.h"
#include "split/search.h"

enum {
	LEAD_IN_LINES = 3, /* what announces a header stands within so many lines above it */
	LEAD_IN_SIZE = 600,
	SPACED_FIELDS = 12
};

/* What the lines above a header or a page say of it. */
enum lead_in { LEAD_IN_NONE, LEAD_IN_PASTED, LEAD_IN_FORWARDED };

struct slice take_last_line(struct slice *text)
{
	struct slice all = slice_rtrim(*text), line = slice_from(all, slice_line_start(all, all.n));

	*text = slice_head(all, all.n - line.n);
	return slice_ltrim(line);
}

bool is_same_rule(struct slice line, struct slice rule)
{
	line = slice_rtrim(line);
	while (line.n && rule.n &&
	       (line.p[0] == rule.p[0] || (is_digit(line.p[0]) && is_digit(rule.p[0])))) {
		bool number = is_digit(rule.p[0]);

		line = slice_from(line, number ? slice_run(line, is_digit) : 1);
		rule = slice_from(rule, number ? slice_run(rule, is_digit) : 1);
	}
	return !line.n && !rule.n;
}

bool mentions(struct slice text, const struct slice *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (slice_ifind(text, words[i]) < text.n)
			return true;
	return false;
}

bool is_forwarding_line(struct slice line)
{
	static const struct slice words[] = {
		SLICE("forward"),        SLICE("original"),     SLICE("copy of"),
		SLICE("included"),       SLICE("returned"),     SLICE("unsent"),
		SLICE("weitergeleitet"), SLICE("urspr"),        SLICE("transfér"),
		SLICE("d'origine"),      SLICE("reenviado"),    SLICE("inoltrato"),
		SLICE("encaminhada"),    SLICE("doorgestuurd"), SLICE("vidarebefordra"),
		SLICE("videresend"),     SLICE("przekazan"),    SLICE("řeposlan"),
		SLICE("ересылаем"),      SLICE("ересланн"),     SLICE("сходное"),
		SLICE("转发"),           SLICE("原始邮件"),     SLICE("轉寄"),
		SLICE("転送"),           SLICE("전달"),
	};
	/* A sentence may have these for other reasons. */
	static const struct slice ruled_words[] = { SLICE("enclosed"), SLICE("attached"),
						    SLICE("rejected"), SLICE("text follows") };
	bool ruled = slice_has(slice_head(line, 3), S("--"));

	/* Pipermail's words for an enclosed mail, and Babyl's above the copy of a header. */
	if (pattern_match("An embedded message was scrubbed", line, NULL) ||
	    slice_eq(line, S("*** EOOH ***")))
		return true;
	return line.n && (!is_alnum(line.p[0]) || slice_last(line) == ':') && line.p[0] != '>' &&
	       (mentions(line, words, COUNT(words)) ||
		(ruled && mentions(line, ruled_words, COUNT(ruled_words)))) &&
	       !pattern_match("%-%_End ", line, NULL);
}

static const struct search *with_host(struct search *search)
{
	if (!search->host_known) {
		search->response = mail_is_response(search->host->message);
		search->digest = digest_is_named(search->host->message);
		search->host_known = true;
	}
	return search;
}

static enum lead_in lead_in_of(struct search *search, struct slice above)
{
	static const char *const openers[] = { ">From ", "```", "{code", "{noformat", "{{{", NULL };
	enum lead_in found = LEAD_IN_NONE;
	bool glued = !is_space(slice_last(above));

	above = slice_from(above, above.n > LEAD_IN_SIZE ? above.n - LEAD_IN_SIZE : 0);
	for (int i = 0; i < LEAD_IN_LINES; i++) {
		struct slice line = take_last_line(&above);

		/* With text in between, the line may announce that text and no more. */
		if (is_forwarding_line(line) || (!i && mbox_is_patch_line(line)))
			return i ? LEAD_IN_PASTED : LEAD_IN_FORWARDED;
		if (!i && ((slice_last(line) == ':' && !glued) ||
			   slice_ifind(line, S(" header")) < line.n ||
			   pattern_match_any(openers, line, NULL)))
			found = LEAD_IN_PASTED;
		/* So a digest numbers its messages, and replies quote them without marks. */
		if (!i && pattern_match("Message: %d%$", line, NULL) && !with_host(search)->digest)
			found = LEAD_IN_PASTED;
	}
	return found;
}

/* The offset of the line above the one at `start`, but no less than `least`. */
static size_t line_above(struct slice text, size_t start, size_t least)
{
	struct slice above = slice_from(slice_head(text, start - 1), least);

	return least + slice_line_start(above, above.n);
}

/* Where a file lacked its last newline, the next one's first field is glued to its last line. One
 * byte before a field is the mark of a diff or a quote, unless it is a separator. */
static size_t find_glued_field(struct slice line)
{
	static const struct slice names[] = { SLICE("From: "),       SLICE("Date: "),
					      SLICE("Message-ID: "), SLICE("Message-Id: "),
					      SLICE("Subject: "),    SLICE("Return-Path: ") };

	for (size_t i = 0; i < COUNT(names); i++) {
		size_t at = slice_rfind(line, names[i]);

		if (at && at < line.n && !is_blank(line.p[at - 1]) && line.p[at - 1] != '-' &&
		    line.p[0] != '>' && (at > 1 || is_separating(line.p[0])))
			return at;
	}
	return line.n;
}

/* The start of the header that has a field at that offset: its first known field. */
static size_t find_header_start(const struct search *search, size_t field)
{
	size_t start = field;

	for (size_t at = field; at > search->passed && search->text.p[at - 1] == '\n';) {
		size_t above = line_above(search->text, at, search->passed);
		struct slice line = slice_from(slice_head(search->text, at - 1), above);

		if (header_is_known(line))
			start = above;
		else if (find_glued_field(line) < line.n)
			return above + find_glued_field(line);
		else if (slice_blank(line) || !(is_blank(line.p[0]) || header_name_length(line)))
			break;
		at = above;
	}
	return start;
}

/* The start of an mbox's separator directly above a header, else that of the header. */
static size_t find_entry_start(const struct search *search, size_t header)
{
	size_t above;
	struct slice line;

	if (header <= search->passed || search->text.p[header - 1] != '\n')
		return header;
	above = line_above(search->text, header, search->passed);
	line = slice_from(slice_head(search->text, header - 1), above);
	return mbox_is_separator(line) && !mbox_is_patch_line(line) ? above : header;
}

/* Above 0 if the header's date is after the host's, and so is of no mail that the host quotes.
 * Below 0 if it is before it, or if that is not known. */
static int compare_dates(const struct host *host, struct date date)
{
	struct date own = host->message->date;

	if (date.utc && own.utc)
		return ORDER(date.time, own.time);
	return date.precision && own.precision && date.time > own.time + DAY_SECONDS ? 1 : -1;
}

/* Whether the header shows more than mail programs do when they quote one. */
static bool is_raw(const struct header *header)
{
	return header->value[HEADER_MESSAGE_ID].n || header->value[HEADER_RECEIVED].n ||
	       header->value[HEADER_CONTENT_TYPE].n;
}

/* Whether the fields from here on, with a blank line below each, have a Message-ID. */
static bool is_spaced_header(struct slice text)
{
	for (int i = 0; i < SPACED_FIELDS && header_name_length(text); i++) {
		if (slice_istarts(text, S("Message-ID:")))
			return true;
		slice_take_line(&text);
		if (!slice_eat(&text, S("\n")))
			break;
	}
	return false;
}

/* "-- >8 --", as git am knows it. */
static bool is_patch_below_scissors(const struct header *header, struct slice above)
{
	struct slice line = slice_has(header->value[HEADER_SUBJECT], S("PATCH"))
				    ? take_last_line(&above)
				    : S("");

	return slice_has(line, S(">8")) || slice_has(line, S("8<"));
}

/* A doubtful header is most likely pasted. Text is never split there. */
enum verdict { VERDICT_PASTED, VERDICT_DOUBTFUL, VERDICT_UNCLEAR, VERDICT_JOINED };

/* Only a mail that stands alone and answers nothing raises a doubt. */
static enum verdict doubt(struct search *search)
{
	return search->host->bounded || with_host(search)->response ? VERDICT_PASTED
								    : VERDICT_DOUBTFUL;
}

static enum verdict judge_header(struct search *search, const struct header *header,
				 struct slice above, bool raw)
{
	const struct host *host = search->host;
	struct date date = mail_date(header->value[HEADER_DATE]);
	enum lead_in lead_in;
	int order = compare_dates(host, date);

	if (search->behind_parts)
		return VERDICT_JOINED;
	if (!raw && (host->bounded || !header->value[HEADER_SUBJECT].n))
		return VERDICT_PASTED;
	lead_in = lead_in_of(search, above);
	if (is_patch_below_scissors(header, above))
		lead_in = LEAD_IN_FORWARDED;
	/* Mail programs quote a date without its zone, and exports write it in digits. */
	if (!raw && !date.utc)
		return !lead_in && !search->pasting &&
				       pattern_match("%d-%d-%d", header->value[HEADER_DATE], NULL)
			       ? doubt(search)
			       : VERDICT_PASTED;
	if (lead_in == LEAD_IN_FORWARDED ||
	    (lead_in == LEAD_IN_PASTED && (host->bounded || order <= 0))) {
		search->pasting = true;
		return lead_in == LEAD_IN_PASTED && header->value[HEADER_MESSAGE_ID].n &&
				       is_alnum(slice_at(take_last_line(&above), 0))
			       ? doubt(search)
			       : VERDICT_PASTED;
	}
	if (order >= 0 && (raw || above.n > search->blank))
		return VERDICT_JOINED;
	if ((!raw || host->bounded) &&
	    (search->pasting || above.n <= search->blank || with_host(search)->response))
		return VERDICT_PASTED;
	if (!header->value[HEADER_SUBJECT].n && !header->value[HEADER_RECEIVED].n)
		return VERDICT_PASTED;
	return host->joined ? VERDICT_JOINED : VERDICT_UNCLEAR;
}

/* Whether the fields are enough for a message. */
static bool is_whole(const struct search *search, const struct header *header, bool separated)
{
	const struct slice *value = header->value;
	bool from = value[HEADER_FROM].n, date = value[HEADER_DATE].n;
	bool subject = value[HEADER_SUBJECT].n;

	if (from &&
	    (date || value[HEADER_RECEIVED].n || separated || (search->behind_parts && subject)))
		return true;
	return !search->bounded && (from || date) && subject && value[HEADER_MESSAGE_ID].n;
}

/* Two doubtful headers are reported, unless the writer has said something else above each: a
 * line that comes again, such as "Message 2:", is a separator. */
static struct leftover note_doubt(struct search *search, size_t entry)
{
	struct slice above = slice_head(search->text, entry);
	struct slice lead_in = lead_in_of(search, above) ? take_last_line(&above) : S("");

	if (search->doubtful.n && is_same_rule(lead_in, search->lead_in))
		return (struct leftover){ LEFTOVER_MAIL, search->doubtful, false };
	search->doubtful = slice_from(search->text, entry);
	search->lead_in = lead_in;
	return (struct leftover){ 0 };
}

/* One unclear header may have been pasted without a word; two are taken to be joined. */
struct leftover further_mail(struct search *search, size_t field)
{
	size_t start = find_header_start(search, field), entry = find_entry_start(search, start);
	struct slice text = slice_from(search->text, entry);
	struct header header;
	enum verdict verdict = VERDICT_PASTED;

	header_read(slice_from(search->text, start), &header, NULL, NULL);
	search->passed = search->text.n - header.body.n;
	if (is_whole(search, &header, entry < start))
		verdict = judge_header(search, &header, slice_head(search->text, entry),
				       entry < start || is_raw(&header));
	else if (!search->host->bounded && is_spaced_header(text) &&
		 !further_is_announced(search, entry))
		return (struct leftover){ LEFTOVER_MAIL, text, false };
	if (verdict == VERDICT_DOUBTFUL && !search->unclear.n)
		return note_doubt(search, entry);
	if (verdict == VERDICT_UNCLEAR && !search->unclear.n)
		search->unclear = text;
	else if (verdict == VERDICT_UNCLEAR ||
		 (verdict == VERDICT_JOINED && search->unclear.n && !search->host->bounded))
		return (struct leftover){ LEFTOVER_MAIL, search->unclear, true };
	else if (verdict == VERDICT_JOINED)
		return (struct leftover){ LEFTOVER_MAIL, text, true };
	return (struct leftover){ 0 };
}

bool further_is_announced(struct search *search, size_t at)
{
	search->pasting = search->pasting || (!search->behind_parts &&
					      lead_in_of(search, slice_head(search->text, at)));
	return search->pasting;
}
