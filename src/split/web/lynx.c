/* What `lynx -dump` makes of a page. It numbers the links, and lists them at the end:
 *
 *	Reporter: [11]ada at example.org
 *
 *	References
 *
 *	  11. https://lists.example.org/mailman/listinfo/kelp-dev */
#include "base/utf8.h"
#include "split/containers.h"

enum {
	LONGEST_PAGE = 4 << 20, /* the list is not sought further on */
	WIDTH = 80,             /* at which it breaks the lines of a pre element */
	MOST_SKIPPED = 2        /* numbers of links that show nothing */
};

static const struct slice heading = SLICE("\nReferences\n\n");

/* Takes the "[11]" that starts the text, if it is about the next number. */
static bool take_number(struct slice *text, char before, uint64_t *last)
{
	struct slice rest = slice_from(*text, 1);
	uint64_t number;

	if (is_alnum(before) || !slice_take_number(&rest, &number) || !slice_eat(&rest, S("]")) ||
	    number <= *last || number > *last + 1 + MOST_SKIPPED || is_blank(slice_at(rest, 0)))
		return false;
	*last = number;
	*text = rest;
	return true;
}

/* Gives the last number. */
static uint64_t add_without_numbers(struct buf *out, struct slice text, uint64_t last)
{
	while (text.n) {
		size_t plain = slice_find_byte(text, '[');

		buf_add(out, slice_head(text, plain));
		text = slice_from(text, plain);
		if (text.n && !take_number(&text, slice_last(buf_slice(out)), &last)) {
			buf_add_byte(out, '[');
			text = slice_from(text, 1);
		}
	}
	return last;
}

/* A line may have that width by itself, so only the subject and links are joined again. */
static void add_page(struct buf *out, struct slice page)
{
	uint64_t last = 0;

	for (bool in_link = false, in_subject = false; page.n;) {
		struct slice line = slice_take_line(&page);
		bool broken = utf8_length(line) == WIDTH;
		size_t space = slice_rfind(line, S(" "));

		last = add_without_numbers(out, line, last);
		in_subject = broken && (in_subject || slice_starts(line, S("Subject: ")));
		in_link = broken && (space < line.n ? slice_has(slice_from(line, space), S("://"))
						    : in_link || slice_has(line, S("://")));
		if (!in_link && !in_subject)
			buf_add_byte(out, '\n');
	}
}

static bool starts_numbered(struct dump *dump)
{
	struct buf unused = { 0 };
	uint64_t last = 0;

	for (size_t i = 0; i < LINES_AHEAD / 2 && last < 2 && !dump_line(dump, i)->byline &&
			   dump_line(dump, i)->text.n;
	     i++)
		last = add_without_numbers(&unused, dump_line(dump, i)->text, last);
	buf_free(&unused);
	return last >= 2;
}

static bool starts_list(struct slice text)
{
	return pattern_match_any(PATTERNS("%_1. %w", "%_Visible links"), text, NULL);
}

/* The offset of the heading in the window, after reading as far as needed; or 0. */
static size_t find_heading(struct input *in)
{
	for (size_t at = 0, length;
	     at < LONGEST_PAGE && (length = input_line_length(in, at, INPUT_ANY_LENGTH));
	     at += length) {
		struct slice rest;

		if (!at || length != heading.n - 2)
			continue;
		rest = slice_from(input_peek(in, at + 2 * heading.n + 16), at - 1);
		if (slice_eat(&rest, heading) && starts_list(slice_head(rest, heading.n + 16)))
			return at - 1;
	}
	return 0;
}

/* A link may hold a line break, and then goes on behind a tab. */
static void pass_list(struct input *in)
{
	for (size_t length; (length = input_line_length(in, 0, INPUT_ANY_LENGTH)) != 0;
	     splitter_skip(in, length)) {
		struct slice line = slice_head(input_window(in), length);

		if (!slice_blank(line) && line.p[0] != '\t' &&
		    !slice_has(line, S("&In-Reply-To=")) &&
		    !pattern_match_any(PATTERNS("%_%d. %w:", "%_Visible links", "%_Hidden links",
						"%w://%w%$", "[USEMAP]", "Related messages%$"),
				       line, NULL))
			break;
	}
}

bool lynx_read(struct dump *dump)
{
	struct buf text = { 0 };
	struct place origin;
	struct slice page;
	struct input *in = dump->lines.in;
	size_t end;

	if (!dump->at_start || dump->reduced || dump->no_lynx || !starts_numbered(dump))
		return false;
	end = find_heading(in);
	dump->no_lynx = !end;
	if (!end)
		return false;
	end = input_window(in).n - end;
	dump_release(dump, NULL);
	origin = (struct place){ in->name, in->lines + 1 };
	page = slice_head(input_window(in), input_window(in).n - end);
	add_page(&text, page);
	splitter_skip(in, page.n + heading.n);
	pass_list(in);
	if (!containers_read_text(dump->splitter, origin, buf_slice(&text), false))
		refuse_markup(dump->splitter, origin, "text");
	buf_free(&text);
	return true;
}
