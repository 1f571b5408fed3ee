#include "split/leftover.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "record/read.h"
#include "split/containers.h"
#include "split/search.h"

#define HTML_END S("</html>")

enum {
	PAGE_END_LINES = 6, /* a page has a line of its site this near its end */
	FLAT_SIZE = 60,     /* a notification on one line is longer */
	NOTE_SIZE = 400,    /* any text this short may stand behind a multipart's end */
	FOOTER_SIZE = 3000  /* and this short, if it looks like a footer */
};

/* A subject above a notification on one line. The lines of a log start with a bracket too. */
static bool is_flat_entry(struct slice subject, struct slice body)
{
	return body.n > FLAT_SIZE && !slice_starts(body, slice_head(subject, 2)) &&
	       mark_subject(subject) && mark_sure_opening(body);
}

static bool holds_mail_json(struct slice text)
{
	return (slice_has(text, S("\"subject\":")) && slice_has(text, S("\"body\":"))) ||
	       slice_has(text, S("\\nSubject: "));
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
		return holds_mail_json(line);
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

/* A header is found by its From, or by its Date where From is glued to the line above. */
static bool is_telling_field(struct slice line)
{
	char first = to_lower(line.p[0]);

	return (first == 'f' || first == 'd') && slice_at(line, 4) == ':' &&
	       (slice_istarts(line, S("From")) || slice_istarts(line, S("Date")));
}

/* The offset of the next line that is worth a look. */
static size_t next_line(const struct search *search, struct slice text)
{
	static const bool firsts[256] = {
		['F'] = true, ['f'] = true, ['D'] = true, ['m'] = true, ['P'] = true, ['T'] = true,
		['1'] = true, ['2'] = true, ['['] = true, ['{'] = true, [0xef] = true
	};

	if (search->only_headers)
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
		/* Within a page, as within any unbounded text, "date:" is prose. */
		if (is_telling_field(rest) && (!at || !search->host->page || rest.p[0] != 'd') &&
		    at >= search->passed) {
			struct leftover mail = further_mail(search, at);

			if (mail.kind)
				return mail;
		} else if (may_open_page(rest) && opens_page(search, rest) &&
			   (at || search->behind_parts) && !further_is_announced(search, at)) {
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

	if (search->pasting ||
	    (search->host->page && scan_pair(text.p, text.n, '<', '>', HTML_END.n - 1) == text.n))
		return S("");
	for (int i = 0; i < PAGE_END_LINES; i++) {
		struct slice line = take_last_line(&above);

		if (!search->host->page && sign_match(SIGN_SITE, site_without_bullet(line), NULL))
			return slice_from(text, above.n);
		closed |= slice_iends(line, HTML_END) && line.p[0] != '>';
	}
	if (html || !closed)
		return S("");
	tag = slice_ifind(text, S("<!DOCTYPE html"));
	if (tag == text.n)
		tag = slice_ifind(text, S("<html"));
	if (slice_blank(slice_head(text, tag)) ? !search->behind_parts
					       : further_is_announced(search, tag))
		return S("");
	text = slice_from(text, tag);
	return search->behind_parts || mentions(text, archive_words, COUNT(archive_words)) ? text
											   : S("");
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
				 .bounded = host->bounded && !end->behind_parts,
				 .blank = slice_run(end->text, is_space) };
	struct leftover found;
	struct slice rest;

	search.only_headers =
		search.bounded ||
		(host->page && !(slice_has(end->text, S("\n{")) && holds_mail_json(end->text)));
	found = search_lines(&search);
	if (host->only_mail)
		return found;
	rest = slice_head(end->text, end->text.n - (found.kind ? found.text.n : 0));
	rest = end->binary || host->page || (search.bounded && !end->zeros)
		       ? S("")
		       : binary_find(rest, search.bounded);
	if (rest.n)
		return (struct leftover){ LEFTOVER_BINARY,
					  slice_from(end->text, slice_before(end->text, rest).n),
					  false };
	if (found.kind || search.bounded)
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
	static const char *const causes[] = {
		[LEFTOVER_MAIL] =
			"a further message seems to start here, and got no record of its own",
		[LEFTOVER_PAGE] =
			"a page or other dump seems to start here, and got no records of its own",
		[LEFTOVER_BINARY] = "binary or compressed data follows text here, and was left out",
		[LEFTOVER_TEXT] = "text behind the last part of a mail was left out",
	};

	if (leftover.kind)
		msg_loss(place, "%s; if files were joined, name them singly",
			 causes[leftover.kind]);
}
