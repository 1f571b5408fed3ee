/* Where `cat` joined a file that lacked its last newline, the next page starts in mid-line:
 *
 *	users@infra.apache.org[jira] [Updated] (KELP-7) Tide table is off
 *
 * Each rule gives the offset of such a start, or 0. The line below has to confirm it. */
#include "mail/header.h"
#include "split/containers.h"

/* A page's first line starts within so many bytes of the joined line's end. */
enum { JOIN_REACH = 1000 };

/* A search's result, or 0 if it found nothing. */
static size_t offset_or_0(size_t offset, struct slice text)
{
	return offset < text.n ? offset : 0;
}

/* The same, but also 0 where a space stands before the offset. */
static size_t if_glued(size_t offset, struct slice text)
{
	return is_blank(slice_at(text, offset - 1)) ? 0 : offset_or_0(offset, text);
}

/* Whether a line is what stands below a subject. */
static bool follows_subject(struct dump *dump)
{
	const struct line *next = dump_line(dump, 1);

	return next->byline || mark_opening(lines_passage(&dump->lines, 1)) ||
	       sign_match(SIGN_THREAD_REPLY, next->text, NULL) || header_is_writers(next->text) ||
	       slice_has(next->text, S(" at "));
}

/* Whether a line cannot be a subject that merely mentions a tracker's. */
static bool is_no_subject(struct dump *dump, struct slice before)
{
	enum page page = dump->draft.page;

	return ((page == PAGE_DATED_LIST || page == PAGE_UNDATED_LIST) &&
		!dump->draft.text_lines) ||
	       site_is_pager(before) || mark_opening(before);
}

/* A link in brackets is confirmed by what follows it, which a wrap puts on the lines below. */
static bool opens_notification(struct dump *dump, struct slice start)
{
	char link[PATTERN_REACH] = "[ ";
	struct slice below;

	if (!slice_eq(start, S("[")))
		return slice_at(start, 1) == ' ' && mark_opening(start);
	if (slice_at(dump_line(dump, 2)->text, 0) != ']')
		return false;
	below = slice_head(dump_line(dump, 1)->text, sizeof(link) - 2);
	memcpy(link + 2, below.p, below.n);
	return mark_opening((struct slice){ link, below.n + 2 });
}

/* The offset of the next "[" at which a page could start; the first is sought from 0. */
static size_t next_bracket(struct slice text, size_t i)
{
	if (text.n > i + JOIN_REACH)
		i = text.n - JOIN_REACH;
	return i + 1 + slice_find_byte(slice_from(text, i + 1), '[');
}

bool joins_has_bracket(struct slice line, bool only_glued)
{
	line = slice_rtrim(line);
	for (size_t i = 0; (i = next_bracket(line, i)) < line.n;)
		if ((!only_glued || !is_blank(line.p[i - 1])) &&
		    (i + 1 == line.n || line.p[i + 1] == ' ' || mark_subject(slice_from(line, i))))
			return true;
	return false;
}

/* A tracker's subject, or the link that opens its text. After a space, or after the "]" of a
 * subject, either can be a part of the line. */
static size_t find_bracket(struct dump *dump, const struct line *line)
{
	struct slice text = line->text;

	for (size_t i = 0; (i = next_bracket(text, i)) < text.n;) {
		struct slice before = slice_head(text, i), start = slice_from(text, i);
		bool glued = !is_blank(text.p[i - 1]) && !(line->subject && text.p[i - 1] == ']');

		if (!glued && line->subject)
			continue;
		if (!dump_line(dump, 1)->subject && mark_subject(start) &&
		    (glued || (!line_is_subject_like(line) && is_no_subject(dump, before))) &&
		    follows_subject(dump))
			return i;
		if (glued && opens_notification(dump, start))
			return i;
	}
	return 0;
}

/* "Re: Tides", glued to a word, above a byline. */
static size_t find_reply(struct dump *dump, const struct line *line)
{
	if (!dump_line(dump, 1)->byline || line_is_subject_like(line))
		return 0;
	return if_glued(signs_find_last(reply_prefixes, line->text), line->text);
}

