#include "base/pretty.h"
#include "base/mem.h"
#include "base/output.h"
#include "base/utf8.h"
#include "base/width.h"

enum {
	LONGEST_CELL = 1000,
	DAY_WIDTH = sizeof("2018-03-21") - 1,
	ROOMY_TEXT = 32, /* text is shortened to this before dates lose their time */
	SHORT_TEXT = 14, /* and to this before empty columns go and gaps narrow */
	LEAST_TEXT = 6,
	TITLE_TEXT = 24, /* spare columns go before the last one is shortened to this */
	LEAST_BAR = 8,
	LONGEST_BAR = 40,
};

struct sheet {
	const struct choice *columns;
	struct slice spare;
	size_t count, gap;
	size_t *widths; /* 0 for a column that is left out */
	size_t *filled; /* the width of its widest cell */
};

void pretty_add(struct pretty *pretty, struct slice value)
{
	pretty->cell.n = 0;
	width_add(&pretty->cell, value, LONGEST_CELL);
	pretty->cells = mem_grow(pretty->cells, &pretty->room, pretty->count + 1, sizeof(value));
	pretty->cells[pretty->count++] = arena_copy(&pretty->copies, buf_slice(&pretty->cell));
}

static size_t larger(size_t a, size_t b)
{
	return a > b ? a : b;
}

static size_t total_width(const struct sheet *sheet)
{
	size_t total = sheet->widths[0];

	for (size_t i = 1; i < sheet->count; i++)
		total += sheet->widths[i] ? sheet->gap + sheet->widths[i] : 0;
	return total;
}

/* Narrows the widest text, again and again. The last column, where a title usually is, may stay
 * twice as wide as the others. */
static void narrow_text(struct sheet *sheet, size_t first, size_t least, size_t room)
{
	while (total_width(sheet) > room) {
		size_t *widest = NULL, most = 0;

		for (size_t i = first; i < sheet->count; i++) {
			size_t weight = sheet->widths[i] * (i + 1 < sheet->count ? 2 : 1);

			if (sheet->columns[i].kind == VALUE_TEXT && sheet->widths[i] > least &&
			    weight > most) {
				widest = &sheet->widths[i];
				most = weight;
			}
		}
		if (!widest)
			return;
		--*widest;
	}
}

static void drop_empty(struct sheet *sheet, size_t room)
{
	for (size_t i = 1; i < sheet->count && total_width(sheet) > room; i++)
		if (!sheet->filled[i])
			sheet->widths[i] = 0;
}

/* As wide as it would be with all text as short as still reads well. */
static size_t readable_width(const struct sheet *sheet)
{
	size_t total = total_width(sheet);

	for (size_t i = 1; i < sheet->count; i++) {
		size_t enough = i + 1 < sheet->count ? SHORT_TEXT : TITLE_TEXT;

		if (sheet->columns[i].kind == VALUE_TEXT && sheet->widths[i] > enough)
			total -= sheet->widths[i] - enough;
	}
	return total;
}

static void drop_spare(struct sheet *sheet, size_t room)
{
	if (sheet->spare.n && readable_width(sheet) > room)
		drop_empty(sheet, 0);
	while (sheet->spare.n && readable_width(sheet) > room) {
		struct slice name = slice_take(&sheet->spare, ',');

		for (size_t i = 1; i < sheet->count; i++)
			if (slice_eq(sheet->columns[i].name, name))
				sheet->widths[i] = 0;
	}
}

/* The first column names the row, so it is the last to give way. */
static void fit(struct sheet *sheet, size_t room)
{
	narrow_text(sheet, 1, ROOMY_TEXT, room);
	if (total_width(sheet) > room)
		for (size_t i = 0; i < sheet->count; i++)
			if (sheet->columns[i].kind == VALUE_DATE && sheet->widths[i] > DAY_WIDTH)
				sheet->widths[i] = DAY_WIDTH;
	drop_spare(sheet, room);
	narrow_text(sheet, 1, SHORT_TEXT, room);
	drop_empty(sheet, room);
	if (total_width(sheet) > room)
		sheet->gap = 1;
	narrow_text(sheet, 1, LEAST_TEXT, room);
	narrow_text(sheet, 0, SHORT_TEXT, room);
}

