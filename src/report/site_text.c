/* What people wrote, on a page. No markup of any tracker is read: every character stays, and only
 * the typeface and the links are chosen. */
#include "base/text.h"
#include "base/utf8.h"
#include "event/aliases.h"
#include "report/site_parts.h"
#include "report/url.h"

enum { LONGEST_CODE_LINE = 160, LONGEST_NUMBER = 20, MOST_REFS_ASKED = 200 };

static bool is_word_byte(char c)
{
	return is_alnum(c) || c == '_';
}

/* The issue that a tracker reads at offset i, and in *rest what follows its number. */
static const struct entry *entry_at(struct site *site, struct slice text, size_t i,
				    struct slice *rest)
{
	struct link link;

	if (!refs_read_at(text, i, &link) || is_word_byte(slice_at(link.rest, 0)) ||
	    slice_starts(link.rest, S(ELLIPSIS)))
		return NULL;
	*rest = link.rest;
	return site_entry(site, alias_of_key(&site->scratch, link_key(&site->scratch, &link)));
}

/* Reads "#1234" or the 12 of "bug 12". A small "#12" is often a step or a frame of a stack, so it
 * takes such a word, or a tracker that has read it as a reference. */
static const struct entry *entry_of_number(struct site *site, const struct story *story,
					   struct slice before, struct slice number)
{
	static const struct slice ours[] = { SLICE("bug"), SLICE("issue"), SLICE("ticket") };
	static const struct slice others[] = { SLICE("comment"), SLICE("attachment"),
					       SLICE("build") };
	struct slice word, key;
	bool marked = !is_word_byte(number.p[0]), meant;

	if (is_word_byte(slice_last(before)) || slice_last(before) == '&')
		return NULL;
	before = slice_head(before, before.n - is_space(slice_last(before)));
	for (word = slice_from(before, before.n); word.p != before.p && is_alpha(word.p[-1]);
	     word.n++)
		word.p--;
	meant = slice_among(word, ours, COUNT(ours));
	if (slice_among(word, others, COUNT(others)) || (!marked && !meant))
		return NULL;
	key = marked ? text_join(&site->scratch, story->project, number)
		     : key_make(&site->scratch, story->project, number);
	for (size_t i = 0; i < story->refs.count && i < MOST_REFS_ASKED; i++)
		meant |= slice_eq(story->refs.items[i], key);
	return meant || number.n > sizeof("#12") - 1 ? site_entry(site, key) : NULL;
}

static void open_local(struct site *site, const struct entry *entry, struct slice comment)
{
	PAGE_WITH(site, "<a href=\"$$$\" title=\"$\">", entry->file,
		  comment.n ? S("#comment-") : S(""), comment, entry->title);
}

/* A link to an issue on the old tracker leads to its page here. */
static bool open_url(struct site *site, struct slice url)
{
	struct slice rest, kind;
	const struct entry *entry = entry_at(site, url, 0, &rest);

	if (entry && (!rest.n || rest.p[0] == '#' || rest.p[0] == '?'))
		open_local(site, entry, link_anchor_number(rest, &kind));
	else if (page_may_link(site, url))
		PAGE_WITH(site, "<a href=\"$\" rel=\"nofollow\">", url);
	else
		return false;
	return true;
}

/* Adds the word or the link that starts at offset i, and gives its length. */
static size_t add_word(struct site *site, const struct story *story, struct slice text, size_t i)
{
	struct slice word = slice_from(text, i), rest;
	size_t n = 1 + slice_run(slice_from(word, 1), is_word_byte), url = url_length(word);
	const struct entry *entry = NULL;
	bool linked = false;

	if (url) {
		n = url;
		linked = open_url(site, slice_head(word, n));
	} else if (is_upper(word.p[0]) && is_digit(slice_at(word, n + 1))) {
		entry = entry_at(site, text, i, &rest);
		n = entry ? word.n - rest.n : n;
	} else if (n <= LONGEST_NUMBER && is_digit(word.p[n - 1])) {
		entry = entry_of_number(site, story, slice_head(text, i), slice_head(word, n));
	}
	if (entry)
		open_local(site, entry, S(""));
	page_escape(site, slice_head(word, n));
	if (entry || linked)
		PAGE(site, "</a>");
	return n;
}

static bool starts_no_word(char c)
{
	return !is_word_byte(c) && c != '#' && c != '!';
}

static void add_linked(struct site *site, const struct story *story, struct slice text)
{
	for (size_t i = 0; i < text.n;) {
		struct slice rest = slice_from(text, i);
		size_t n = slice_run(rest, starts_no_word);

		/* The mark of a number alone, so that it swallows no link behind it. */
		if (!n && !is_word_byte(rest.p[0]) && !is_digit(slice_at(rest, 1)))
			n = 1;
		page_escape(site, slice_head(rest, n));
		i += n ? n : add_word(site, story, text, i);
	}
}

void page_value(struct site *site, const struct story *story, struct slice text)
{
	add_linked(site, story, page_mask(site, text));
}

/* What ends the block that a line opens, as "{code:java}" or "{{{" does; else it is empty. */
static struct slice fence_end(struct slice line)
{
	static const struct slice fences[][2] = {
		{ SLICE("{code"), SLICE("{code}") }, { SLICE("{noformat"), SLICE("{noformat}") },
		{ SLICE("{{{"), SLICE("}}}") },      { SLICE("```"), SLICE("```") },
		{ SLICE("<pre>"), SLICE("</pre>") },
	};

