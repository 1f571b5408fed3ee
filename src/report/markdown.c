#include "report/markdown.h"
#include "base/text.h"
#include "base/utf8.h"
#include "report/url.h"

enum {
	LEAST_FENCE = 3,
	FENCE_WIDTH = 100,  /* a longer line must be scrolled */
	LONGEST_TICKS = 80, /* a longer run of backticks in a fenced text is parted */
	LONGEST_PROSE =
		10000, /* a longer line is fenced, so that only such lines are ever parted */
};

#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

static bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

static bool is_tick(char c)
{
	return c == '`';
}

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '_' || c == '-' || c == '.' || c == '/' || c == '+';
}

static bool is_emoji_byte(char c)
{
	return is_alnum(c) || c == '_' || c == '-' || c == '+';
}

/* The length of the "@ada", "a@example.org", "#12", "acme/kelp!3", "GH-12", ":smile:" or a wiki
 * link's "[[" that starts the text, whose first `name` bytes are a name's; else 0. A forge finds
 * them behind escapes too. */
static size_t code_length(struct slice text, size_t name)
{
	struct slice rest = slice_from(text, name + 1), head = slice_head(text, name);
	char mark = slice_at(text, name);
	size_t n = 0;

	if (mark == '[' && !name) {
		n = slice_at(rest, 0) == '[';
	} else if (mark == '@' && (is_alnum(slice_at(rest, 0)) || slice_at(rest, 0) == '_')) {
		for (n = slice_run(rest, is_name_byte); rest.p[n - 1] == '.';)
			n--;
	} else if (mark == '#' || mark == '!') {
		n = is_digit(slice_at(rest, 0)) ? slice_run(rest, is_alnum) : 0;
	} else if (mark == ':' && !name) {
		n = slice_run(rest, is_emoji_byte);
		n = n && slice_at(rest, n) == ':' && !is_alnum(slice_at(rest, n + 1)) &&
				    (slice_run(rest, is_digit) < n || n > 2)
			    ? n + 1
			    : 0;
	}
	if (n)
		return name + 1 + n;
	for (size_t i = 0; (i += slice_ifind(slice_from(head, i), S("GH-"))) < name; i++)
		if (is_digit(slice_at(head, i + 3)) && !is_alnum(slice_at(head, i - 1)))
			return name;
	return 0;
}

static void add_escaped(struct buf *out, struct slice text)
{
	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];

		if (is_one_of(c, "\\`*[]<>|~&$") ||
		    (c == '_' &&
		     !(is_alnum(slice_at(text, i - 1)) && is_alnum(slice_at(text, i + 1)))))
			buf_add_byte(out, '\\');
		buf_add_byte(out, (char)(is_space(c) ? ' ' : c));
	}
}

static void add_between(struct buf *out, char before, struct slice text, char behind)
{
	buf_add_byte(out, before);
	buf_add(out, text);
	buf_add_byte(out, behind);
}

/* Between backticks, "#383" would be shown with a spot of that colour. */
static bool is_colour(struct slice code)
{
	return code.p[0] == '#' && (code.n == 4 || code.n == 5 || code.n == 7 || code.n == 9);
}

static void add_words(struct buf *out, struct slice text, bool links)
{
	bool behind_code = false;

	for (size_t n; text.n; text = slice_from(text, n)) {
		size_t name = slice_run(text, is_name_byte),
		       url = links && name ? url_length(text) : 0;
		/* An address that was cut short would lead astray. */
		size_t code = !url ? code_length(text, name)
			      : slice_has(slice_head(text, url), S(ELLIPSIS)) ? url
									      : 0;

		n = code ? code : url ? url : name ? name : 1;
		if (url && !code) {
			add_between(out, '<', slice_head(text, n), '>');
		} else if (!code) {
			add_escaped(out, slice_head(text, n));
		} else if (is_colour(slice_head(text, n))) {
			buf_add(out, S("<code>"));
			buf_add(out, slice_head(text, n));
			buf_add(out, S("</code>"));
			code = 0;
		} else if (!behind_code) {
			add_between(out, '`', slice_head(text, n), '`');
		} else {
			/* Two backticks in a row would end nothing, so the code goes on. */
			out->n--;
			buf_add(out, slice_head(text, n));
			buf_add_byte(out, '`');
		}
		behind_code = code > 0;
	}
}

void markdown_add_words(struct buf *out, struct slice text)
{
	add_words(out, text, true);
}

void markdown_add_link(struct buf *out, struct slice words, struct slice url)
{
	bool fit = url.n && url_length(url) == url.n;

	if (fit)
		buf_add_byte(out, '[');
	add_words(out, words, !fit);
	if (fit) {
		buf_add(out, S("]("));
		add_between(out, '<', url, '>');
		buf_add_byte(out, ')');
	}
}

/* A carriage return ends a line of Markdown too. */
static struct slice take_line(struct slice *rest)
{
	size_t n = 0;
	struct slice line;

	while (n < rest->n && rest->p[n] != '\n' && rest->p[n] != '\r')
		n++;
	line = slice_head(*rest, n);
	*rest = slice_from(*rest, n);
	if (!slice_eat(rest, S("\r\n")))
		*rest = slice_from(*rest, 1);
	return line;
}

