#include "split/leftover.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "mail/date.h"
#include "mail/mail.h"
#include "record/read.h"
#include "split/containers.h"
#include "split/raw.h"
#include "split/stream.h"

enum {
	LEAD_IN_LINES = 3, /* what announces a header stands within so many lines above it */
	LEAD_IN_SIZE = 600,
	PAGE_END_LINES = 6, /* a page has a line of its site this near its end */
	FLAT_SIZE = 60,     /* a notification on one line is longer */
	BINARY_REACH = 128,
	MAGIC_REACH = 16, /* a compressed stream has a zero this near its start */
	LEAST_CONTROLS = 6,
	NOTE_SIZE = 400,   /* any text this short may stand behind a multipart's end */
	FOOTER_SIZE = 3000 /* and this short, if it looks like a footer */
};

/* What the lines above a header or a page say of it. */
enum lead_in { LEAD_IN_NONE, LEAD_IN_PASTED, LEAD_IN_FORWARDED };

struct search {
	const struct host *host;
	struct slice text;
	bool behind_parts;
	bool bounded;         /* the host is, and the text is its own */
	size_t passed;        /* the end of the last header that was judged */
	bool pasting;         /* something above was announced as pasted or forwarded */
	struct slice unclear; /* from the first header that may be either */
};

/* Takes the last line that is not blank. */
static struct slice take_last_line(struct slice *text)
{
	struct slice all = slice_rtrim(*text), line = slice_from(all, slice_line_start(all, all.n));

	*text = slice_head(all, all.n - line.n);
	return slice_ltrim(line);
}

static bool mentions(struct slice line, const struct slice *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (slice_ifind(line, words[i]) < line.n)
			return true;
	return false;
}

/* "----- Forwarded message -----" or "Begin forwarded message:", but not the line that ends one. */
static bool is_forwarding_line(struct slice line)
{
	static const struct slice words[] = {
		SLICE("forward"),        SLICE("original"),     SLICE("copy of"),
		SLICE("included"),       SLICE("returned"),     SLICE("unsent"),
		SLICE("weitergeleitet"), SLICE("urspr"),        SLICE("transf\xc3\xa9r"),
		SLICE("d'origine"),      SLICE("reenviado"),    SLICE("inoltrato"),
		SLICE("encaminhada"),    SLICE("doorgestuurd"), SLICE("vidarebefordra"),
	};

	if (pattern_match("An embedded message was scrubbed", line, NULL))
		return true;
	return line.n && (!is_alnum(line.p[0]) || slice_last(line) == ':') && line.p[0] != '>' &&
	       mentions(line, words, COUNT(words)) && !pattern_match("%-%_End ", line, NULL);
}

static enum lead_in lead_in_of(const struct host *host, struct slice above)
{
	static const char *const openers[] = { ">From ", "```", "{code", "{noformat", "{{{", NULL };
	enum lead_in found = LEAD_IN_NONE;

