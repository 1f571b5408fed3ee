#include "split/dump.h"
#include "base/scan.h"
#include "base/text.h"
#include "base/utf8.h"
#include "mail/address.h"
#include "split/containers.h"
#include "split/leftover.h"
#include <inttypes.h>

enum {
	TITLE_LINES = 6,   /* what may stand above any container */
	BANNER_LINES = 25, /* and above the header of a single-message page */
	SITE_LINES = 80,   /* and below such a page's message: indexes and menus */
	TITLE_SIZE = 200   /* a longer line is text */
};

static const char *const page_names[] = {
	[PAGE_DATED_LIST] = "result-list", [PAGE_UNDATED_LIST] = "result-list",
	[PAGE_THREAD] = "thread-page",     [PAGE_WIKI] = "page-information",
	[PAGE_SINGLE] = "message-page",    [PAGE_BARE] = "bare-body",
};

static struct place place_of(const struct dump *dump, uint64_t line)
{
	return (struct place){ dump->lines.in->name, line };
}

static enum layout layout_of(const struct dump *dump)
{
	const struct draft *draft = &dump->draft;

	if (draft->text_lines == 1 && (page_is_list(draft->page) || dump_is_flat(dump)))
		return LAYOUT_FLAT;
	return LAYOUT_PAGE;
}

/* Reports raw mail that was joined behind a page, and so became its text. */
static void check_body(const struct dump *dump, const struct message *message)
{
	struct host host = { message, .page = true };
	struct mime_end end = { .text = message->body };
	struct leftover leftover = leftover_find(&host, &end);

	if (leftover.kind)
		leftover_report(
			leftover,
			place_of(dump, dump->draft.body_line +
					       scan_count(end.text.p, end.text.n - leftover.text.n,
							  '\n')));
}

static void write_draft(struct dump *dump)
{
	struct draft *draft = &dump->draft;
	struct message *message = &draft->message;
	struct arena *arena = &dump->splitter->decoder.arena;
	struct slice body = buf_slice(&dump->body);

	if (!draft->page)
		return;
	message->layout = layout_of(dump);
	message->body = message->layout == LAYOUT_FLAT ? slice_trim(body)
						       : text_dedent(arena, body, draft->indent);
	splitter_name(dump->splitter, page_names[draft->page]);
	if (draft->text_lines > 1)
		check_body(dump, message);
	if (draft->write)
		draft->write(dump, message);
	else
		splitter_write(dump->splitter, message, page_is_list(draft->page));
	arena_reset(arena);
	*draft = (struct draft){ 0 };
	dump->body.n = 0;
}

static void settle_stray(struct dump *dump, uint64_t allowed)
{
	const struct stray *stray = &dump->stray;

	if (!stray->binary && (stray->text || stray->count > stray->allowed + allowed))
		msg_loss(place_of(dump, stray->first),
			 "text that is part of no message was left out (%" PRIu64
			 " line%s); look whether the page was cut",
			 stray->count, stray->count == 1 ? "" : "s");
	dump->stray = (struct stray){ 0 };
}

/* Where another page starts, a few lines below the last one's footer are its title or banner. */
static void drop_title(struct dump *dump)
{
	size_t count = 0;

	if (dump->draft.text_lines < 2 || !dump_has_footer(dump))
		return;
	for (struct slice rest = slice_from(buf_slice(&dump->body), dump->draft.footer_end);
	     rest.n;) {
		struct slice line = slice_take_line(&rest);

		count += !slice_blank(line);
		if (count > TITLE_LINES || line.n > TITLE_SIZE)
			return;
	}
	dump->body.n = dump->draft.footer_end;
	dump->draft.text_lines -= count;
}

static void end_message(struct dump *dump, enum page next)
{
	if (next != dump->draft.page || next == PAGE_SINGLE || next == PAGE_BARE)
		drop_title(dump);
	write_draft(dump);
	if (next != PAGE_DATED_LIST)
		day_end(&dump->day, dump->splitter);
	settle_stray(dump, next == PAGE_SINGLE ? BANNER_LINES : TITLE_LINES);
	dump->known = true;
	dump->in_index = false;
	dump->below_site = false;
}

struct message *dump_begin(struct dump *dump, enum page page)
{
	const struct line *line = dump_line(dump, 0);
	struct draft *draft = &dump->draft;