/* An indent or columns. One space before an item of a list is neither. */
static bool has_layout(struct slice line)
{
	line = slice_rtrim(line);
	if (line.n > LONGEST_PROSE)
		return true;
	if (!slice_eat(&line, S(" - ")))
		slice_eat(&line, S(" * "));
	return is_blank(slice_at(line, 0)) || slice_find_byte(line, '\t') < line.n ||
	       slice_has(line, S("   "));
}

/* Takes the empty lines at the start, and then lines up to the next empty one. */
static struct slice take_paragraph(struct slice *rest, bool *laid_out)
{
	struct slice paragraph = { 0 };

	*laid_out = false;
	while (rest->n) {
		struct slice line = take_line(rest);

		if (slice_blank(line)) {
			if (paragraph.n)
				break;
			continue;
		}
		paragraph.p = paragraph.n ? paragraph.p : line.p;
		paragraph.n = (size_t)(line.p - paragraph.p) + line.n;
		*laid_out |= has_layout(line);
	}
	return paragraph;
}

/* At a line's start, more marks begin a heading, a list, a rule or a definition. */
static void add_prose(struct buf *out, struct slice text)
{
	while (text.n) {
		struct slice line = slice_trim(take_line(&text));
		size_t digits = slice_run(line, is_digit);
		char mark = slice_at(line, digits);

		if (digits ? is_one_of(mark, ".)") &&
				     slice_blank(slice_head(slice_from(line, digits + 1), 1))
			   : is_one_of(mark, "#+-=:") &&
				     !code_length(line, slice_run(line, is_name_byte))) {
			buf_add(out, slice_head(line, digits));
			buf_add_byte(out, '\\');
			line = slice_from(line, digits);
		}
		markdown_add_words(out, line);
		buf_add_byte(out, '\n');
	}
	buf_add_byte(out, '\n');
}

static void add_fenced(struct buf *out, struct slice text)
{
	size_t fence = LEAST_FENCE, run = 0;

	text = text_trim_lines(text);
	if (!text.n)
		return;
	for (size_t i = 0; i < text.n; i++) {
		run = is_tick(text.p[i]) ? run + 1 : 0;
		if (run >= fence && run <= LONGEST_TICKS)
			fence = run + 1;
	}
	buf_add_repeated(out, S("`"), fence);
	buf_add(out, S("text\n"));
	while (text.n) {
		struct slice line = take_line(&text);

		for (size_t i = 0; fence > LONGEST_TICKS && i < line.n; i++) {
			run = !is_tick(line.p[i]) ? 0 : i ? run + 1 : 1;
			if (run > LONGEST_TICKS) {
				buf_add(out, slice_head(line, i));
				buf_add(out, S(ZERO_WIDTH_SPACE));
				line = slice_from(line, i);
				i = 0;
				run = 1;
			}
		}
		buf_add(out, line);
		buf_add_byte(out, '\n');
	}
	buf_add_repeated(out, S("`"), fence);
	buf_add(out, S("\n\n"));
}

static bool is_long_sentence(struct slice line)
{
	return line.n > FENCE_WIDTH && is_upper(line.p[0]) &&
	       is_one_of(slice_at(line, 1 + slice_run(slice_from(line, 1), is_lower)), " ,'") &&
	       is_one_of(slice_last(slice_rtrim(line)), ".:?!") && !has_layout(line);
}

/* People write right above and below a log, and a quoted text may have lost its empty lines. */
static void add_laid_out(struct buf *out, struct slice text)
{
	for (struct slice rest = text; rest.n;) {
		struct slice line = take_line(&rest);

		if (!is_long_sentence(line))
			continue;
		add_fenced(out, slice_before(text, line));
		add_prose(out, line);
		text = rest;
	}
	add_fenced(out, text);
}

void markdown_add_text(struct buf *out, struct slice text)
{
	bool laid_out;

	for (struct slice paragraph = take_paragraph(&text, &laid_out); paragraph.n;) {
		struct slice block = paragraph;
		bool fenced = laid_out;

		while ((paragraph = take_paragraph(&text, &laid_out)).n && fenced && laid_out)
			block.n = (size_t)(paragraph.p - block.p) + paragraph.n;
		if (fenced)
			add_laid_out(out, block);
		else
			add_prose(out, block);
	}
}

void markdown_take_part(struct buf *out, struct slice *rest, struct slice *fence, size_t most)
{
	const size_t longest_fence = LONGEST_TICKS + sizeof("`text\n");
	struct slice part = utf8_head(*rest, most - fence->n - (fence->n ? sizeof("text") : 0));
	size_t end;

	if (fence->n) {
		buf_add(out, *fence);
		buf_add(out, S("text\n"));
	}
	if (part.n < rest->n) {
		part = utf8_head(*rest, most - 2 * longest_fence);
		end = slice_rfind(part, S("\n"));
		if (part.n - end <= (size_t)3 * LONGEST_PROSE)
			part = slice_head(part, end + 1);
	}
	*rest = slice_from(*rest, part.n);
	buf_add(out, part);
	while (part.n) {
		struct slice line = slice_take_line(&part);
		struct slice ticks = slice_head(line, slice_run(line, is_tick));

		if (ticks.n >= (fence->n ? fence->n : LEAST_FENCE))
			*fence = fence->n ? S("") : ticks;
	}
	if (fence->n) {
		buf_add(out, slice_last(buf_slice(out)) == '\n' ? S("") : S("\n"));
		buf_add(out, *fence);
	}
}
