/* Redmine's mail: a sentence, change lines, notes, and under a rule the issue as it now stands:
 *
 *	----------------------------------------
 *	Bug #12: Door sticks
 *	https://redmine.example.org/issues/12#change-40
 */
#include "base/text.h"
#include "event/subject.h"
#include "html/html.h"
#include "tracker/disguise.h"
#include "tracker/redmine/redmine.h"

enum { LONGEST_HEADLINE = 1200, LONGEST_LINK = 400, LONGEST_TAGS = 400 };

struct mail {
	struct lead lead;
	struct slice title;   /* as the subject has it */
	struct slice journal; /* the number of the update, as the Message-ID has it */
	struct link link;
	struct value url, headline;
	struct value news, notes; /* all between the lead and the rule, and its last part */
	struct value quoted;      /* what follows the link, until it has been read into `quote` */
	struct quote quote;
};

/* "[Kelp - Bug #12] (New) Door sticks". A project's name may hold " - " and "]". */
static void read_subject(struct slice subject, struct mail *mail)
{
	struct slice tags = slice_head(subject, LONGEST_TAGS);
	struct match m;

	for (size_t i = 0; (i += slice_find_byte(slice_from(tags, i), '#')) < tags.n; i++) {
		struct slice before = slice_head(tags, i);
		size_t dash;

		if (!slice_chop(&before, S(" ")) ||
		    !pattern_match("#%d]%_", slice_from(subject, i), &m) ||
		    (dash = slice_rfind(before, S(" - "))) == before.n)
			continue;
		mail->lead.number = m.hole[0];
		mail->title = m.rest;
		mail->quote.type = slice_from(before, dash + 3);
		before = slice_head(before, dash);
		/* A list's tag may come first. */
		mail->quote.project = slice_has(before, S("] [")) ? slice_behind(before, S("] ["))
								  : slice_behind(before, S("["));
		return;
	}
}

/* The headline that ends the text, and in *above the length of what stands above its rule. */
static struct slice find_headline(const struct notice *n, const struct mail *mail,
				  struct slice text, size_t *above)
{
	struct slice near =
		slice_from(text, text.n > LONGEST_HEADLINE ? text.n - LONGEST_HEADLINE : 0);
	struct slice headline = slice_trim(slice_behind_last(near, S(REDMINE_RULE)));
	struct match m;

	/* A page may have lost the rule. */
	if (!headline.n && n->layout != LAYOUT_MAIL && mail->quote.type.n)
		headline = slice_rtrim(slice_from(
			near, slice_rfind(near, text_join(n->arena, mail->quote.type, S(" #")))));
	if (!pattern_match("%t #%d:", headline, &m) || !slice_eq(m.hole[1], mail->lead.number) ||
	    slice_has(headline, S("\n\n")))
		return S("");
	text = slice_rtrim(slice_before(text, headline));
	slice_chop(&text, S(REDMINE_RULE));
	*above = text.n;
	return headline;
}

static uint64_t number_of(struct slice digits)
{
	uint64_t number = 0;

	slice_take_number(&digits, &number);
	return number;
}

/* Notes and descriptions can hold a pasted mail. The true link has the number of this update,
 * which is the highest; of links without one, the first counts. */
static void find_issue(const struct notice *n, struct mail *mail, struct value text)
{
	uint64_t best = 0;

	for (size_t i = 1; (i += slice_find(slice_from(text.text, i), S("http"))) < text.text.n;
	     i++) {
		struct slice rest = slice_head(slice_from(text.text, i), LONGEST_LINK);
		struct slice url = slice_take_word(&rest), kind, journal, headline;
		struct link link;
		size_t above;

		if (!(n->layout == LAYOUT_FLAT ? text.text.p[i - 1] == ' '
					       : text_starts_line(text.text, i)) ||
		    !redmine_read_link(url, &link) || !slice_eq(link.number, mail->lead.number))
			continue;
		journal = link_anchor_number(url, &kind);
		if (mail->url.text.n && number_of(journal) <= best &&
		    !(journal.n && slice_eq(journal, mail->journal)))
			continue;
		headline = find_headline(n, mail, slice_head(text.text, i), &above);
		if (!headline.n)
			continue;
		best = number_of(journal);
		mail->link = link;
		mail->url = value_part(text, url);
		mail->headline = value_whole(headline);
		mail->news = value_head(text, above);
		if (mail->lead.reported || (journal.n && slice_eq(journal, mail->journal)))
			return;
	}
}

