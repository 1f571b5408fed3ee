#include "event/notice.h"
#include "base/scan.h"
#include "base/text.h"
#include "base/tsv.h"
#include "base/utf8.h"
#include "event/tracker.h"
#include "html/html.h"

enum {
	START_SIZE = 1536,
	LIST_FOOTER_SIZE = 400, /* a list's footer starts no further than this from the end */
	SURE_FOOTER_START = 14, /* fewer of a footer's first bytes could be anyone's words */
};

struct header {
	struct slice name, value;
};

struct slice notice_column(const struct notice *n, enum column column)
{
	return n->rec->escaped ? tsv_text(n->arena, n->rec->column[column])
			       : n->rec->column[column];
}

void notice_open(struct notice *n, const struct record *rec, struct arena *arena)
{
	*n = (struct notice){
		.rec = rec,
		.arena = arena,
		.layout = record_layout(rec),
		.flags = record_flags(rec),
	};
	if (rec->escaped && rec->column[COLUMN_BODY].n)
		n->pending = rec->column[COLUMN_BODY];
	else
		n->source = rec->column[COLUMN_BODY];
	n->subject = notice_column(n, COLUMN_SUBJECT);
	n->name = notice_column(n, COLUMN_NAME);
	n->address = notice_column(n, COLUMN_ADDRESS);
}

struct slice notice_id(const struct notice *n)
{
	struct slice id = n->rec->column[COLUMN_ID];

	slice_eat(&id, S("<"));
	slice_chop(&id, S(">"));
	return id;
}

static void index_headers(struct notice *n)
{
	struct slice rest = notice_column(n, COLUMN_HEADERS);

	n->has_headers = true;
	if (rest.n)
		n->headers = arena_alloc(n->arena, (scan_count(rest.p, rest.n, '\n') + 1) *
							   sizeof(*n->headers));
	while (rest.n) {
		struct header *header = &n->headers[n->header_count++];

		header->value = slice_take_line(&rest);
		header->name = slice_take(&header->value, ':');
	}
}

bool notice_next_header(struct notice *n, struct slice name, size_t *cursor, struct slice *value)
{
	if (!n->has_headers)
		index_headers(n);
	for (size_t i = *cursor; i < n->header_count; i++) {
		if (slice_ieq(n->headers[i].name, name)) {
			*value = slice_trim(n->headers[i].value);
			*cursor = i + 1;
			return true;
		}
	}
	return false;
}

struct slice notice_header(struct notice *n, struct slice name)
{
	struct slice value = S("");
	size_t cursor = 0;

	notice_next_header(n, name, &cursor, &value);
	return value;
}

bool notice_is_unsigned(const struct notice *n)
{
	return !n->name.n && !n->address.n;
}

bool notice_has_subject(const struct notice *n)
{
	return n->subject.n && (n->layout == LAYOUT_MAIL || !notice_is_unsigned(n));
}

/* The text is unescaped into one place, so slices of an earlier, shorter result stay good. */
static struct slice unescape_to(struct notice *n, size_t size)
{
	if (!n->pending.n || n->source.n >= size)
		return n->source;
	if (!n->unescaped)
		n->source.p = n->unescaped = arena_alloc(n->arena, n->pending.n);
	n->source.n += tsv_unescape(n->unescaped + n->source.n, size - n->source.n, &n->pending);
	return n->source;
}

struct slice notice_source(struct notice *n)
{
	return unescape_to(n, SIZE_MAX);
}

struct slice notice_body(struct notice *n)
{
	if (!n->flags.html)
		return notice_source(n);
	if (!n->has_reduced)
		n->reduced = html_text(n->arena, notice_source(n), NULL);
	n->has_reduced = true;
	return n->reduced;
}

struct slice notice_start(struct notice *n)
{
	struct slice start = n->flags.html ? notice_body(n) : unescape_to(n, START_SIZE);

	return start.n < START_SIZE ? start : utf8_whole(slice_head(start, START_SIZE));
}

static bool is_underscore(char c)
{
	return c == '_';
}

/*	_______________________________________________
 *	Kelp-dev mailing list
 *	Kelp-dev@lists.example.org */
bool notice_is_list_footer(struct slice text)
{
	struct slice below = slice_from(text, slice_run(text, is_underscore));

	return text.n - below.n >= sizeof("____________________") &&
	       pattern_match_any(PATTERNS("%_%t mailing list%$", "%_%t mailing list -- ",
					  "%_%w mailing list %w@", "%_%w mailing list %w at "),
				 below, NULL);
}

/* A list's footer that is quoted is another mail's. */
static size_t find_list_footer(struct slice body)
{
	size_t start = body.n > LIST_FOOTER_SIZE ? body.n - LIST_FOOTER_SIZE : 0;
	size_t end = start + footer_find(list_marks.footers, slice_from(body, start));

	for (size_t i = start; (i += slice_find(slice_from(body, i), S("\n____"))) < end; i++)
		if (notice_is_list_footer(slice_from(body, i + 1)))
			return slice_rtrim(slice_head(body, i)).n;
	return end < body.n && slice_last(slice_head(body, end)) == '>' ? body.n : end;
}

static struct slice without_cut_footer(const struct footer *footers, struct slice body)
{
	size_t end = footer_find_cut(footers, body);
	struct slice footer = slice_ltrim(slice_from(body, end));

	return footer.n >= SURE_FOOTER_START || text_dash(footer) ? slice_head(body, end) : body;
}

struct value notice_content(struct notice *n)
{
	const struct reader *reader = n->reader;
	struct slice body;
	size_t end;

	if (n->content_for == reader)
		return n->content;
	n->content_for = reader;
	body = slice_rtrim(notice_body(n));
	end = reader->find_footer
		      ? reader->find_footer(body)
		      : footer_find(reader->marks ? reader->marks->footers : NULL, body);
	/* A list's footer can end only what is whole without a footer of its own. */
	if (end == body.n && (n->layout == LAYOUT_MAIL || n->flags.whole || reader->is_whole))
		end = find_list_footer(body);
	n->cut = n->flags.truncated ||
		 (end == body.n && n->layout != LAYOUT_MAIL && !n->flags.whole &&
		  !(reader->is_whole && reader->is_whole(n, body)));
	n->content = (struct value){ slice_head(body, end), n->cut && end == body.n };
	if (n->content.cut && reader->marks)
		n->content.text = without_cut_footer(reader->marks->footers, body);
	return n->content;
}

/* Mail is cut only by a limit. */
static bool may_be_cut(const struct notice *n)
{
	return (n->layout != LAYOUT_MAIL && !n->flags.whole) || n->flags.truncated;
}

struct value notice_opening(struct notice *n)
{
	struct slice start = notice_start(n);

	if (may_be_cut(n) && notice_content(n).cut)
		return value_head(n->content, start.n);
	return value_whole(start);
}

bool notice_cut(struct notice *n)
{
	if (may_be_cut(n))
		notice_content(n);
	return may_be_cut(n) && n->cut;
}
