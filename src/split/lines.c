#include "split/lines.h"
#include "base/scan.h"
#include "record/marks.h"
#include "record/read.h"
#include "split/leftover.h"

enum {
	LEAST_LIMIT = 64 << 10, /* however small a message must be, lines are told by this much */
	KEPT_ROOM = 64 << 10,   /* a slot gives back more than this */
	PLAIN_SIZE = 8 << 10,
	PASSAGE_LINES = 4,
	PASSAGE_LINE_SIZE = 600
};

size_t lines_record_limit(size_t max_size)
{
	return max_size * 4 + LEAST_LIMIT;
}

static size_t line_limit(const struct lines *lines)
{
	return lines->max_size > LEAST_LIMIT ? lines->max_size : LEAST_LIMIT;
}

bool lines_add_mended(struct buf *out, struct slice raw)
{
	bool controls = false;

	while (raw.n) {
		size_t plain = scan_copy_plain(buf_reserve(out, raw.n), raw.p, raw.n);
		uint32_t code;

		out->n += plain;
		raw = slice_from(raw, plain);
		if (raw.n && (code = lines_mend(utf8_take(&raw))) != 0) {
			utf8_add(out, code);
			controls |= code == UTF8_REPLACEMENT;
		}
	}
	return controls;
}

static void set_text(struct line *line, struct slice whole)
{
	line->whole = whole;
	line->text = slice_trim(whole);
	line->subject = mark_subject(line->text);
	line->byline =
		is_digit(slice_at(line->text, 0)) && sign_match(SIGN_LIST_BYLINE, line->text, NULL);
	line->cues = line->byline ? CUE_BYLINE : 0;
	line->unsought = CUES_ALL & ~(unsigned)CUE_BYLINE;
}

/* Reads the raw line behind those that are held. False at the end of the input. */
static bool read_line(struct lines *lines, struct line *line)
{
	struct input *in = lines->in;
	struct slice raw = slice_from(input_window(in), lines->held);
	size_t limit = line_limit(lines);

	if (!raw.n)
		raw = slice_from(input_peek(in, lines->held + 1), lines->held);
	line->copy.n = 0;
	if (slice_at(raw, 0) == RECORD_TAG[0] &&
	    record_starts(slice_from(input_peek(in, lines->held + 5), lines->held)))
		limit = lines_record_limit(lines->max_size);
	line->size = input_line_length(in, lines->held, limit);
	raw = slice_head(slice_from(input_window(in), lines->held), line->size);
	slice_chop(&raw, S("\n"));
	line->cut = raw.n > line_limit(lines);
	line->binary = lines_add_mended(&line->copy,
					line->cut ? utf8_whole(slice_head(raw, line_limit(lines)))
						  : raw) &&
		       binary_find(raw, false).n;
	return line->size > 0;
}

/* The same in one pass, for a line that is short, needs no mending and is all in the window. False
 * for any other. */
static bool read_plain_line(struct lines *lines, struct line *line)
{
	struct slice raw = slice_head(slice_from(input_window(lines->in), lines->held), PLAIN_SIZE);

	line->copy.n = 0;
	if (raw.n && raw.p[0] != '\n')
		line->copy.n = scan_copy_plain(buf_reserve(&line->copy, PLAIN_SIZE), raw.p, raw.n);
	line->size = line->copy.n + 1;
	line->cut = line->binary = false;
	return slice_at(raw, line->copy.n) == '\n';
}

static void pass_blank(struct lines *lines, size_t size)
{
	lines->blanks++;
	if (lines->count) {
		lines->gap += size;
		lines->held += size;
	} else {
		input_skip(lines->in, lines->held + size);
		lines->gap = lines->held = 0;
	}
}

const struct line *lines_load(struct lines *lines, size_t index)
{
	static const struct line none;

	while (index < LINES_AHEAD && (!lines->count || lines->held / 2 <= line_limit(lines))) {
		struct line *line = &lines->slots[(lines->first + lines->count) % LINES_SLOTS];

		if (!read_plain_line(lines, line) && !read_line(lines, line))
			break;
		line->number = ++lines->in->lines;
		if (slice_blank(buf_slice(&line->copy))) {
			pass_blank(lines, line->size);
			continue;
		}
		set_text(line, buf_slice(&line->copy));
		line->parted = false;
		line->blanks = lines->blanks;
		line->gap = lines->gap;
		lines->blanks = lines->gap = 0;
		lines->held += line->size;
		if (lines->count++ == index)
			return line;
	}
	return &none;
}

struct slice lines_passage(struct lines *lines, size_t index)
{
	lines->joined.n = 0;
	for (size_t i = index; i < index + PASSAGE_LINES; i++)
		buf_add_item(&lines->joined, S("\n"),
			     slice_head(lines_peek(lines, i)->text, PASSAGE_LINE_SIZE));
	return buf_slice(&lines->joined);
}

void lines_drop(struct lines *lines, size_t count)
{
	for (; count; count--) {
		struct line *line = &lines->slots[lines->first];

		input_skip(lines->in, line->gap + line->size);
		lines->held -= line->gap + line->size;
		if (line->copy.room > KEPT_ROOM)
			buf_free(&line->copy);
		lines->first = (lines->first + 1) % LINES_SLOTS;
		lines->count--;
	}
}

void lines_part(struct lines *lines, size_t offset)
{
	struct line *second = &lines->slots[lines->first], *first;
	struct slice tail =
		slice_from(second->whole, slice_before(second->whole, second->text).n + offset);
	/* Exact where the tail needed no mending, as the start of raw mail never does. */
	size_t tail_size = tail.n + 1 < second->size ? tail.n + 1 : second->size;
	struct buf copy;

	lines->first = (lines->first + LINES_SLOTS - 1) % LINES_SLOTS;
	lines->count++;
	first = &lines->slots[lines->first];
	copy = first->copy;
	copy.n = 0;
	buf_add(&copy, slice_before(second->whole, tail));
	second->parted = true;
	*first = *second;
	first->copy = copy;
	first->size -= tail_size;
	first->cut = false;
	set_text(first, buf_slice(&copy));
	second->blanks = second->gap = 0;
	second->size = tail_size;
	set_text(second, tail);
}

struct slice lines_raw(const struct lines *lines)
{
	struct slice raw = slice_from(input_window(lines->in), lines->slots[lines->first].gap);

	slice_eat(&raw, S(UTF8_BOM));
	return raw;
}

struct input *lines_release(struct lines *lines)
{
	const struct line *line = &lines->slots[lines->first];

	input_skip(lines->in, input_window(lines->in).n - lines_raw(lines).n);
	lines->in->lines = line->number - 1;
	lines->blanks = lines->count = lines->held = lines->gap = 0;
	return lines->in;
}

void lines_free(struct lines *lines)
{
	for (size_t i = 0; i < LINES_SLOTS; i++)
		buf_free(&lines->slots[i].copy);
	buf_free(&lines->joined);
}

bool line_is_subject_like(const struct line *line)
{
	struct slice text = line->text;

	return line->subject || pattern_match_any(reply_prefixes, text, NULL) ||
	       (slice_at(text, 0) == '[' && is_alpha(slice_at(text, 1)) && text.n < SUBJECT_SIZE &&
		pattern_match("[%t] %w", text, NULL) && !mark_opening(text));
}