/* Mail that is HTML alone has the link in its lead. */
static void find_html_link(struct notice *n, struct mail *mail)
{
	for (struct slice html = notice_source(n); html.n && !mail->url.text.n;) {
		struct slice url = html_take_link(n->arena, &html);
		struct link link;

		if (redmine_read_link(url, &link) && slice_eq(link.number, mail->lead.number)) {
			mail->link = link;
			mail->url = value_whole(url);
		}
	}
}

static bool is_new(const struct notice *n, const struct mail *mail)
{
	if (mail->lead.english)
		return mail->lead.reported;
	if (slice_starts(notice_id(n), S("redmine.")))
		return !mail->journal.n;
	return slice_blank(mail->news.text) && !slice_has(mail->url.text, S("#"));
}

static const struct quote *quote_of(const struct notice *n, struct mail *mail)
{
	if (mail->quoted.text.p)
		redmine_read_quote(n, mail->quoted, &mail->quote);
	mail->quoted.text.p = NULL;
	return &mail->quote;
}

static void read_update(struct event *ev, struct mail *mail)
{
	bool changed;

	mail->notes = redmine_skip_changes(mail->news, &changed);
	if (!mail->lead.english) {
		ev->action = changed ? ACTION_UPDATED : ACTION_COMMENTED;
		return;
	}
	if (changed)
		mail->notes = redmine_read_changes(ev, quote_of(ev->notice, mail), mail->news);
	if (ev->changes.count)
		ev->action = event_action_of_changes(ev);
	else if (ev->no_comment || slice_blank(mail->notes.text))
		ev->action = ACTION_UPDATED;
}

static void add_event(struct notice *n, const struct mail *found)
{
	struct mail *mail = memcpy(arena_alloc(n->arena, sizeof(*mail)), found, sizeof(*mail));
	struct slice site =
		mail->url.text.n ? mail->link.project : notice_header(n, S("X-Redmine-Host"));
	struct event *ev = event_add(n, is_new(n, mail) ? ACTION_CREATED : ACTION_COMMENTED,
				     site.n ? key_make(n->arena, site, mail->lead.number) : S(""));
	struct value name = mail->lead.name, content = notice_content(n);
	struct match m;

	ev->notes = mail;
	ev->url = mail->url;
	ev->actor.login = notice_header(n, S("X-Redmine-Sender"));
	ev->actor.name = disguise_mend(name.text, n->name);
	ev->actor.cut = name.cut && !ev->actor.login.n;
	if (pattern_match("%t #%d:%_", mail->headline.text, &m)) {
		mail->quote.type = m.hole[0];
		mail->quote.title = value_whole(m.rest);
		mail->quoted = value_part(content, slice_after(content.text, mail->url.text));
	}
	if (ev->action != ACTION_CREATED)
		read_update(ev, mail);
	ev->own = ev->action == ACTION_CREATED ? quote_of(n, mail)->description : mail->news;
	if (!ev->own.text.p)
		ev->own.text = S("");
}

/* Without Redmine's header or Message-ID, a text below other words may be one that a person
 * answers or passes on. A site's own heading is believed only on a page. */
static bool may_be_quoted(struct notice *n, const struct mail *mail)
{
	struct slice above = slice_before(notice_body(n), mail->lead.rest.text);

	return !mail->lead.first && (notice_id(n).n || slice_has(above, S("Subject:")) ||
				     slice_has(above, S("wrote:")) || slice_has(above, S("> ")));
}

