/* What people wrote in GitLab's comments and reviews. */
#include "base/text.h"
#include "base/buf.h"
#include "base/pattern.h"
#include "tracker/common.h"
#include "tracker/gitlab/gitlab.h"

static const char *const *const comments = PATTERNS(
	"%t commented:", "%t commented on a discussion:", "%t commented on a discussion on %t:");
static const char *const *const discussions =
	PATTERNS("%t started a new discussion:", "%t started a new discussion on %t:");

static struct slice without_notices(struct slice text)
{
	struct match m;

	while (pattern_match_any(PATTERNS("%_[Confidential %t]", "%_[Internal note]"), text, &m))
		text = m.rest;
	return text;
}

/* Until 2019 a comment could go without a lead, so its own first line may look like one. */
static bool is_another(const struct notice *n, struct slice name)
{
	struct slice sender = n->name;

	return sender.n && forge_is_sender(n) && !slice_has(sender, S("(@")) &&
	       !slice_ieq(sender, S("GitLab")) && !slice_has(name, S("?")) &&
	       !slice_eq(slice_take_word(&sender), slice_take_word(&name));
}

static bool take_lead(const struct notice *n, struct slice *text, struct slice *name, bool *on_file)
{
	struct slice start = slice_ltrim(*text), near = slice_head(start, PATTERN_REACH);
	struct match m, link;

	if (slice_at(start, 0) == '>' ||
	    !((slice_has(near, S("commented")) && pattern_match_any(comments, start, &m)) ||
	      (slice_has(near, S("started")) && pattern_match_any(discussions, start, &m))) ||
	    slice_has(m.hole[0], S("--")))
		return false;
	*on_file = slice_has(slice_before(start, m.rest), S(" discussion on "));
	/* A path may have colons of its own. */
	if (pattern_match("%_http%w#note_%d", m.rest, &link) ||
	    (*on_file && n->layout != LAYOUT_FLAT &&
	     pattern_match("%t: http%w#note_%d", m.rest, &link)))
		m.rest = link.rest;
	else if (is_another(n, m.hole[0]) ||
		 (n->layout != LAYOUT_FLAT && !slice_blank(slice_first_line(m.rest))))
		return false;
	*name = m.hole[0];
	*text = slice_from(m.rest, slice_run(m.rest, is_blank));
	return true;
}

/* A diff is quoted behind a space. Older releases quote it as people do, but each of its lines
 * has a sign. */
static bool is_diff(const struct notice *n, struct slice paragraph)
{
	if (is_blank(slice_at(paragraph, 0)) || n->layout == LAYOUT_FLAT || n->flags.html)
		return slice_at(slice_ltrim(paragraph), 0) == '>';
	while (paragraph.n) {
		struct slice line = slice_rtrim(slice_take_line(&paragraph));

		if (!slice_eat(&line, S(">")) || (line.n > 1 && !strchr("+-@\\ ", line.p[1])))
			return false;
	}
	return true;
}

struct value gitlab_take_comment(const struct notice *n, struct value text, struct slice *name)
{
	struct slice rest = without_notices(text.text), below;
	bool on_file;

	*name = S("");
	on_file = take_lead(n, &rest, name, &on_file) && on_file;
	below = rest = text_trim_lines(without_notices(rest));
	/* Where the text is flattened, nothing shows where a diff ends, and all is left out. */
	if (on_file && is_diff(n, common_take_paragraph(&below))) {
		rest = below;
		text.cut |= n->layout == LAYOUT_FLAT;
	}
	return (struct value){ text_trim_lines(rest), text.cut };
}

/* Takes the text up to the next "--" that stands above a line of two spaces, or above a lead. */
static struct slice take_part(const struct notice *n, struct slice *text)
{
	struct slice all = *text, name;
	bool on_file;

	for (size_t i = 0; (i += slice_find(slice_from(all, i), S("--"))) < all.n; i++) {
		struct slice below = slice_from(all, i + 2), lead;

		if (i && all.p[i - 1] != (n->layout == LAYOUT_FLAT ? ' ' : '\n'))
			continue;
		lead = without_notices(below);
		if (slice_starts(below, S("\n  \n")) ||
		    (is_space(slice_at(below, 0)) && take_lead(n, &lead, &name, &on_file))) {
			*text = below;
			return slice_head(all, i);
		}
	}
	*text = S("");
	return all;
}

struct value gitlab_review_text(const struct notice *n, struct value text)
{
	struct buf out = { .arena = n->arena };
	struct slice rest = slice_ltrim(text.text), name;

	slice_eat(&rest, S("--"));
	while (rest.n) {
		struct value part = gitlab_take_comment(n, value_whole(take_part(n, &rest)), &name);

		if (part.text.n)
			buf_add_item(&out, S("\n\n"), part.text);
		text.cut |= part.cut;
	}
	return (struct value){ buf_slice(&out), text.cut };
}
