/* Where a page's message may end: what its body shows of its tracker and its footer, and so which
 * cues count at the next line. */
#include "split/dump.h"

enum {
	OPENING_LINES = 5,  /* a body's opening lies within so many lines */
	OPENING_SIZE = 2000 /* and bytes */
};

/* The tracker that the body shows up to the end of one of its lines. */
static const struct marks *tracker_above(struct dump *dump, size_t end)
{
	struct draft *draft = &dump->draft;
	struct slice body = slice_head(buf_slice(&dump->body), end);

	while (!draft->tracker && draft->tried_lines < OPENING_LINES &&
	       !slice_blank(slice_from(body, draft->tried))) {
		struct slice line = slice_first_line(slice_ltrim(slice_from(body, draft->tried)));
		struct slice start = slice_head(body, slice_before(body, line).n + line.n);
		const struct marks *opened = mark_opening(start);
		/* One tracker's lead can look like another's opening. */
		const struct marks *led = opened && opened->leads ? NULL : mark_lead(start);

		draft->tracker = led ? led : opened;
		draft->tried_lines++;
		draft->tried = start.n;
	}
	return draft->tried <= end ? draft->tracker : NULL;
}

const struct marks *dump_tracker(struct dump *dump)
{
	return tracker_above(dump, dump->body.n);
}

bool line_holds_footer(const struct marks *tracker, struct slice line)
{
	return (tracker && footer_find(tracker->footers, line) < line.n) ||
	       footer_find(list_marks.footers, line) == 0;
}

/* A known line of a footer, or the wrapped end of one. */
static bool continues_footer(struct slice line, bool below_blank)
{
	return mark_footer_line(line) || (!below_blank && is_lower(line.p[0]));
}

bool dump_has_footer(struct dump *dump)
{
	struct draft *draft = &dump->draft;
	struct slice body = buf_slice(&dump->body), rest = slice_from(body, draft->searched);

	while ((draft->footer_cued ||
		(draft->footer_end && draft->footer_end == body.n - rest.n)) &&
	       !slice_blank(rest)) {
		size_t above = body.n - rest.n, space = slice_run(rest, is_space);
		struct slice line = slice_first_line(slice_from(rest, space));

		rest = slice_after(rest, line);
		if ((draft->footer_cued &&
		     line_holds_footer(tracker_above(dump, body.n - rest.n), line)) ||
		    (draft->footer_end && draft->footer_end == above &&
		     continues_footer(line, slice_at(body, above + 1) == '\n')))
			draft->footer_end = body.n - rest.n;
	}
	draft->searched = body.n;
	draft->footer_cued = false;
	return draft->footer_end > 0;
}

static bool is_flat(struct slice line)
{
	return mark_sure_opening(slice_head(line, OPENING_SIZE));
}

bool dump_is_flat(const struct dump *dump)
{
	return dump->draft.text_lines == 1 && is_flat(buf_slice(&dump->body));
}

bool dump_between_messages(struct dump *dump)
{
	const struct draft *draft = &dump->draft;

	if (!draft->text_lines)
		return !draft->page || dump->below_site;
	return draft->page == PAGE_WIKI || (draft->listed && draft->text_lines == 1) ||
	       dump_has_footer(dump) || dump_is_flat(dump);
}

bool dump_may_switch(struct dump *dump)
{
	return !dump->draft.page || (dump->draft.text_lines && dump_between_messages(dump));
}

void draft_expect_footer(struct draft *draft, size_t offset)
{
	if (!draft->footer_cued && !draft->footer_end)
		draft->searched = offset;
	draft->footer_cued = true;
}

/* Every container is asked where there is no message's text, and between the entries of a result
 * list, which are quicker to read than to sift. The weak cues count wherever dump_between_messages
 * may hold. */
static unsigned heeded_cues(struct dump *dump)
{
	const struct draft *draft = &dump->draft;
	unsigned cues = CUES_ALL & ~(unsigned)CUES_WEAK;

	if (!draft->page || dump->in_index ||
	    (!draft->text_lines &&
	     (draft->page == PAGE_SINGLE || draft->message.flags.truncated)) ||
	    (draft->text_lines <= 1 && page_is_list(draft->page) &&
	     (draft->listed || dump_line(dump, 0)->subject || dump_line(dump, 1)->byline)) ||
	    dump_is_flat(dump))
		return CUES_ASK_ALL;
	/* A first line is often taken without a look at its cues. Later, the search is put off. */
	if (draft->text_lines == 1)
		dump_has_footer(dump);
	if (draft->footer_cued || draft->footer_end || draft->page == PAGE_WIKI)
		return CUES_ALL;
	return draft->page == PAGE_BARE ? cues | CUE_OPENING | CUE_VERB : cues;
}

/* There is none at a flattened entry, below which other cues are heeded. */
static bool take_run(struct dump *dump, const unsigned cues[CUE_LINES], unsigned heeded)
{
	struct draft *draft = &dump->draft;
	struct run run = { cues, heeded, .max_size = dump->splitter->max_size };
	bool first = !dump->body.n;

	if (draft->message.flags.truncated || (first && is_flat(dump_line(dump, 0)->whole)))
		return false;
	lines_take_run(&dump->lines, &run, &dump->body);
	if (run.count && first)
		draft->body_line = run.first;
	if (run.footer < dump->body.n)
		draft_expect_footer(draft, run.footer);
	draft->text_lines += run.count;
	return run.count > 0;
}

unsigned dump_take_uncued(struct dump *dump, const unsigned cues[CUE_LINES])
{
	for (bool ran = false; dump_line(dump, 0)->text.n;) {
		unsigned heeded = heeded_cues(dump), own;

		if (heeded == CUES_ASK_ALL)
			return heeded;
		ran = !ran && take_run(dump, cues, heeded);
		if (ran)
			continue;
		own = lines_cues(&dump->lines, 0, heeded, heeded);
		if (own & (CUE_ODD | CUE_FOOTER))
			heeded = own & CUE_ODD ? CUES_ASK_ALL : CUES_ALL;
		if (dump_is_cued(dump, cues, heeded))
			return heeded;
		dump_take_text(dump);
	}
	return 0;
}