static bool read_heading(struct notice *n)
{
	struct slice id = notice_id(n);
	bool sure = slice_eat(&id, S("redmine.")), has_lead;
	struct value content;
	struct mail mail;
	struct match m;

	if (!sure && (notice_has_subject(n) ? slice_find_byte(n->subject, '#') == n->subject.n
					    : !slice_has(notice_start(n), S("Issue #"))))
		return false;
	mail = (struct mail){ 0 };
	if (sure && pattern_match("journal-%d.", id, &m))
		mail.journal = m.hole[0];
	else if (sure && !slice_starts(id, S("issue-")))
		return false;
	read_subject(n->subject, &mail);
	if (!mail.lead.number.n && !sure && notice_has_subject(n))
		return false;
	sure |= notice_header(n, S("X-Redmine-Issue-Id")).n > 0;
	if (!sure && subject_is_reply(n->subject))
		return false;
	content = notice_content(n);
	has_lead = redmine_find_lead(n, content, &mail.lead);
	if (!mail.lead.number.n || (!sure && has_lead && may_be_quoted(n, &mail)))
		return false;
	if (!has_lead)
		mail.lead.rest = content;
	mail.news = mail.lead.rest;
	if (n->flags.html)
		find_html_link(n, &mail);
	else
		find_issue(n, &mail, mail.lead.rest);
	if (!sure && !has_lead && (n->layout != LAYOUT_FLAT || !mail.url.text.n))
		return false;
	if (!mail.url.text.n && !sure && !(content.cut && mail.lead.english && mail.quote.type.n))
		return false;
	/* Without its headline, the notes are known to end only above a rule, or at the cut. */
	if (!mail.headline.text.n && content.cut && !n->flags.html)
		mail.news = value_head(mail.news, slice_find(mail.news.text, S(REDMINE_RULE)));
	else if (!mail.headline.text.n)
		mail.news = value_head(mail.news, 0);
	add_event(n, &mail);
	return true;
}

static void read_details(struct event *ev)
{
	struct mail *mail = ev->notes;
	const struct quote *quote = quote_of(ev->notice, mail);
	struct value description = { text_trim_lines(quote->description.text),
				     quote->description.cut };

	/* A status may stand before the subject's title, or be a part of it. */
	ev->details.title.text = disguise_mend(disguise_mend(quote->title.text, mail->title),
					       slice_behind(mail->title, S(") ")));
	if (!mail->headline.text.n && slice_at(mail->title, 0) != '(')
		ev->details.title = value_whole(mail->title);
	event_set_text(ev, ev->action == ACTION_CREATED ? description : mail->notes);
	event_add_quoted(ev, S("Project"), value_whole(mail->quote.project));
	event_add_quoted(ev, S("Tracker"), value_whole(mail->quote.type));
	for (size_t i = 0; mail->lead.english && i < quote->count; i++)
		event_add_quoted(ev, quote->items[i].label, quote->items[i].value);
	event_add_quoted(ev, S("Description"), description);
}

/* A parent or a subtask is "#7", and the other end of a relation "Bug #7: TITLE". */
static void read_refs(struct event *ev)
{
	struct match m;

	for (size_t i = 0; ev->key.n && i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];
		struct value value = c->new.text.n ? c->new : c->old;

		if ((c->label->list ? !slice_eq(c->field, S("File"))
				    : slice_eq(c->field, S("Parent task"))) &&
		    pattern_match("#%d", slice_from(value.text, slice_find_byte(value.text, '#')),
				  &m) &&
		    (m.rest.n || !value.cut))
			event_add_ref(ev, key_make(ev->arena, key_project(ev->key), m.hole[0]));
	}
}

/* Recipients see an update in their own language, and only the fields that they may. So where
 * the link has its number, that alone tells it from others. */
static struct value read_wording(struct event *ev)
{
	const struct mail *mail = ev->notes;

	if (ev->action == ACTION_CREATED || mail->url.cut ||
	    slice_has(mail->url.text, S("#change-")))
		return (struct value){ S(""), mail->url.cut };
	return mail->news;
}

/* A footer that has the issue below it is one that a person wrote or pasted. */
static bool is_footer_at(struct slice body, size_t at)
{
	struct slice rest = slice_from(body, at);

	while ((rest = slice_behind(rest, S(REDMINE_RULE "\n"))).n)
		if (pattern_match("%t #%d: ", rest, NULL))
			return false;
	return at < body.n;
}

/* A site may word its own footer, or have none. */
static size_t find_footer(struct slice body)
{
	static const struct slice rules[] = { SLICE("\n\n\n-- \n"), SLICE("\n-- \n"),
					      SLICE("\n--\n"), SLICE("\n" NEXT_PART) };
	size_t at = footer_find(redmine_marks.footers, body);

	for (size_t i = 0; !is_footer_at(body, at); i++) {
		if (i == COUNT(rules))
			return body.n;
		at = slice_rfind(body, rules[i]);
	}
	return at;
}

const struct reader redmine_reader = {
	.read = read_heading,
	.read_details = read_details,
	.read_refs = read_refs,
	.read_wording = read_wording,
	.copies_by_name = true,
	.marks = &redmine_marks,
	.find_footer = find_footer,
};
