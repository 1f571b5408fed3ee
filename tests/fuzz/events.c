#include "events.h"
#include "base/output.h"
#include "base/table.h"
#include "base/text.h"
#include "base/utf8.h"
#include "dedupe/seen.h"
#include "event/events.h"
#include "issue/order.h"
#include "issue/spans.h"
#include "issue/summary.h"
#include "query/field.h"
#include "record/read.h"
#include "record/write.h"
#include "report/export.h"
#include "report/import.h"
#include "report/timeline.h"

/* Few enough records that the search for a copy never gives up. */
enum { MOST_RECORDS = 12, MOST_COLUMNS = 64, MOST_ROWS = 256 };

struct columns {
	struct choice items[MOST_COLUMNS];
	size_t count;
};

struct run {
	struct arena *arena;
	struct columns fields[ROW_PER_MEMBER + 1]; /* by the rows that they call for */
	struct columns summaries;
	struct seen seen;
	struct history history, shown;
	struct timeline timeline;
	struct stories stories;
};

static void add_column(struct columns *columns, word_list *words, struct slice name)
{
	promise(columns->count < MOST_COLUMNS &&
			words_find(words, name, &columns->items[columns->count++]),
		"a listed field can be chosen", name);
}

/* Every word, with labels of each shape in the place of @LABEL. */
static struct columns all_columns(word_list *words)
{
	static const char *const labels[] = { "@Fix Version/s",  "@Labels", "@Resolution",
					      "@Description",    "@CC",     "@Links",
					      "@Fix Version/s[]" };
	struct columns columns = { 0 };

	for (size_t i = 0; words(i).name; i++)
		if (words(i).name[0] != '@')
			add_column(&columns, words, slice_of(words(i).name));
	for (size_t i = 0; i < COUNT(labels); i++)
		add_column(&columns, words, slice_of(labels[i]));
	return columns;
}

static void choose_columns(struct run *run)
{
	struct columns all = all_columns(field_word);

	for (size_t i = 0; i < all.count; i++) {
		struct columns *like = &run->fields[field_rows(&all.items[i], 1)];

		like->items[like->count++] = all.items[i];
	}
	run->summaries = all_columns(summary_word);
	for (size_t i = 0; i < run->summaries.count; i++)
		summary_want(&run->history, &run->summaries.items[i], run->arena);
}

static void check_value(const struct choice *field, struct slice value)
{
	static const struct slice one_line[] = { SLICE("change"), SLICE("actor"), SLICE("title") };

	check_text(value, "\t\n\r");
	if (slice_among(field->name, one_line, COUNT(one_line)))
		promise(slice_find_byte(value, '\n') == value.n &&
				slice_find_byte(value, '\r') == value.n,
			"change, actor and title are one line", value);
	if (slice_eq(field->name, S("change")))
		promise(value.n > 0, "change is never empty", value);
}

static void put_cell(struct table *table, const struct choice *field, struct slice value)
{
	check_value(field, value);
	table_cell(table, value);
}

static void check_table(struct table *table)
{
	table_close(table);
	if (table->format == TABLE_TSV)
		check_rows(buf_slice(output_buf()), table->count);
	else
		check_text(buf_slice(output_buf()), table->format == TABLE_CSV ? "\t\n\r" : "\n");
	output_buf()->n = 0;
}

static void check_fields(const struct columns *columns, struct event *ev)
{
	struct table table = { .columns = columns->items, .count = columns->count };
	unsigned rows = field_rows(columns->items, columns->count);
	struct row row = { .ev = ev };

	for (size_t i = 0; i < columns->count; i++)
		field_spread(&row, &columns->items[i]);
	while (row.next < MOST_ROWS && field_next_row(&row, rows))
		for (size_t i = 0; i < columns->count; i++)
			put_cell(&table, &columns->items[i], field_value(&columns->items[i], &row));
	check_table(&table);
}

static void check_only(const struct notice *n)
{
	struct slice line = events_passed(n, true);
	const struct event *kept;
	struct record rec;

	if (!line.n)
		return;
	record_reopen(line, &rec);
	kept = events_of(&rec, n->arena);
	for (const struct event *ev = n->first; ev; ev = ev->next) {
		promise(ev->passes == (kept && kept->order == ev->order),
			"the flag only keeps just the events that passed", line);
		kept = kept && ev->passes ? kept->next : kept;
	}
}

static void check_record(struct run *run, struct record rec)
{
	struct arena scratch = { 0 };
	struct event *first;

	record_reopen(fuzz_copy(run->arena, rec.line), &rec);
	fuzz_context(rec.line);
	/* The flags are rewritten where they stand in the line. */
	for (size_t i = 0; i < COLUMN_COUNT; i++)
		if (i != COLUMN_FLAGS)
			rec.column[i] = fuzz_copy(&scratch, rec.column[i]);
	first = events_of(&rec, &scratch);
	for (struct event *ev = first; ev; ev = ev->next) {
		for (size_t i = 0; i < COUNT(run->fields); i++)
			check_fields(&run->fields[i], ev);
		history_add(&run->history, ev);
		timeline_add(&run->timeline, &run->shown, ev);
		seen_add(&run->seen, ev);
		promise(!seen_add(&run->seen, ev), "an event is a copy of itself", rec.line);
		ev->passes = ev->order % 2;
	}
	check_only(first->notice);
	stories_add(&run->stories, &rec);
	arena_free(&scratch);
	fuzz_context(S(""));
}

static void check_message(struct run *run, const struct message *message)
{
	struct input in = { .name = "-", .fd = -1, .ended = true };
	struct record_reader reader = { .in = &in };
	struct record rec;

	record_add(&in.buffer, message);
	promise(record_next(&reader, &rec), "a written record can be read", buf_slice(&in.buffer));
	check_record(run, rec);
	record_reader_free(&reader);
	input_close(&in);
}