	end_message(dump, page);
	draft->page = page;
	draft->indent = slice_before(line->whole, line->text).n;
	draft->message.origin = place_of(dump, line->number);
	return &draft->message;
}

struct slice dump_keep(struct dump *dump, struct slice text)
{
	return arena_copy(&dump->splitter->decoder.arena, text);
}

void dump_set_sender(struct dump *dump, struct slice text)
{
	struct sender sender = address_sender(&dump->splitter->decoder, dump_keep(dump, text));

	dump->draft.message.name = sender.name;
	dump->draft.message.address = sender.address;
}

struct input *dump_release(struct dump *dump, const char *container)
{
	end_message(dump, PAGE_NONE);
	if (container)
		splitter_name(dump->splitter, container);
	dump->released = true;
	return lines_release(&dump->lines);
}

static void add_to_body(struct dump *dump, const struct line *line)
{
	struct buf *body = &dump->body;
	size_t room = dump->splitter->max_size - body->n;
	uint64_t breaks = body->n ? line->blanks + 1 : 0;
	struct slice text = line->whole;

	if (line->cut || breaks + text.n > room) {
		splitter_report_size(dump->splitter, dump->draft.message.origin);
		dump->draft.message.flags.truncated = true;
		if (breaks >= room)
			return;
		text = utf8_whole(slice_head(text, room - (size_t)breaks));
	}
	if ((line->cues | line->unsought) & CUE_FOOTER)
		draft_expect_footer(&dump->draft, body->n);
	if (!body->n)
		dump->draft.body_line = line->number;
	buf_add_repeated(body, S("\n"), (size_t)breaks);
	buf_add(body, text);
	dump->draft.text_lines += !slice_blank(text);
	dump->below_site = false;
}

void dump_take_text(struct dump *dump)
{
	if (!dump->draft.page) {
		dump_take_stray(dump);
		return;
	}
	if (!dump->draft.message.flags.truncated)
		add_to_body(dump, dump_line(dump, 0));
	lines_drop(&dump->lines, 1);
}

/* A long line, a quoted one, or a footer. */
static bool is_surely_text(struct slice line)
{
	for (const struct marks *const *row = tracker_marks; *row; row++)
		if (line_holds_footer(*row, line))
			return true;
	return line.n > TITLE_SIZE || slice_starts(line, S("> ")) || slice_has(line, S(" > > "));
}

void dump_take_stray(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0);
	struct stray *stray = &dump->stray;

	if (!stray->count++)
		stray->first = line->number;
	stray->text = stray->text || is_surely_text(line->text);
	lines_drop(&dump->lines, 1);
}

void dump_take_binary(struct dump *dump)
{
	write_draft(dump);
	if (!dump->stray.binary)
		leftover_report((struct leftover){ .kind = LEFTOVER_BINARY },
				place_of(dump, dump_line(dump, 0)->number));
	splitter_name(dump->splitter, "binary");
	dump->stray.binary = dump->known = true;
	lines_drop(&dump->lines, 1);
}

void dump_take_site_line(struct dump *dump)
{
	enum page page = dump->draft.page;

	dump->below_site = true;
	if (page && (page != PAGE_SINGLE || dump->draft.text_lines)) {
		drop_title(dump);
		write_draft(dump);
		dump->stray.allowed =
			page == PAGE_SINGLE || page == PAGE_BARE ? SITE_LINES : TITLE_LINES;
	}
	lines_drop(&dump->lines, 1);
}

void dump_take_banner(struct dump *dump)
{
	drop_title(dump);
	write_draft(dump);
	lines_drop(&dump->lines, 1);
}

void dump_close(struct dump *dump)
{
	const struct input *in = dump->lines.in;

	dump->draft.message.flags.truncated |= in->failed;
	write_draft(dump);
	day_end(&dump->day, dump->splitter);
	if (dump->known) {
		settle_stray(dump, 0);
	} else if (dump->started && !dump->abandoned && !dump->reduced) {
		refuse_markup(dump->splitter, place_of(dump, 0), "text");
	}
	day_free(&dump->day);
	lines_free(&dump->lines);
	buf_free(&dump->body);
	buf_free(&dump->thread.list);
	repeats_free(&dump->thread.repeats);
}
