/*	KELP-7  Tide table is off                                             closed
 *	https://issues.example.org/browse/KELP-7
 *
 *	  2020-03-03 10:00  Ada Quill  created
 *	                    │ High water comes an hour late.
 */
#include "report/timeline.h"
#include "base/output.h"
#include "base/text.h"
#include "base/utf8.h"
#include "base/width.h"
#include "issue/latest.h"
#include "issue/replay.h"
#include <stdlib.h>
#include <unistd.h>

enum {
	USUAL_WIDTH = 80,
	LEAST_WIDTH = 40,
	MOST_WIDTH = 120,
	DATE_WIDTH = sizeof("2020-03-03 10:00") - 1,
	MARGIN = 2 + DATE_WIDTH + 2,
	TEXT_LINES = 3,
	CHANGE_LINES = 6,
	TAB_WIDTH = 8,
	KEPT_LENGTH = 400, /* in characters; more than those lines of text can show */
};

/* A step's note is parts with this behind each: the description, the change and the text, and then
 * a caption and a text for each long value. No text holds it. */
#define PART_END '\x1f'

#define PLAIN ""
#define BOLD "\33[1m"
#define FAINT "\33[2m"
#define GREEN "\33[32m"
#define YELLOW "\33[33m"
#define MAGENTA "\33[35m"
#define CYAN "\33[36m"
#define RESET "\33[0m"
#define RULE "\xe2\x94\x82 "

static const char *const state_styles[] = { PLAIN, GREEN, MAGENTA, MAGENTA, FAINT };

struct timeline timeline_open(struct history *history, bool full)
{
	const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
	size_t width = width_of_output();
	bool wraps = width > 0;

	history->wants |= WANT_TITLE | WANT_URL;
	if (!width)
		width = USUAL_WIDTH;
	return (struct timeline){
		.width = width < LEAST_WIDTH  ? LEAST_WIDTH
			 : width > MOST_WIDTH ? MOST_WIDTH
					      : width,
		.full = full,
		.wraps = wraps,
		.colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
			  !(terminal && strcmp(terminal, "dumb") == 0),
	};
}

static void add_part(struct buf *note, struct slice text)
{
	buf_add(note, text);
	buf_add_byte(note, PART_END);
}

static void add_start(struct buf *note, struct slice text)
{
	struct slice head = utf8_head(text, (size_t)KEPT_LENGTH * 8);
	struct slice folded = text_fold(note->arena, head), start = utf8_head(folded, KEPT_LENGTH);

	buf_add(note, start);
	add_part(note, start.n < folded.n || head.n < text.n ? S(ELLIPSIS) : S(""));
}

/* "On Monday, Ada wrote:", "(In reply to Ada from comment #2)" or "Replying to Ada:" */
static bool introduces_quote(struct slice line)
{
	line = slice_trim(line);
	return slice_ends(line, S("wrote:")) || slice_ends(line, S("writes:")) ||
	       slice_starts(line, S("(In reply to ")) ||
	       (slice_last(line) == ':' &&
		(slice_starts(line, S("Replying to ")) || slice_has(line, S(" wrote in "))));
}

/* All of it, if it has nothing else. */
static struct slice without_quotes(struct arena *arena, struct slice text)
{
	struct buf own = { .arena = arena };

	if (slice_find_byte(text, '>') == text.n)
		return text;
	for (struct slice rest = slice_ltrim(text); rest.n && own.n < (size_t)KEPT_LENGTH * 8;) {
		struct slice line = slice_take_line(&rest);

		rest = slice_ltrim(rest);
		if (line.p[0] != '>' && !(slice_at(rest, 0) == '>' && introduces_quote(line)))
			buf_add_item(&own, S(" "), line);
	}
	return own.n ? buf_slice(&own) : text;
}

/* The change's line has no more than the start of such a value. */
static void add_long_value(struct buf *note, struct slice field, struct slice caption,
			   struct slice value)
{
	if (slice_first_line(value).n == value.n && utf8_length(value) <= LONGEST_VALUE_IN_LINE)
		return;
	buf_add(note, field);
	add_part(note, caption);
	add_part(note, value);
}

