/* Bugzilla's mail: a link, then a new bug's fields, or tables and comments, and a footer.
 * Until about 2010 some sites had the text first, the rest under "-- ", and the link last.
 * A site can call a bug anything, so patterns have a hole for that word. */
#include "event/subject.h"
#include "tracker/bugzilla/bugzilla.h"

enum { MOST_TAGS = 4, LONGEST_REQUEST = 600 };

#define RULE "\n-- \n"

/* "[Bug 41] New: TITLE", "[Bug c++/41] TITLE" or "review granted: [Bug 41] TITLE". Gives the
 * number. */
static struct slice read_subject(struct slice subject, struct bugzilla_mail *mail)
{
	struct slice rest = subject;
	struct match m;

	for (int tag = 0; tag < MOST_TAGS && rest.n; tag++, rest = slice_from(rest, 1)) {
		rest = slice_from(rest, slice_find_byte(rest, '['));
		if (!pattern_match_any(PATTERNS("[%w %d]%_", "[Bug %t/%d]%_"), rest, &m))
			continue;
		mail->title = m.rest;
		mail->flag = slice_ends(slice_before(subject, rest), S("ed: "));
		return m.hole[1];
	}
	return S("");
}

/* "Ada Quill <ada@example.org> has asked Bo Reed <bo@example.org> for review:" opens a flag's
 * mail, and may be wrapped anywhere. Gives the first person. */
static struct slice find_requester(struct slice start)
{
	struct slice text = slice_head(start, LONGEST_REQUEST);

	text = slice_head(slice_ltrim(text), slice_find(slice_ltrim(text), S(":\n")));
	/* A person's reply may quote it, or have words of its own above it. */
	text = slice_head(text, slice_find(text, S("\n\n")));
	text = slice_head(text, slice_at(text, 0) == '>' ? 0 : slice_find(text, S("\n>")));
	for (size_t i = 1; (i += slice_find(slice_from(text, i), S("has"))) < text.n; i++)
		if (is_space(text.p[i - 1]) &&
		    pattern_match_any(PATTERNS("has asked ", "has granted ", "has not granted ",
					       "has denied ", "has cancel"),
				      slice_from(text, i), NULL))
			return slice_head(text, i);
	return S("");
}

/* The link is the first word, or under the subject's number it may follow a preamble. */
static bool find_link(struct slice text, struct slice number, bool anywhere,
		      struct bugzilla_mail *mail)
{
	do {
		struct slice word = slice_take_word(&text);

		if (bugzilla_read_link(word, &mail->link) &&
		    (!number.n || slice_eq(mail->link.number, number))) {
			mail->url = slice_before(word, mail->link.rest);
			return true;
		}
	} while (anywhere && text.n);
	return false;
}

/* The last line of the content is the bug's link, and a rule stands above it. */
static bool find_last_link(struct slice content, struct slice number, struct bugzilla_mail *mail)
{
	return !slice_istarts(slice_ltrim(content), S("DO NOT REPLY")) &&
	       find_link(slice_from(content, slice_line_start(content, content.n)), number, false,
			 mail) &&
	       slice_has(content, S(RULE));
}

/* A page shows no more of "bugzilla-daemon@" than "bu...@". */
static bool is_from_site(const struct notice *n)
{
	static const struct slice senders[] = { SLICE("bu..."),        SLICE("bug"),
						SLICE("bugs"),         SLICE("bug-daemon"),
						SLICE("bugs-daemon"),  SLICE("bugmail"),
						SLICE("bugs-noreply"), SLICE("bugme-daemon"),
						SLICE("bugtracker") };
	struct slice local = slice_head(n->address, slice_find_byte(n->address, '@'));

	return slice_among(local, senders, COUNT(senders)) ||
	       slice_has(n->address, S("bugzilla")) || slice_istarts(n->name, S("bugzilla")) ||
	       pattern_match("bug-%d-", notice_id(n), NULL);
}

/* "Referenced Bugs:" is Bugzilla's only above a link and a subject. */
static struct value without_references(struct value text)
{
	size_t start = slice_rfind(text.text, S("Referenced "));
	struct slice list = slice_from(text.text, start);
	struct link link;
	struct match m;