static void add_cell(const struct sheet *sheet, size_t column, struct slice text)
{
	struct buf *out = output_buf();
	size_t width = sheet->widths[column];
	enum value_kind kind = sheet->columns[column].kind;

	if (!width)
		return;
	if (kind == VALUE_NUMBER) {
		buf_add_repeated(out, S(" "), width - width_of(text));
		width = width_of(text);
	}
	if (column == 0 && width_of(text) > width && slice_find_byte(text, '#') < text.n) {
		/* A key is told by its end. */
		buf_add(out, S(ELLIPSIS));
		for (width--; width_of(text) > width;)
			utf8_take(&text);
	}
	width -= width_add(out, kind == VALUE_DATE ? slice_head(text, width) : text, width);
	buf_add_repeated(out, S(" "), width + sheet->gap);
}

/* Numbers have at most one decimal. */
static uint64_t tenths_of(struct slice number)
{
	uint64_t whole = 0, tenths = 0;

	if (slice_take_number(&number, &whole) && slice_eat(&number, S(".")))
		slice_take_number(&number, &tenths);
	return whole * 10 + tenths;
}

/* In eighths of a column. Anything above zero shows. */
static void add_bar(uint64_t value, uint64_t highest, size_t room)
{
	enum { FULL_BLOCK = 0x2588 };
	uint64_t eighths = value ? (value * room * 8 + highest - 1) / highest : 0;

	for (; eighths >= 8; eighths -= 8)
		utf8_add(output_buf(), FULL_BLOCK);
	if (eighths)
		utf8_add(output_buf(), (uint32_t)(FULL_BLOCK + 8 - eighths));
}

static void end_line(void)
{
	struct buf *out = output_buf();

	while (slice_last(buf_slice(out)) == ' ')
		out->n--;
	output_line(S(""));
}

static void print(const struct pretty *pretty, struct sheet *sheet, const struct choice *bars)
{
	size_t room = width_of_output(), bar_column = bars ? (size_t)(bars - sheet->columns) : 0,
	       bar_room;
	uint64_t highest = 0;

	if (room)
		fit(sheet, bars && room > LEAST_BAR + 2 ? room - LEAST_BAR - 2 : room);
	bar_room = total_width(sheet) + sheet->gap;
	bar_room = (room ? room : 80) > bar_room ? (room ? room : 80) - bar_room : 0;
	if (bar_room > LONGEST_BAR || (!room && bar_room < LEAST_BAR))
		bar_room = LONGEST_BAR;
	for (size_t i = bar_column; bars && i < pretty->count; i += sheet->count)
		if (tenths_of(pretty->cells[i]) > highest)
			highest = tenths_of(pretty->cells[i]);
	for (size_t i = 0; i < sheet->count; i++)
		add_cell(sheet, i, sheet->columns[i].name);
	end_line();
	for (size_t row = 0; row < pretty->count; row += sheet->count) {
		for (size_t i = 0; i < sheet->count; i++)
			add_cell(sheet, i, pretty->cells[row + i]);
		if (highest)
			add_bar(tenths_of(pretty->cells[row + bar_column]), highest, bar_room);
		end_line();
	}
}

void pretty_finish(struct pretty *pretty, const struct choice *columns, size_t count,
		   const struct choice *bars, const char *spare)
{
	struct sheet sheet = {
		.columns = columns, .spare = slice_of(spare ? spare : ""), .count = count, .gap = 2
	};

	if (!pretty->count)
		return;
	sheet.widths = arena_alloc(&pretty->copies, 2 * count * sizeof(size_t));
	sheet.filled = sheet.widths + count;
	for (size_t i = 0; i < count; i++) {
		sheet.filled[i] = 0;
		for (size_t cell = i; cell < pretty->count; cell += count)
			sheet.filled[i] = larger(sheet.filled[i], width_of(pretty->cells[cell]));
		sheet.widths[i] = larger(sheet.filled[i], width_of(columns[i].name));
	}
	print(pretty, &sheet, bars);
	free(pretty->cells);
	buf_free(&pretty->cell);
	arena_free(&pretty->copies);
	*pretty = (struct pretty){ 0 };
}