static void add_whole(struct buf *note, struct event *ev)
{
	const struct changes *changes = event_changes(ev);

	add_part(note, ev->action == ACTION_CREATED ? S("") : event_description(ev));
	add_part(note, event_change_line(ev));
	add_part(note, event_text(ev));
	for (size_t i = 0; i < changes->count; i++) {
		const struct change *c = &changes->items[i];

		add_long_value(note, c->field, S(" is now:"), event_shown(ev, c, c->new));
		add_long_value(note, c->field, S(" was:"), event_shown(ev, c, c->old));
	}
}

void timeline_add(const struct timeline *t, struct history *history, struct event *ev)
{
	struct step *step = history_add(history, ev);
	struct buf note = { .arena = ev->arena };

	if (!step)
		return;
	if (t->full) {
		add_whole(&note, ev);
	} else {
		add_part(&note, S(""));
		add_start(&note, event_change_line(ev));
		add_start(&note, without_quotes(ev->arena, event_text(ev)));
	}
	step->note = t->full ? history_shelve(history, buf_slice(&note))
			     : intern_add(&history->texts, buf_slice(&note));
}

/* All text from a dump passes through here. Gives the columns used. */
static size_t put(const struct timeline *t, const char *style, struct slice text, size_t room)
{
	bool styled = t->colour && *style && text.n;
	size_t used;

	if (styled)
		buf_add(output_buf(), slice_of(style));
	used = width_add(output_buf(), text, room);
	if (styled)
		buf_add(output_buf(), S(RESET));
	return used;
}

static void pad(size_t columns)
{
	buf_add_repeated(output_buf(), S(" "), columns);
}

/* Takes as many words as fit, or a part of one that is too long. The last line takes all. */
static struct slice take_words(struct slice *text, size_t room, bool last)
{
	struct slice line = last ? *text : width_head(*text, room);

	if (line.n < text->n && text->p[line.n] != ' ') {
		size_t end = slice_rfind(line, S("; "));

		/* A list of changes breaks best between two of them. */
		line.n = end < line.n ? end + 1 : slice_rfind(line, S(" "));
	}
	*text = slice_ltrim(slice_from(*text, line.n));
	return line;
}

static void print_heading(const struct timeline *t, const struct issue *issue,
			  const struct outcome *outcome)
{
	struct slice title = latest_title(issue), url = latest_url(issue);
	enum state state = outcome->state;
	size_t room = t->width - (state ? state_name(state).n + 2 : 0), used, indent = 2;
	struct slice key = intern_text(&issue->history->keys, issue->steps->key);

	/* A page's key is its title. */
	if (outcome->tracker->project.n && slice_eq(slice_behind(key, S(":")), title))
		title.n = 0;
	used = put(t, BOLD YELLOW, key, room);
	if (title.n && width_of(key) + 2 + (room / 3) <= room) {
		indent = used + 2;
		pad(2);
		used += 2 +
			put(t, BOLD, take_words(&title, room - used - 2, false), room - used - 2);
	}
	if (state) {
		pad(room - used + 2);
		put(t, state_styles[state], state_name(state), t->width);
	}
	output_line(S(""));
	while (title.n) {
		pad(indent);
		put(t, BOLD, take_words(&title, t->width - indent, false), t->width - indent);
		output_line(S(""));
	}
	/* A link is never shortened, so that it can be followed. */
	if (put(t, FAINT, url, SIZE_MAX))
		output_line(S(""));
	output_line(S(""));
}

static void print_date(const struct timeline *t, const struct step *step)
{
	struct buf text = { 0 };

	date_add(&text, step_date(step));
	if (step->precision > DATE_DAY)
		text.p[sizeof("2020-03-03") - 1] = ' ';
	pad(2);
	pad(DATE_WIDTH + 2 -
	    put(t, FAINT, text.n ? slice_head(buf_slice(&text), DATE_WIDTH) : S("undated"),
		DATE_WIDTH));
	buf_free(&text);
}

