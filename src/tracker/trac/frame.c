/* What stands around the news in Trac's mail: headers, subject and footer. They tell that Trac
 * sent it, and from which site.
 *
 *	--
 *	Ticket URL: <https://trac.example.org/kelp/ticket/7#comment:4>
 *	Kelp <https://kelp.example.org/>
 */
#include "base/text.h"
#include "event/subject.h"
#include "tracker/common.h"
#include "tracker/trac/trac.h"

enum { LONGEST_SITE = 200, LONGEST_LABEL = 64 };

struct footer_place {
	size_t above; /* the length of the text above it */
	struct slice url;
};

struct slice trac_start(struct notice *n)
{
	if (n->flags.html && slice_find_byte(n->subject, '#') == n->subject.n)
		return S("");
	return slice_ltrim(notice_start(n));
}

size_t trac_find_heading(struct slice text, struct slice words, bool flat)
{
	size_t i = 0;

	while ((i += slice_find(slice_from(text, i), words)) < text.n && i &&
	       text.p[i - 1] != '\n' && !(flat && is_space(text.p[i - 1])))
		i++;
	return i;
}

struct value trac_without_cut_heading(struct value text, bool flat)
{
	const char *const *headings =
		PATTERNS("Comment:", "Comment%_(by ",
			 "Old description:", "New description:", "Action:", "* %w:", "-- Ticket");
	size_t i = text.text.n > LONGEST_LABEL ? text.text.n - LONGEST_LABEL : 0;

	for (; text.cut && i < text.text.n; i++) {
		struct slice end = slice_from(text.text, i);
		char before = slice_at(text.text, i - 1);

		if (before != '\n' && !(before == ' ' && (flat || end.p[0] == '*')))
			continue;
		for (const char *const *heading = headings; *heading; heading++)
			if (end.p[0] == **heading && pattern_match_cut(*heading, end, NULL) &&
			    !pattern_match(*heading, end, NULL))
				return (struct value){ slice_head(text.text, i), true };
	}
	return text;
}

static bool is_url_byte(char c)
{
	return !is_space(c) && c != '<' && c != '>';
}

/* The text above the dashes and the label with which it ends; all of it if it has no such end.
 * Another language's label counts only on a line of its own. A comment's lines are indented. */
static struct slice above_label(struct slice text)
{
	struct slice above = slice_rtrim(text), dashes;
	struct slice end = slice_from(above, above.n > LONGEST_LABEL ? above.n - LONGEST_LABEL : 0);
	bool english =
		slice_chop(&above, S("Ticket URL:")) || slice_chop(&above, S("Tickets URL:"));

	if (!english)
		above.n -= end.n - slice_line_start(end, end.n);
	dashes = slice_rtrim(above);
	if (slice_last(above) == '\n' ? !english && !slice_ends(dashes, S("\n--"))
				      : !english || slice_ends(above, S("\n ")))
		return text;
	above = text_chop_dashes(dashes);
	return is_space(slice_last(above)) ? slice_rtrim(above) : dashes;
}

/* The last footer that links to the ticket with which the body opens, or to a batch's list. */
static struct footer_place find_whole(struct slice body)
{
	struct slice number = slice_ltrim(body), head = body;
	bool batch = !slice_eat(&number, S("#"));
	struct slice page = batch ? S("/query?") : S("/ticket/");

	number.n = batch ? 0 : slice_run(number, is_digit);
	for (size_t at; (at = slice_rfind(head, page)) < head.n; head.n = at) {
		struct slice rest = slice_from(body, at + page.n), before = slice_head(body, at),
			     url, above;

		if (!slice_eat(&rest, number) || is_digit(slice_at(rest, 0)))
			continue;
		while (before.n && at - before.n < LONGEST_SITE && is_url_byte(slice_last(before)))
			before.n--;
		if (at - before.n == LONGEST_SITE)
			continue;
		url = slice_from(body, before.n);
		slice_chop(&before, S("<"));
		above = above_label(before);
		if (above.n == before.n)
			continue;
		url.n = slice_run(url, is_url_byte);
		if (slice_after(body, url).n)
			return (struct footer_place){ above.n, url };
	}
	return (struct footer_place){ body.n, S("") };
}