	if (!start || !is_space(text.text.p[start - 1]) ||
	    !pattern_match("Referenced %w: %w", list, &m) ||
	    !bugzilla_read_link(m.hole[1], &link) ||
	    !(text.cut ? pattern_match_cut : pattern_match)(" [%w %d]", m.rest, NULL))
		return text;
	return value_head(text, start);
}

/* "Bug 41 depends on bug 40, which changed state." heads a table of bug 40. */
static void take_dependency(struct bugzilla_mail *mail)
{
	struct slice text = mail->above.text;
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S(" depends on "))) < text.n;
	     i++) {
		if (slice_ends(slice_head(text, i), mail->link.number) &&
		    pattern_match(" depends on %w %d,", slice_from(text, i), &m)) {
			mail->depends_on = m.hole[1];
			mail->above = value_head(mail->above, i - mail->link.number.n);
			mail->above.text = slice_rtrim(mail->above.text);
			while (is_alpha(slice_last(mail->above.text)))
				mail->above.text.n--;
			return;
		}
	}
}

/* Some releases list a new bug's fields in any order, and users can turn "New:" off. */
static bool is_new(struct slice type, const struct bugzilla_mail *mail, struct value above)
{
	struct value first = value_part(above, slice_first_line(slice_ltrim(above.text)));

	if (slice_eq(type, S("new")) || (!mail->flag && bugzilla_has_fields(above.text)))
		return true;
	if ((type.n && !slice_eq(type, S("newchanged"))) || mail->flag ||
	    !slice_starts(mail->title, S("New: ")) || slice_has(first.text, S(" changed:")))
		return false;
	return first.cut || slice_has(first.text, S(": "));
}

static void divide(struct bugzilla_mail *mail, struct slice type)
{
	struct value text = without_references(mail->all);
	size_t comments;

	text = value_head(text, slice_find(text.text, S(NEXT_PART)));
	if (mail->link_last) {
		size_t rule = slice_rfind(text.text, S(RULE));

		mail->above = value_from(text, rule + sizeof(RULE) - 2);
		mail->below = value_head(text, rule);
		mail->new = is_new(type, mail, mail->above);
		return;
	}
	comments = bugzilla_find_comment(text.text, false);
	mail->new = is_new(type, mail, value_head(text, comments));
	if (mail->new &&comments < text.text.n)
		comments = bugzilla_find_comment(text.text, true);
	mail->above = value_head(text, comments);
	mail->below = value_from(text, comments);
}

/* Finds the link and what it heads or ends. Only the site's own mail may have it elsewhere than
 * at its start. */
static bool find_text(struct notice *n, struct slice number, struct bugzilla_mail *mail)
{
	if (!find_link(notice_start(n), number, false, mail)) {
		if (!mail->from_site)
			return false;
		mail->link_last = find_last_link(notice_content(n).text, number, mail);
		if (!mail->link_last && !find_link(notice_start(n), number, true, mail))
			return false;
	}
	mail->all = notice_content(n);
	if (mail->link_last)
		mail->all = value_head(mail->all, slice_before(mail->all.text, mail->url).n);
	else
		mail->all = value_from(mail->all, slice_before(notice_body(n), mail->link.rest).n);
	/* The cut may fall within the link's number. */
	return number.n || !mail->all.cut || mail->all.text.n;
}

bool bugzilla_find_parts(struct notice *n, struct bugzilla_mail *mail)
{
	struct slice number = read_subject(n->subject, mail), who, type;
	bool from_site;

	if (!number.n && notice_has_subject(n))
		return false;
	who = notice_header(n, S("X-Bugzilla-Who"));
	type = notice_header(n, S("X-Bugzilla-Type"));
	if (!who.n && !type.n && subject_is_reply(n->subject))
		return false;
	from_site = who.n || type.n || is_from_site(n);
	mail->requester = find_requester(notice_start(n));
	mail->flag = type.n ? slice_eq(type, S("request"))
			    : mail->flag && (from_site || mail->requester.n);
	mail->from_site = number.n && (from_site || mail->flag);
	if (!find_text(n, number, mail))
		return false;
	divide(mail, type);
	if (!mail->new)
		take_dependency(mail);
	return true;
}