	line = slice_ltrim(line);
	for (size_t i = 0; i < COUNT(fences); i++)
		if (slice_eat(&line, fences[i][0]))
			return slice_has(line, fences[i][1]) ? S("") : fences[i][1];
	return S("");
}

static bool is_quoted(struct slice line)
{
	return slice_at(slice_ltrim(line), 0) == '>';
}

/* A line of a program, a patch, a table, a stack or a log. */
static bool is_laid_out(struct slice line)
{
	static const char *const starts[] = { "$ ",     "+++ ",     "--- ",        "@@ ",
					      "diff -", "#include", "Caused by: ", "Traceback ",
					      "[INFO",  "[WARN",    "[ERROR",      "[DEBUG" };
	struct slice words = slice_trim(line),
		     first = slice_head(words, sizeof("yyyy-mm-dd hh:mm:ss"));
	bool is_item = slice_starts(words, S("* ")) || slice_starts(words, S("- "));

	for (size_t i = 0; i < COUNT(starts); i++)
		if (slice_starts(words, slice_of(starts[i])))
			return true;
	if ((slice_starts(words, S("at ")) && slice_has(words, S("("))) ||
	    (words.n && strchr(";{}", slice_last(words)) && !slice_ends(words, S("}}"))))
		return true;
	/* "10:00:01 ready", "[  1.25] ready" and "#0 0x4005d0" */
	if ((slice_run(first, is_digit) >= 2 && slice_has(first, S(":"))) ||
	    (slice_at(first, 0) == '[' && slice_has(first, S(".")) && slice_has(first, S("] "))) ||
	    (slice_at(first, 0) == '#' && slice_has(first, S(" 0x"))))
		return true;
	return line.n <= LONGEST_CODE_LINE && !is_item &&
	       (slice_run(line, is_blank) > 1 || slice_has(line, S("\t")) ||
		slice_has(words, S("   ")));
}

enum block { BLOCK_PROSE, BLOCK_QUOTED, BLOCK_LAID_OUT, BLOCK_FENCED };

/* Takes lines up to a blank one, a fence, or the start or the end of a quotation. A third of them
 * make a log, and a sentence that leads up to one is not part of it. */
static enum block take_paragraph(struct slice *rest, struct slice *paragraph)
{
	bool quoted = is_quoted(slice_first_line(*rest)), leads_up = false;
	size_t lines = 0, laid_out = 0;
	struct slice all = *rest;

	for (struct slice ahead = all; ahead.n; *rest = ahead, lines++) {
		struct slice line = slice_take_line(&ahead);
		bool is_log = is_laid_out(line);

		if (slice_blank(line) || is_quoted(line) != quoted || fence_end(line).n ||
		    (leads_up && is_log && !quoted))
			break;
		laid_out += is_log;
		leads_up = !laid_out && slice_last(slice_rtrim(line)) == ':';
	}
	*paragraph = slice_rtrim(slice_head(all, all.n - rest->n));
	if (!lines)
		return BLOCK_FENCED;
	return quoted ? BLOCK_QUOTED : 3 * laid_out >= lines ? BLOCK_LAID_OUT : BLOCK_PROSE;
}

static struct slice skip_blank_lines(struct slice text)
{
	for (struct slice ahead = text; ahead.n && slice_blank(slice_take_line(&ahead));)
		text = ahead;
	return text;
}

/* Takes the paragraphs that go on with a log, and gives it with them. */
static struct slice take_log(struct slice *rest, struct slice log)
{
	for (;;) {
		struct slice ahead = skip_blank_lines(*rest), more;

		if (take_paragraph(&ahead, &more) != BLOCK_LAID_OUT)
			return log;
		log.n = (size_t)(more.p - log.p) + more.n;
		*rest = ahead;
	}
}

static void add_fenced(struct site *site, const struct story *story, struct slice *rest)
{
	struct slice line = slice_take_line(rest), end = fence_end(line);
	struct slice inside = slice_head(*rest, slice_find(*rest, end));

	*rest = slice_from(*rest, inside.n);
	PAGE(site, "<pre><span class=\"fence\">");
	page_escape(site, line);
	PAGE(site, "</span>\n");
	add_linked(site, story, inside);
	if (slice_eat(rest, end))
		PAGE_WITH(site, "<span class=\"fence\">$</span>", end);
	PAGE(site, "</pre>\n");
}

void page_text(struct site *site, const struct story *story, struct slice text)
{
	static const struct slice tags[] = { [BLOCK_PROSE] = SLICE("p"),
					     [BLOCK_QUOTED] = SLICE("blockquote"),
					     [BLOCK_LAID_OUT] = SLICE("pre") };

	PAGE(site, "<div class=\"text\">\n");
	for (text = page_mask(site, text); (text = skip_blank_lines(text)).n;) {
		struct slice paragraph;
		enum block block = take_paragraph(&text, &paragraph);

		if (block == BLOCK_FENCED) {
			add_fenced(site, story, &text);
			continue;
		}
		PAGE_WITH(site, "<$>", tags[block]);
		add_linked(site, story,
			   block == BLOCK_LAID_OUT ? take_log(&text, paragraph) : paragraph);
		PAGE_WITH(site, "</$>\n", tags[block]);
	}
	PAGE(site, "</div>\n");
}