	above = slice_from(above, above.n > LEAD_IN_SIZE ? above.n - LEAD_IN_SIZE : 0);
	for (int i = 0; i < LEAD_IN_LINES; i++) {
		struct slice line = take_last_line(&above);

		if (is_forwarding_line(line) || (!i && mbox_is_patch_line(line)))
			return LEAD_IN_FORWARDED;
		if (!i && (slice_last(line) == ':' || slice_ifind(line, S(" header")) < line.n ||
			   pattern_match_any(openers, line, NULL)))
			found = LEAD_IN_PASTED;
		/* So a digest numbers its messages, and replies quote them without marks. */
		if (!i && pattern_match("Message: %d%$", line, NULL) &&
		    !digest_is_named(host->message))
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

/* Where a file lacked its last newline, the next one's first field is glued to its last line. */
static size_t find_glued_field(struct slice line)
{
	static const struct slice names[] = { SLICE("From: "),       SLICE("Date: "),
					      SLICE("Message-ID: "), SLICE("Message-Id: "),
					      SLICE("Subject: "),    SLICE("Return-Path: ") };

	for (size_t i = 0; i < COUNT(names); i++) {
		size_t at = slice_rfind(line, names[i]);

		if (at > 1 && at < line.n && !is_blank(line.p[at - 1]) && line.p[at - 1] != '-' &&
		    line.p[0] != '>')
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

enum verdict { VERDICT_PASTED, VERDICT_UNCLEAR, VERDICT_JOINED };

static enum verdict judge_header(struct search *search, const struct header *header,
				 struct slice above, bool raw)
{
	const struct host *host = search->host;
	struct date date = mail_date(header->value[HEADER_DATE]);
	enum lead_in lead_in;
	int order = compare_dates(host, date);

	if (search->behind_parts)
		return VERDICT_JOINED;
	if (!raw && (host->bounded || !date.utc || !header->value[HEADER_SUBJECT].n))
		return VERDICT_PASTED;
	lead_in = lead_in_of(host, above);
	if (lead_in == LEAD_IN_FORWARDED ||
	    (lead_in == LEAD_IN_PASTED && (host->bounded || order <= 0))) {
		search->pasting = true;
		return VERDICT_PASTED;
	}
	if (order >= 0 && (raw || !slice_blank(above)))
		return VERDICT_JOINED;
	if ((!raw || host->bounded) &&
	    (search->pasting || slice_blank(above) || mail_is_response(host->message)))
		return VERDICT_PASTED;
	if (!header->value[HEADER_SUBJECT].n && !header->value[HEADER_RECEIVED].n)
		return VERDICT_PASTED;
	return host->joined ? VERDICT_JOINED : VERDICT_UNCLEAR;
}

/* Judges the header that has a field at that offset. One unclear header may have been pasted
 * without a word; two are taken to be joined. */
static struct leftover find_mail(struct search *search, size_t field)
{
	size_t start = find_header_start(search, field), entry = find_entry_start(search, start);
	struct slice text = slice_from(search->text, entry);
	struct header header;
	const struct slice *value = header.value;
	enum verdict verdict = VERDICT_PASTED;

	header_read(slice_from(search->text, start), &header, NULL, NULL);
	search->passed = search->text.n - header.body.n;
	if (value[HEADER_FROM].n &&
	    (value[HEADER_DATE].n || value[HEADER_RECEIVED].n || entry < start ||
	     (search->behind_parts && value[HEADER_SUBJECT].n)))
		verdict = judge_header(search, &header, slice_head(search->text, entry),
				       entry < start || is_raw(&header));
	if (verdict == VERDICT_UNCLEAR && !search->unclear.n)
		search->unclear = text;
	else if (verdict == VERDICT_UNCLEAR ||
		 (verdict == VERDICT_JOINED && search->unclear.n && !search->host->bounded))
		return (struct leftover){ LEFTOVER_MAIL, search->unclear, true };
	else if (verdict == VERDICT_JOINED)
		return (struct leftover){ LEFTOVER_MAIL, text, true };
	return (struct leftover){ 0 };
}

/* A subject above a notification on one line. The lines of a log start with a bracket too. */
static bool is_flat_entry(struct slice subject, struct slice body)
{
	return body.n > FLAT_SIZE && !slice_starts(body, slice_head(subject, 2)) &&
	       mark_subject(subject) && mark_sure_opening(body);
}

/* The start of a record, a result list, a thread page, a wiki's page or a mail's JSON. */
static bool opens_page(const struct search *search, struct slice text)
{
	const struct host *host = search->host;
	struct slice line = slice_take_line(&text);

	if (host->only_mail || search->bounded || (host->page && line.p[0] != '{'))
		return false;
	switch (line.p[0]) {
	case 'm':
		return record_starts(line);
	case 'P':
		return sign_match(SIGN_THREAD_FIRST, line, NULL);
	case 'T':
		return sign_match(SIGN_WIKI_TITLE, line, NULL) &&
		       sign_match(SIGN_WIKI_AUTHOR, slice_ltrim(text), NULL);
	case '[':
		return is_flat_entry(line, slice_first_line(slice_ltrim(text)));
	case '{':
		return slice_has(line, S("\"subject\":")) && slice_has(line, S("\"body\":"));
	default:
		return sign_match(SIGN_LIST_BYLINE, line, NULL);
	}
}

/* Most lines are dismissed by a few of their first bytes. */
static bool may_open_page(struct slice line)
{
	switch (line.p[0]) {
	case 'm':
		return slice_at(line, 1) == 'x';
	case 'P':
	case 'T':
		return slice_at(line, 5) == 'd' || slice_at(line, 5) == ':';
	case '1':
	case '2':
		return slice_at(line, 4) == '-';
	default:
		return line.p[0] == '[' || line.p[0] == '{';
	}
}

static bool is_announced(struct search *search, size_t at)
{
	search->pasting =
		search->pasting ||
		(!search->behind_parts && lead_in_of(search->host, slice_head(search->text, at)));
	return search->pasting;
}

/* A header is found by its From, or by its Date where From is glued to the line above. */
static bool is_telling_field(struct slice line)
{
	char first = to_lower(line.p[0]);

	return (first == 'f' || first == 'd') && slice_at(line, 4) == ':' &&
	       (slice_istarts(line, S("From")) || slice_istarts(line, S("Date")));
}

/* The offset of the next line that is worth a look. Bounded text is searched only for headers. */
static size_t next_line(const struct search *search, struct slice text)
{
	static const bool firsts[256] = {
		['F'] = true, ['f'] = true, ['D'] = true, ['m'] = true, ['P'] = true, ['T'] = true,
		['1'] = true, ['2'] = true, ['['] = true, ['{'] = true, [0xef] = true
	};

	if (search->bounded)
		return scan_pair(text.p, text.n, '\n', ':', sizeof("From:") - 1) + 1;
	return scan_line_of(text.p, text.n, firsts) + 1;
}

static struct leftover search_lines(struct search *search)
{
	struct slice text = search->text;

	for (size_t at = 0; at < text.n; at += next_line(search, slice_from(text, at))) {
		struct slice rest = slice_from(text, at);

		if (slice_eat(&rest, S(UTF8_BOM)) && (at += sizeof(UTF8_BOM) - 1) == text.n)
			break;
		if (is_telling_field(rest) && at >= search->passed) {
			struct leftover mail = find_mail(search, at);

			if (mail.kind)
				return mail;
		} else if (may_open_page(rest) && opens_page(search, rest) &&
			   (at || search->behind_parts) && !is_announced(search, at)) {
			return (struct leftover){ LEFTOVER_PAGE, rest, false };
		}
	}
	return (struct leftover){ search->unclear.n && !search->host->bounded ? LEFTOVER_MAIL
									      : LEFTOVER_NONE,
				  search->unclear, false };
}

/* A page with a single message shows by a line of its site, and its HTML source by the last tag
 * and by words that the source of other pages, which people paste, seldom has. */
static struct slice find_single_page(struct search *search, bool html)
{
	static const struct slice archive_words[] = { SLICE("<pre"), SLICE("mailto:"),
						      SLICE("thread") };
	struct slice text = search->text, above = text;
	size_t tag;
	bool closed = false;

	if (search->pasting)
		return S("");
	for (int i = 0; i < PAGE_END_LINES; i++) {
		struct slice line = take_last_line(&above);

		if (!search->host->page && sign_match(SIGN_SITE, site_without_bullet(line), NULL))
			return slice_from(text, above.n);
		closed |= slice_iends(line, S("</html>")) && line.p[0] != '>';
	}
	if (html || !closed)
		return S("");
	tag = slice_ifind(text, S("<!DOCTYPE html"));
	if (tag == text.n)
		tag = slice_ifind(text, S("<html"));
	if (slice_blank(slice_head(text, tag)) ? !search->behind_parts : is_announced(search, tag))
		return S("");
	text = slice_from(text, tag);
	return search->behind_parts || mentions(text, archive_words, COUNT(archive_words)) ? text
											   : S("");
}

static bool is_binary(struct slice bytes)
{
	/* Bell, backspace, white space, the shifts and escape. */
	const uint32_t usual = 0xff80u | 1u << '\033';
	uint32_t kinds = 0;
	size_t runs = 0;

	if (slice_has(bytes, S("\0ustar")))
		return true;
	for (size_t i = 0; i < bytes.n; i++) {
		unsigned char byte = (unsigned char)bytes.p[i];

		if (i <= MAGIC_REACH && unpack_is_certain(slice_from(bytes, i)))
			return true;
		if (byte < ' ' && !(usual >> byte & 1)) {
			kinds |= 1u << byte;
			runs += !i || bytes.p[i - 1] != bytes.p[i];
		}
	}
	/* Zeros alone are UTF-16, if there are many. */
	return runs >= (kinds & (kinds - 1) ? LEAST_CONTROLS : BINARY_REACH / 8);
}

/* All such data has zeros, but a short bzip2 stream. */
struct slice leftover_binary(struct slice text)
{
	size_t found = text.n;

	for (size_t at = 0; (at += slice_find(slice_from(text, at), S("BZh"))) < found; at++)
		if (unpack_is_certain(slice_from(text, at)))
			found = at;
	for (size_t at = 0; (at += slice_find_byte(slice_from(text, at), '\0')) < found;
	     at += BINARY_REACH / 2) {
		size_t back = at > MAGIC_REACH ? at - MAGIC_REACH : 0;

		if (is_binary(slice_head(slice_from(text, back), BINARY_REACH)))
			found = at;
	}
	return slice_from(text, found < text.n ? slice_line_start(text, found) : found);
}

/* A list's footer starts with a rule or tells how to leave, and a firm's disclaimer is much alike.
 */
static bool is_only_footer(struct slice text)
{
	static const struct slice words[] = { SLICE("subscri"), SLICE("mailing list"),
					      SLICE("listinfo"), SLICE("confidential"),
					      SLICE("virus") };

	text = slice_trim(text);
	return text.n <= NOTE_SIZE ||
	       (text.n <= FOOTER_SIZE &&
		(!is_alnum(text.p[0]) || mentions(text, words, COUNT(words))));
}

struct leftover leftover_find(const struct host *host, const struct mime_end *end)
{
	struct search search = { host, end->text, .behind_parts = end->behind_parts,
				 .bounded = host->bounded && !end->behind_parts };

	struct leftover found = search_lines(&search);
	struct slice rest;

	if (search.bounded || host->only_mail)
		return found;
	rest = end->binary || host->page
		       ? S("")
		       : leftover_binary(slice_head(end->text, end->text.n - found.text.n));
	if (rest.n)
		return (struct leftover){ LEFTOVER_BINARY,
					  slice_from(end->text, slice_before(end->text, rest).n),
					  false };
	if (found.kind)
		return found;
	rest = find_single_page(&search, end->html);
	if (rest.n)
		return (struct leftover){ LEFTOVER_PAGE, rest, false };
	if (end->behind_parts && !is_only_footer(end->text))
		return (struct leftover){ LEFTOVER_TEXT, slice_ltrim(end->text), false };
	return found;
}

void leftover_report(struct leftover leftover, struct place place)
{
	if (leftover.kind == LEFTOVER_MAIL)
		msg_loss(
			place,
			"a further message seems to start here, and got no record of its own; if files were joined, name them singly");
	else if (leftover.kind == LEFTOVER_PAGE)
		msg_loss(
			place,
			"a page or other dump seems to follow a mail here, and got no records of its own; if files were joined, name them singly");
	else if (leftover.kind == LEFTOVER_BINARY)
		msg_loss(
			place,
			"binary or compressed data follows text here, and was left out; if files were joined, name them singly");
	else if (leftover.kind == LEFTOVER_TEXT)
		msg_loss(
			place,
			"text behind the last part of a mail was left out; if files were joined, name them singly");
}
