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
	KEPT_LENGTH = 400, /* in characters; more than those lines of text can show */
};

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

struct timeline timeline_open(struct history *history)
{
	const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
	size_t width = width_of_output();

	history->wants |= WANT_TITLE | WANT_URL;
	if (!width)
		width = USUAL_WIDTH;
	return (struct timeline){
		.width = width < LEAST_WIDTH  ? LEAST_WIDTH
			 : width > MOST_WIDTH ? MOST_WIDTH
					      : width,
		.colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
			  !(terminal && strcmp(terminal, "dumb") == 0),
	};
}

static void add_start(struct buf *note, struct slice text)
{
	struct slice folded = text_fold(note->arena, utf8_head(text, (size_t)KEPT_LENGTH * 8));
	struct slice start = utf8_head(folded, KEPT_LENGTH);

	buf_add(note, start);
	if (start.n < folded.n || utf8_length(text) > (size_t)KEPT_LENGTH * 8)
		buf_add(note, S(ELLIPSIS));
	buf_add_byte(note, '\n');
}

void timeline_add(struct history *history, struct event *ev)
{
	struct step *step = history_add(history, ev);
	struct buf note = { .arena = ev->arena };

	if (!step)
		return;
	add_start(&note, event_change_line(ev));
	add_start(&note, event_text(ev));
	step->note = intern_add(&history->texts, buf_slice(&note));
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

static void print_heading(const struct timeline *t, const struct issue *issue)
{
	struct slice title = latest_title(issue), url = latest_url(issue);
	struct outcome outcome = replay(issue);
	enum state state = outcome.state;
	size_t room = t->width - (state ? state_name(state).n + 2 : 0), used, indent = 2;
	struct slice key = intern_text(&issue->history->keys, issue->steps->key);

	/* A page's key is its title. */
	if (outcome.tracker->project.n && slice_eq(slice_behind(key, S(":")), title))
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

static void print_step(const struct timeline *t, const struct history *h, const struct step *step)
{
	struct slice note = intern_text(&h->texts, step->note), change = slice_take_line(&note);
	struct slice text = slice_take_line(&note);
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
		put(t, state_styles[step->state], take_words(&change, room, line == CHANGE_LINES),
		    room);
		output_line(S(""));
	}
	for (int line = 1; text.n; line++) {
		pad(MARGIN);
		put(t, FAINT, S(RULE), room);
		put(t, PLAIN, take_words(&text, room - 2, line == TEXT_LINES), room - 2);
		output_line(S(""));
	}
}

void timeline_print(struct timeline *t, const struct issue *issue)
{
	if (t->begun)
		output_line(S(""));
	t->begun = true;
	print_heading(t, issue);
	for (size_t i = 0; i < issue->count; i++)
		print_step(t, issue->history, &issue->steps[i]);
}