static size_t find_banner(struct dump *dump, const struct line *line)
{
	struct slice next = dump_line(dump, 1)->text;

	if (sign_match(SIGN_THREAD_FIRST, next, NULL))
		return offset_or_0(signs_find_last(signs[SIGN_THREAD_BANNER], line->text),
				   line->text);
	if (sign_match(SIGN_WIKI_AUTHOR, next, NULL) &&
	    !sign_match(SIGN_WIKI_TITLE, line->text, NULL))
		return offset_or_0(signs_find_last(signs[SIGN_WIKI_TITLE], line->text), line->text);
	return 0;
}

static size_t find_separator(struct dump *dump, const struct line *line)
{
	size_t at;

	if (line->text.p[0] == '>' || !header_name_length(dump_line(dump, 1)->whole))
		return 0;
	at = if_glued(slice_rfind(line->text, S(JOINED_MBOX)), line->text);
	return mbox_is_separator(slice_from(line->text, at)) ? at : 0;
}

/* A flattened raw message, which confirms itself. */
static size_t find_rawview(struct dump *dump, const struct line *line)
{
	size_t at = if_glued(slice_find(line->text, S(JOINED_RAWVIEW)), line->text);

	(void)dump;
	return at && rawview_opens(slice_from(line->text, at)) ? at : 0;
}

static bool has_short_footer(struct slice line)
{
	for (const struct marks *const *row = tracker_marks; *row; row++)
		if ((*row)->short_footer && footer_find((*row)->footers, line) < line.n)
			return true;
	return false;
}

/* The offset behind the last such words, if it is further on than `end`. */
static size_t pass_last_words(const char *const *words, struct slice text, size_t end)
{
	size_t at = signs_find_last(words, text);
	struct match match;

	if (at == text.n || !pattern_match_any(words, slice_from(text, at), &match))
		return end;
	return text.n - match.rest.n > end ? text.n - match.rest.n : end;
}

/* Anything that is glued to a page's known last words. Here the footer is what confirms it. */
static size_t find_page_end(struct dump *dump, const struct line *line)
{
	struct slice text = line->text;
	size_t end;

	if (line->subject || (!dump_has_footer(dump) && !has_short_footer(text)))
		return 0;
	end = pass_last_words(signs[SIGN_PAGE_END], text, 0);
	for (const struct marks *const *row = tracker_marks; *row; row++)
		end = pass_last_words((*row)->last_words, text, end);
	return is_alnum(slice_at(text, end)) || slice_at(text, end) == '[' ? end : 0;
}

/* A subject above its byline or body, or a first line of a body above the next subject. These are
 * nearly all lines of a result list, and none of the slower rules fits them. */
static bool is_plain_entry(struct dump *dump, const struct line *line)
{
	const struct line *next = dump_line(dump, 1);

	if (line->subject)
		return next->byline || slice_at(next->text, 0) == '[';
	return next->subject && !dump->draft.text_lines;
}

static size_t find_join(struct dump *dump, const struct line *line, unsigned heeded)
{
	static const unsigned brackets[CUE_LINES] = { CUE_BRACKET };
	static const struct {
		size_t (*find)(struct dump *, const struct line *);
		unsigned cues[CUE_LINES];
	} rules[] = {
		{ find_reply, { 0, CUE_BYLINE } },     { find_banner, { CUE_JOIN } },
		{ find_separator, { CUE_JOIN } },      { find_rawview, { CUE_JOIN } },
		{ find_page_end, { CUE_LAST_WORDS } },
	};
	size_t at = dump_is_cued(dump, brackets, heeded) ? find_bracket(dump, line) : 0;

	if (is_plain_entry(dump, line))
		return at;
#pragma GCC unroll 8
	for (size_t i = 0; i < COUNT(rules); i++)
		if (!at && dump_is_cued(dump, rules[i].cues, heeded))
			at = rules[i].find(dump, line);
	return at;
}

void joins_part(struct dump *dump, unsigned heeded)
{
	const struct line *line = dump_line(dump, 0);
	size_t at = line->parted || line->cut ? 0 : find_join(dump, line, heeded);

	if (at)
		lines_part(&dump->lines, at);
}
