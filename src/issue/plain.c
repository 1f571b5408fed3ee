#include "issue/plain.h"
#include "base/intern.h"
#include "base/mem.h"
#include "base/output.h"
#include "base/table.h"
#include "base/tsv.h"
#include "base/utf8.h"

void plain_dedupe(struct records *rows, bool repeats)
{
	struct intern seen = { 0 };
	bool seen_empty = false;

	for (struct slice line; records_next_line(rows, &line);) {
		bool fresh = line.n ? intern_is_new(&seen, line) : !seen_empty;

		seen_empty |= !line.n;
		if (fresh != repeats) {
			utf8_add_repaired(output_buf(), line);
			output_line(S(""));
		}
	}
	intern_free(&seen);
}

struct group {
	uint64_t rows;
	struct buf *cells; /* the distinct values of each further column */
	size_t count, room;
};

struct groups {
	struct intern names; /* group 0 is that of the empty name */
	struct intern seen;  /* the group, the column and a value */
	struct group *items;
	size_t room, columns;
	struct arena kept, scratch;
};

static void add_value(struct groups *all, uint32_t number, size_t column, struct slice value)
{
	struct group *group = &all->items[number];
	struct buf name = { .arena = &all->scratch };

	group->cells = arena_grow(&all->kept, group->cells, &group->room, column + 1, sizeof(name));
	while (group->count <= column)
		group->cells[group->count++] = (struct buf){ .arena = &all->kept };
	if (all->columns <= column)
		all->columns = column + 1;
	buf_add_number(&name, number, 10);
	buf_add_number(&name, column, 10);
	buf_add(&name, value);
	if (value.n && intern_is_new(&all->seen, buf_slice(&name)))
		buf_add_item(&group->cells[column], S("; "), value);
}

static void add_row(struct groups *all, struct slice line)
{
	size_t tab = slice_find_byte(line, '\t');
	struct slice name = tsv_text(&all->scratch, slice_head(line, tab));
	uint32_t number;

	if (intern_is_new(&all->names, name)) {
		all->items = mem_grow(all->items, &all->room, (size_t)all->names.count + 1,
				      sizeof(*all->items));
		all->items[all->names.count] = (struct group){ 0 };
	}
	number = intern_find(&all->names, name);
	all->items[number].rows++;
	for (size_t column = 0; tab < line.n; column++) {
		line = slice_from(line, tab + 1);
		tab = slice_find_byte(line, '\t');
		add_value(all, number, column, tsv_text(&all->scratch, slice_head(line, tab)));
	}
}

/* "key", "rows", and then "column2" and so on, as they were numbered in the input. */
static struct choice *name_columns(struct groups *all)
{
	struct choice *columns = arena_alloc(&all->kept, (all->columns + 2) * sizeof(*columns));

	columns[0] = (struct choice){ .name = S("key") };
	columns[1] = (struct choice){ .name = S("rows"), .kind = VALUE_NUMBER };
	for (size_t i = 0; i < all->columns; i++) {
		struct buf name = { .arena = &all->kept };

		buf_add(&name, S("column"));
		buf_add_number(&name, i + 2, 1);
		columns[i + 2] = (struct choice){ .name = buf_slice(&name) };
	}
	return columns;
}

static void print_group(struct groups *all, uint32_t number, struct table *table)
{
	const struct group *group = &all->items[number];
	struct buf rows = { .arena = &all->scratch };

	if (!group->rows)
		return;
	buf_add_number(&rows, group->rows, 1);
	table_cell(table, intern_text(&all->names, number));
	table_cell(table, buf_slice(&rows));
	for (size_t i = 0; i < all->columns; i++)
		table_cell(table, i < group->count ? buf_slice(&group->cells[i]) : S(""));
	arena_reset(&all->scratch);
}

void plain_group(struct records *rows, const struct cli *cli)
{
	struct groups all = { .items = mem_zeroed(1, sizeof(struct group)), .room = 1 };
	struct table table = { .for_reading = true };
	uint32_t *order;

	table_open(&table, cli);
	for (struct slice line; records_next_line(rows, &line); arena_reset(&all.scratch))
		add_row(&all, line);
	table.columns = name_columns(&all);
	table.count = all.columns + 2;
	order = intern_sorted(&all.names);
	for (uint32_t i = 0; i <= all.names.count; i++)
		print_group(&all, i ? order[i - 1] : 0, &table);
	table_close(&table);
	free(order);
	free(all.items);
	intern_free(&all.names);
	intern_free(&all.seen);
	arena_free(&all.kept);
	arena_free(&all.scratch);
}
