/* A notification's body with nothing above it, wrapped or flattened. */
#include "base/text.h"
#include "split/containers.h"

enum { END_SIZE = 600, LINK_LINES = 3 };

/* The last lines of the draft's body. */
static struct slice body_end(const struct dump *dump)
{
	struct slice body = buf_slice(&dump->body);

	return slice_rtrim(slice_from(body, body.n > END_SIZE ? body.n - END_SIZE : 0));
}

/* "A Bot commented on KELP-7:" or its underline, above what the relay posted. */
static bool is_below_lead(struct dump *dump, const struct marks *relay)
{
	struct slice end = body_end(dump);

	return relay && dump_tracker(dump) == relay &&
	       (slice_last(end) == ':' || text_last_dash(end));
}

/* A link in brackets, which takes three lines where it was wrapped, above the same tracker's lead.
 */
static bool is_below_link(struct dump *dump, const struct marks *tracker, struct slice opening)
{
	return opening.p[0] != '[' && dump->draft.text_lines <= LINK_LINES &&
	       slice_last(body_end(dump)) == ']' && dump_tracker(dump) == tracker;
}

/* Whether an opening is part of the bare body above it, which has not reached its footer. */
static bool is_nested(struct dump *dump, const struct marks *tracker, struct slice opening)
{
	struct slice end = body_end(dump);

	return is_below_lead(dump, tracker->relayed_by) ||
	       signs_find_last(tracker->citations, end) < end.n ||
	       is_below_link(dump, tracker, opening);
}

static bool opens_body(struct dump *dump)
{
	bool between;
	struct slice passage;
	const struct marks *tracker;

	/* Below a subject or a head, it is their body. A quoted one is its writer's. */
	if ((dump->draft.page && !dump->draft.text_lines) || dump_line(dump, 0)->text.p[0] == '>')
		return false;
	between = dump_between_messages(dump);
	if (!between && dump->draft.page != PAGE_BARE)
		return false;
	passage = lines_passage(&dump->lines, 0);
	tracker = mark_sure_opening(passage);
	if (!tracker)
		return between && mark_lead(passage);
	if (between && (dump->draft.page != PAGE_BARE || dump_has_footer(dump) ||
			mark_sure_opening(dump_line(dump, 0)->text)))
		return true;
	return !is_nested(dump, tracker, passage);
}

bool bare_read(struct dump *dump)
{
	if (!opens_body(dump))
		return false;
	dump_begin(dump, PAGE_BARE);
	dump_take_text(dump);
	return true;
}