static struct message message_of(const struct notice *n)
{
	return (struct message){
		.date = date_parse(n->rec->column[COLUMN_DATE]),
		.origin = { "-", 1 },
		.layout = n->layout,
		.flags = n->flags,
		.id = notice_column(n, COLUMN_ID),
		.list = notice_column(n, COLUMN_LIST),
		.name = n->name,
		.address = notice_column(n, COLUMN_ADDRESS),
		.subject = n->subject,
		.headers = notice_column(n, COLUMN_HEADERS),
		.body = notice_column(n, COLUMN_BODY),
	};
}

static void check_copies(struct run *run, const struct notice *n)
{
	static const enum layout layouts[] = { LAYOUT_MAIL, LAYOUT_PAGE, LAYOUT_FLAT };
	struct message original = message_of(n), copies[COUNT(layouts)], *cut;

	for (size_t i = 0; i < COUNT(layouts); i++) {
		copies[i] = original;
		copies[i].layout = layouts[i];
		if (layouts[i] == LAYOUT_FLAT)
			copies[i].body = text_fold(run->arena, original.body);
		if (layouts[i] != original.layout)
			check_message(run, &copies[i]);
	}
	cut = &copies[fuzz_pick(original.subject, COUNT(copies))];
	cut->body = utf8_whole(slice_head(cut->body, fuzz_pick(cut->body, cut->body.n + 1)));
	cut->flags.truncated = true;
	check_message(run, cut);
}

/* A single value's stays follow each other, and the last is the one that mxgroup gives. */
static void check_spans(const struct summary *summary, const struct choice *field)
{
	struct spans spans = { .arena = summary->arena };
	const struct stay *last = NULL;

	if (!words_find(spans_of_word, field->name, &spans.of))
		return;
	for (spans_open(&spans, &summary->issue); spans_next(&spans); last = spans.stay) {
		for (struct choice c = { .name = S("") }; spans_word(c.index).name; c.index++)
			check_text(spans_value(&spans, &c), "\t\n\r");
		if (last && !spans.track.list)
			promise(last->gone && last->to == spans.stay->from,
				"a stay begins where the one before it ends", last->value);
	}
	if (slice_eq(field->name, S("state")))
		promise(slice_eq(last ? last->value : S(""), summary_value(summary, field)),
			"the last stay is the issue's state", field->name);
}

static void check_issues(struct run *run, enum table_format format)
{
	const struct columns *columns = &run->summaries;
	struct table table = { .columns = columns->items,
			       .count = columns->count,
			       .format = format };
	struct summary summary = { .issue = { .history = &run->history }, .arena = run->arena };

	while (order_next_issue(&summary.issue)) {
		summary.outcome = replay(&summary.issue);
		for (size_t i = 0; i < columns->count; i++) {
			put_cell(&table, &columns->items[i],
				 summary_value(&summary, &columns->items[i]));
			check_spans(&summary, &columns->items[i]);
		}
	}
	check_table(&table);
}

static void check_timelines(struct run *run)
{
	for (struct issue issue = { .history = &run->shown }; order_next_issue(&issue);)
		timeline_print(&run->timeline, &issue);
	check_text(buf_slice(output_buf()), "\n");
	output_buf()->n = 0;
}

/* Outside of fences, no text of the mail's is a tag, and every fence is closed. */
static void check_markdown(struct slice body)
{
	struct slice fence = { 0 };

	check_text(body, "\t\n");
	for (struct slice rest = body; rest.n;) {
		struct slice line = slice_take_line(&rest);

		if (fence.n && slice_eq(line, fence))
			fence.n = 0;
		else if (!fence.n && slice_starts(line, S("```")))
			fence = slice_head(line, slice_find(line, S("text")));
		else if (!fence.n)
			promise(slice_find(line, S("<b")) == line.n || slice_has(line, S("\\<b")),
				"mail is no markup", line);
	}
	promise(!fence.n, "a fence is closed", body);
}

static void check_exports(struct stories *stories)
{
	stories_end(stories);
	for (const struct story *story; (story = stories_next(stories)) != NULL;) {
		struct import import = import_story(story, stories);
		struct buf lines = { .arena = story->arena };

		promise(slice_eq(intern_text(&story->issue.history->keys, story->issue.steps->key),
				 story->key),
			"a story has the events of its key", story->key);
		export_json(&lines, story);
		export_github(&lines, story);
		check_rows(buf_slice(&lines), 1);
		for (size_t i = 0; i < import.post_count; i++)
			check_markdown(import.posts[i].body);
	}
}

void fuzz_events(struct slice input, struct arena *arena, const char *source)
{
	struct run run = { .arena = arena };
	struct input in;
	struct record_reader reader = { .in = &in };
	struct record rec;

	run.timeline = timeline_open(&run.shown, fuzz_pick(input, 2));
	run.timeline.colour = false;
	input_from_text(&in, "-", input);
	for (size_t count = 0; count < MOST_RECORDS && record_next(&reader, &rec);) {
		const struct notice *n = events_of(&rec, arena)->notice;

		if (strcmp(n->tracker->name, source) != 0)
			continue;
		if (count++ == 0)
			choose_columns(&run);
		check_record(&run, rec);
		check_copies(&run, n);
	}
	for (uint32_t number = 1; number <= run.seen.entries.count; number++)
		seen_has_better_copy(&run.seen, number);
	check_issues(&run, (enum table_format)fuzz_pick(input, TABLE_PRETTY + 1));
	check_timelines(&run);
	check_exports(&run.stories);

	stories_free(&run.stories);
	seen_free(&run.seen);
	history_free(&run.history);
	history_free(&run.shown);
	record_reader_free(&reader);
	input_close(&in);
}
