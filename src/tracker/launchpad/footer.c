/* Launchpad's footer: why the mail was sent, the link, and the bug's title, statuses and
 * description, each indented. Until 2010 it began with the title and the link. */
#include "base/text.h"
#include "tracker/launchpad/launchpad.h"
#include "tracker/wrap.h"

enum { LINK_REACH = 2000, OLD_LINK_REACH = 500 };

#define SENTENCE "You received this bug notification because"
#define LAST_HEADING "To manage notifications about"

const struct marks launchpad_marks = {
	.footers = FOOTERS(
		{ SLICE("You"), PATTERNS(" received this bug notification because"), false }),
};

/* The first link to a bug that no more of a title follows. */
static struct slice find_link(struct slice text, struct link *link)
{
	while ((text = slice_from(text, slice_find(text, S("http")))).n) {
		struct slice word = slice_take_word(&text);

		if (launchpad_read_short_link(word, link) && !link->rest.n &&
		    (pattern_match_any(PATTERNS("%$", " " SENTENCE, " " LAST_HEADING), text,
				       NULL) ||
		     pattern_match_cut(" Title:", text, NULL)))
			return word;
	}
	return S("");
}

/* `text` follows two dashes. */
static bool opens_footer(struct slice text)
{
	struct link link;

	if (pattern_match(" " SENTENCE, text, NULL))
		return true;
	text = slice_head(text, OLD_LINK_REACH);
	text = slice_head(text, slice_find(text, S("-- ")));
	return find_link(slice_head(text, slice_find(text, S("\n\n"))), &link).n > 0;
}

/* People's text is not escaped, so the last footer counts. One that is quoted has a mark before
 * its dashes, and one in the description an indent. */
size_t launchpad_find_footer(struct slice body)
{
	bool flat = slice_find_byte(body, '\n') == body.n;
	struct slice dashes = flat ? S(" --") : S("\n--");
	size_t last = body.n;

	if (slice_starts(body, S("--")) && opens_footer(slice_from(body, 2)))
		last = 0;
	for (size_t i = 0; (i += slice_find(slice_from(body, i), dashes)) < body.n; i++) {
		struct slice rest = slice_from(body, i + dashes.n);

		if ((flat ? slice_at(rest, 0) == ' ' && slice_at(body, i - 1) != '>'
			  : pattern_match("%$", rest, NULL)) &&
		    opens_footer(rest))
			last = i;
	}
	return last;
}

void launchpad_count_status(struct bug *bug, struct slice status)
{
	bool open = launchpad_state_of(status) == STATE_OPEN;

	if (!bug->targets++ || (open && !bug->open))
		bug->status = status;
	bug->open += open;
}

/* clang-format off */
static const char *const *const headings = PATTERNS(
	"Title:", "Status in ", "Bug description:", LAST_HEADING);
/* clang-format on */

/* A heading's line, and those below it up to a blank line or the next heading. */
static struct slice take_entry(struct slice *text)
{
	struct slice all = *text;

	do
		slice_take_line(text);
	while (!slice_blank(slice_first_line(*text)) && !pattern_match_any(headings, *text, NULL));
	return slice_head(all, all.n - text->n);
}

static void read_entries(struct notice *n, struct value all, struct bug *bug)
{
	struct slice text = all.text;

	while (text.n && !slice_starts(text, S("Bug description:"))) {
		struct value entry = value_part(all, take_entry(&text));

		if (slice_eat(&entry.text, S("Title:")))
			bug->title = (struct value){ wrap_join(n->arena, entry.text), entry.cut };
		else if (slice_starts(entry.text, S("Status in ")) && !entry.cut)
			launchpad_count_status(
				bug, text_fold(n->arena, slice_behind_last(entry.text, S(":"))));
	}
	/* The statuses that a cut took may be open. */
	if (all.cut && !text.n && !bug->open)
		bug->targets = bug->status.n = 0;
	if (slice_eat(&text, S("Bug description:")))
		bug->description =
			value_head(value_part(all, text), slice_rfind(text, S("\n" LAST_HEADING)));
}

void launchpad_read_footer(struct notice *n, struct slice footer, struct bug *bug)
{
	struct value all = { slice_ltrim(text_skip_dashes(slice_ltrim(footer))),
			     n->flags.truncated };
	struct slice url = find_link(slice_head(all.text, LINK_REACH), &bug->link);
	struct value below;

	bug->explained = pattern_match(SENTENCE, all.text, NULL);
	if (!url.n)
		return;
	all.cut |=
		n->layout != LAYOUT_MAIL && bug->explained && !slice_has(all.text, S(LAST_HEADING));
	bug->url = value_part(all, url);
	below = value_part(all, slice_after(all.text, url));
	if (!bug->explained)
		bug->title = value_whole(slice_before(all.text, url));
	bug->explained |= pattern_match(" " SENTENCE, below.text, NULL);
	if (n->layout == LAYOUT_FLAT)
		below.text = launchpad_unflatten(n->arena, below.text, headings);
	read_entries(n, below, bug);
}
