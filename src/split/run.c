/* Most lines of a body have no cue. They go from the input's window to the body in large pieces,
 * and are never loaded as lines. */
#include "split/lines.h"

enum {
	RUN_SIZE = 32 << 10, /* the most raw bytes; no line of this length is ever cut */
	STOPS = 8            /* more than CUE_LINES */
};

/* A place behind a line that is not blank. */
struct stop {
	size_t raw, body; /* its offsets in each */
	uint64_t lines;   /* how many were passed, with the blank ones */
};

/* Lines are copied to the body as they are looked at, and the last few are taken back. */
struct walk {
	struct run *run;
	struct buf *body;
	struct slice text;
	size_t start, copied; /* the offsets of the next line, and of what the body lacks */
	uint64_t lines;
	size_t count;             /* of those that are not blank */
	size_t most;              /* of these, so many at most are far enough above any cue */
	size_t reach;             /* and no cue concerns a line more than so many above it */
	struct stop stops[STOPS]; /* by the count, modulo their number */
};

/* How many lines these cues keep from a run: their own, and some above it. */
static size_t lines_concerned(const struct run *run, unsigned cues)
{
	size_t count = CUE_LINES;

	while (count && !(run->cues[count - 1] & cues))
		count--;
	return count;
}

static void end_above(struct walk *walk, size_t lines)
{
	size_t most = walk->count > lines ? walk->count - lines : 0;

	if (most < walk->most)
		walk->most = most;
}

static void copy(struct walk *walk)
{
	buf_add(walk->body, slice_from(slice_head(walk->text, walk->start), walk->copied));
}

/* Counts a line that is not blank. From a footer's on, the weak cues are heeded too. */
static void pass_line(struct walk *walk, struct slice text, unsigned cues)
{
	struct run *run = walk->run;

	if (cues & CUE_FOOTER && run->footer == SIZE_MAX) {
		run->footer = walk->stops[walk->count % STOPS].body;
		run->heeded |= CUES_WEAK;
		walk->reach = lines_concerned(run, run->heeded) - 1;
		cues |= cues_find(text, CUES_WEAK);
	}
	if (cues && lines_concerned(run, cues))
		end_above(walk, lines_concerned(run, cues) - 1);
	walk->stops[++walk->count % STOPS] =
		(struct stop){ walk->start, walk->body->n + walk->start - 1 - walk->copied,
			       walk->lines };
}

/* Copies the next line with its bytes mended, or leaves it empty if it is then blank. Gives its
 * text. */
static struct slice mend(struct walk *walk, size_t end)
{
	struct buf *body = walk->body;
	size_t start;
	struct slice text;

	copy(walk);
	start = body->n;
	lines_add_mended(body, slice_from(slice_head(walk->text, end), walk->start));
	walk->copied = end;
	text = slice_trim(slice_from(buf_slice(body), start));
	if (!text.n)
		body->n = start;
	return text;
}

/* False once the end of the run is known. */
static bool walk_block(struct walk *walk)
{
	const char *raw = walk->text.p;
	size_t base = walk->start;
	unsigned heeded = walk->run->heeded;
	struct cues_block block;

	cues_scan(&block, slice_from(walk->text, base), heeded);
	for (size_t i = 0; i < block.count; i++) {
		size_t at = walk->start, end = base + block.ends[i];
		unsigned cues = 0;
		struct slice text;

		while (is_blank(raw[at]))
			at++;
		text = (struct slice){ raw + at, end - at };
		if (block.found[i] & CUE_ODD || (!text.n && at > walk->start)) {
			text = mend(walk, end);
			cues = text.n ? cues_find(text, heeded) : 0;
		} else if (text.n) {
			cues = cues_finish(text, block.found[i], heeded);
		}
		walk->start = end + 1;
		walk->lines++;
		if (walk->body->n + end - walk->copied > walk->run->max_size)
			return false;
		if (text.n)
			pass_line(walk, text, cues);
		if (walk->count >= walk->most + walk->reach)
			return false;
		if (walk->run->heeded != heeded)
			break;
	}
	return block.count > 0;
}

/* Whether the lines that are loaded could be part of a run, and are as in the window. */
static bool may_start(const struct lines *lines, const struct run *run)
{
	for (size_t i = 0; i < lines->count; i++) {
		const struct line *line = &lines->slots[(lines->first + i) % LINES_SLOTS];

		if (line->parted || lines_concerned(run, line->cues & run->heeded))
			return false;
	}
	return true;
}

void lines_take_run(struct lines *lines, struct run *run, struct buf *body)
{
	const struct line *line = lines_peek(lines, 0);
	uint64_t breaks = body->n ? line->blanks + 1 : 0;
	struct walk walk = { run, body, .most = RUN_SIZE, .stops[0].body = body->n };
	struct stop stop;

	run->count = 0;
	run->first = line->number;
	run->footer = SIZE_MAX;
	if (breaks > RUN_SIZE || !may_start(lines, run))
		return;
	walk.text = slice_head(lines_raw(lines), RUN_SIZE);
	walk.reach = lines_concerned(run, run->heeded) - 1;
	buf_add_repeated(body, S("\n"), (size_t)breaks);
	while (walk_block(&walk))
		continue;
	end_above(&walk, walk.reach);
	copy(&walk);
	stop = walk.stops[walk.most % STOPS];
	body->n = stop.body;
	run->count = walk.most;
	if (run->count) {
		input_skip(lines_release(lines), stop.raw);
		lines->in->lines += stop.lines;
	}
}