static void begin_text_line(const struct timeline *t, bool empty)
{
	pad(MARGIN);
	put(t, FAINT, empty ? slice_rtrim(S(RULE)) : S(RULE), t->width);
}

static void print_words(const struct timeline *t, struct slice text, size_t most_lines)
{
	size_t room = t->width - MARGIN - 2;

	for (size_t line = 1; text.n; line++) {
		begin_text_line(t, false);
		put(t, PLAIN, take_words(&text, room, line == most_lines), room);
		output_line(S(""));
	}
}

static void print_whole(const struct timeline *t, struct slice text)
{
	while (text.n) {
		struct slice line = slice_rtrim(slice_take_line(&text));

		if (t->wraps && line.n && line.p[0] != ' ' &&
		    slice_find_byte(line, '\t') == line.n && slice_find_byte(line, ' ') < line.n) {
			print_words(t, line, SIZE_MAX);
			continue;
		}
		begin_text_line(t, !line.n);
		while (line.n) {
			size_t used = put(t, PLAIN, slice_take(&line, '\t'), SIZE_MAX);

			pad(line.n ? TAB_WIDTH - (used % TAB_WIDTH) : 0);
		}
		output_line(S(""));
	}
}

static void print_captioned(const struct timeline *t, struct slice caption, struct slice text)
{
	pad(MARGIN);
	put(t, FAINT, caption, t->width - MARGIN);
	output_line(S(""));
	print_whole(t, text);
}

static void print_step(const struct timeline *t, const struct history *h, const struct step *step,
		       struct slice note)
{
	struct slice change = slice_take(&note, PART_END), text = slice_take(&note, PART_END);
	size_t room = t->width - MARGIN, used;

	if (step->reopens && step->action == ACTION_CREATED)
		change = action_name(ACTION_REOPENED);
	print_date(t, step);
	used = put(t, step->bot ? FAINT : CYAN, intern_text(&h->people, step->actor), room);
	/* A change that does not fit beside the name starts below it. */
	if (used + 2 + width_of(change) <= room) {
		pad(used ? 2 : 0);
		put(t, state_styles[step->state], change, room);
		change.n = 0;
	}
	output_line(S(""));
	for (int line = 1; change.n; line++) {
		pad(MARGIN);
		put(t, state_styles[step->state],
		    take_words(&change, room, line == CHANGE_LINES && !t->full), room);
		output_line(S(""));
	}
	if (t->full)
		print_whole(t, text);
	else
		print_words(t, text, TEXT_LINES);
	while (note.n) {
		struct slice caption = slice_take(&note, PART_END);

		print_captioned(t, caption, slice_take(&note, PART_END));
	}
}

/* The earliest quote stands in for a creation that is lost. */
static void print_quoted_description(const struct timeline *t, const struct issue *issue,
				     struct arena *scratch)
{
	for (size_t i = 0; i < issue->count; i++, arena_reset(scratch)) {
		struct slice note = history_shelved(issue->history, issue->steps[i].note, scratch);
		struct slice description = slice_take(&note, PART_END);

		if (description.n) {
			print_captioned(t, S("Description, from a later mail:"), description);
			return;
		}
	}
}

void timeline_print(struct timeline *t, const struct issue *issue)
{
	const struct history *h = issue->history;
	struct outcome outcome = replay(issue);
	struct arena scratch = { 0 };

	if (t->begun)
		output_line(S(""));
	t->begun = true;
	print_heading(t, issue, &outcome);
	if (t->full && !outcome.creation)
		print_quoted_description(t, issue, &scratch);
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		struct slice note = t->full ? history_shelved(h, step->note, &scratch)
					    : intern_text(&h->texts, step->note);

		slice_take(&note, PART_END);
		print_step(t, h, step, note);
		arena_reset(&scratch);
	}
	arena_free(&scratch);
}