size_t trac_find_footer(struct slice body)
{
	return find_whole(body).above;
}

/* A footer in whose link the body stops. */
static struct footer_place find_cut(struct slice body)
{
	struct slice before = body, url, above;

	while (before.n && is_url_byte(slice_last(before)))
		before.n--;
	url = slice_from(body, before.n);
	slice_chop(&before, S("<"));
	above = above_label(before);
	return above.n < before.n ? (struct footer_place){ above.n, url }
				  : (struct footer_place){ body.n, S("") };
}

struct slice trac_subject_title(const struct notice *n, struct slice number)
{
	for (struct slice rest = n->subject; (rest = slice_behind(rest, S("#"))).n;)
		if (slice_run(rest, is_digit) == number.n && slice_eat(&rest, number))
			return slice_eat(&rest, S(":")) ? slice_ltrim(rest) : rest;
	return (struct slice){ NULL, 0 };
}

/* "045.71f6c177ee8822060a45d6c20fe446a8@example.org" */
static bool is_trac_id(struct slice id)
{
	struct match m;

	return pattern_match("%d.%w@", id, &m) && m.hole[0].n == 3 && m.hole[1].n >= 32 &&
	       slice_run(m.hole[1], is_alnum) == m.hole[1].n;
}

/* Trac itself writes "Re:", so only a forward, or a subject of its own, gives a person away. */
static bool has_own_subject(const struct notice *n, struct slice number)
{
	return (n->layout == LAYOUT_MAIL && n->subject.n && !trac_subject_title(n, number).p) ||
	       common_is_forward(n->subject);
}

static struct slice without_scheme(struct slice url)
{
	if (!slice_ieat(&url, S("https://")))
		slice_ieat(&url, S("http://"));
	while (slice_last(url) == '/')
		url.n--;
	return url.n < LONGEST_SITE ? url : S("");
}

static struct slice site_of(struct slice url)
{
	size_t page = slice_rfind(url, S("/ticket/"));

	if (page == url.n)
		page = slice_find(url, S("/query?"));
	return page < url.n ? without_scheme(slice_head(url, page)) : S("");
}

/* The subject's last tag, "[Kelp]". */
static struct slice project_of(const struct notice *n)
{
	struct slice rest = n->subject, project = S("trac");

	for (struct slice tag; subject_take_tag(&rest, &tag);)
		project = slice_blank(tag) ? project : tag;
	return project;
}

bool trac_read_frame(struct notice *n, struct slice number, struct frame *frame)
{
	struct slice body = slice_rtrim(notice_body(n));
	struct footer_place footer = find_whole(body);
	struct match home;

	*frame = (struct frame){ .url = value_whole(footer.url) };
	if (!is_trac_id(notice_id(n)) && !notice_header(n, S("X-Trac-Version")).n &&
	    !notice_header(n, S("X-Trac-Ticket-URL")).n &&
	    (has_own_subject(n, number) || (!footer.url.n && !notice_cut(n))))
		return false;
	if (!footer.url.n && notice_cut(n)) {
		footer = find_cut(body);
		frame->url = (struct value){ footer.url, true };
	}
	frame->content = footer.above < body.n ? value_whole(slice_head(body, footer.above))
					       : notice_content(n);
	if ((!frame->url.text.n || frame->url.cut) && notice_header(n, S("X-Trac-Ticket-URL")).n)
		frame->url = value_whole(notice_header(n, S("X-Trac-Ticket-URL")));
	frame->site = site_of(frame->url.text);
	/* A site that does not know its own address may still name the project's. */
	if (!frame->site.n && footer.url.n &&
	    pattern_match("> %t<%w>", slice_after(body, footer.url), &home))
		frame->site = without_scheme(home.hole[1]);
	if (!frame->site.n)
		frame->site = project_of(n);
	return true;
}
