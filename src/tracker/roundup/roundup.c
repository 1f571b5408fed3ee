/* Roundup: a lead, the message, a note of changes and a footer. Settings can drop any but the
 * message, and move the footer to the top. */
#include "tracker/roundup/roundup.h"
#include "base/text.h"
#include "event/subject.h"
#include "tracker/common.h"

#define ITEMS .list = LIST_OF_ITEMS
#define RULE_START "________"

enum { LONGEST_FOOTER = 600, MOST_TAGS = 4 };

static const struct label labels[] = {
	{ LABEL("status"), .role = ROLE_STATUS },
	{ LABEL("priority"), .role = ROLE_PRIORITY },
	{ LABEL("assignedto"), .role = ROLE_ASSIGNEE },
	{ LABEL("assignee"), .role = ROLE_ASSIGNEE },
	{ LABEL("creator"), .role = ROLE_REPORTER },
	{ LABEL("type"), .role = ROLE_TYPE },
	{ LABEL("nosy"), ITEMS, .people = true },
	{ LABEL("keyword"), .filing = FILING_TAG, ITEMS },
	{ LABEL("keywords"), .filing = FILING_TAG, ITEMS },
	{ LABEL("topic"), .filing = FILING_TAG, ITEMS },
	{ LABEL("components"), .filing = FILING_CATEGORY, ITEMS },
	{ LABEL("versions"), ITEMS },
	{ LABEL("pull_requests"), ITEMS },
	/* Their members are titles. */
	{ LABEL("superseder"), ITEMS, .members = MEMBERS_ONE_A_CHANGE },
	{ LABEL("dependencies"), ITEMS, .members = MEMBERS_ONE_A_CHANGE },
	{ LABEL("title") },
};

struct footer_parts {
	struct slice address, url, rest;
};

struct mail {
	struct slice class, number, title; /* of "[issue12] Title" */
	struct footer_parts footer;
	struct person author; /* as the lead has it */
	bool has_lead, submission;
	struct value text;
	struct roundup_note note;
};

static bool is_underscore(char c)
{
	return c == '_';
}

/*	______________________________________
 *	Kelp tracker <issues@bugs.example.org>
 *	<https://bugs.example.org/issue12>
 *	______________________________________ */
static bool read_footer(struct slice text, struct footer_parts *footer)
{
	struct slice near, address, url;

	text = slice_ltrim(text);
	if (!slice_starts(text, S(RULE_START)))
		return false;
	text = slice_ltrim(slice_from(text, slice_run(text, is_underscore)));
	near = slice_head(text, LONGEST_FOOTER);
	address = slice_first_line(near);
	slice_take(&address, '<');
	address = slice_take(&address, '>');
	near = slice_from(slice_after(near, address), 1);
	url = slice_take_word(&near);
	if (slice_eat(&url, S("<")))
		slice_chop(&url, S(">"));
	near = slice_ltrim(near);
	if (!slice_starts(url, S("http")) || !slice_starts(near, S("____")))
		return false;
	text = slice_from(text, slice_before(text, near).n);
	*footer = (struct footer_parts){ address, url,
					 slice_from(text, slice_run(text, is_underscore)) };
	return true;
}

/* The last one counts, unless the body starts with one. */
static size_t find_footer(struct slice body)
{
	struct footer_parts footer;
	size_t last = body.n;

	if (read_footer(body, &footer) && !slice_blank(footer.rest))
		return last;
	for (size_t i = 0; (i += slice_find(slice_from(body, i), S(RULE_START))) < body.n;
	     i += slice_run(slice_from(body, i), is_underscore))
		if (!slice_ends(slice_head(body, i), S("> ")) || !text_starts_line(body, i - 2))
			last = read_footer(slice_from(body, i), &footer) ? i : last;
	return last;
}

static bool is_whole(const struct notice *n, struct slice body)
{
	struct footer_parts footer;

	return n->layout != LAYOUT_FLAT && read_footer(body, &footer);
}

/* Text that was cut may end in the first lines of the footer. */
static struct value without_cut_footer(struct value text)
{
	size_t start = text.text.n > LONGEST_FOOTER ? text.text.n - LONGEST_FOOTER : 0;

	for (size_t i = start;
	     (i += slice_find_byte(slice_from(text.text, i), '_')) < text.text.n;) {
		size_t run = slice_run(slice_from(text.text, i), is_underscore);
		struct slice below = slice_from(text.text, i + run);

		if (is_space(slice_at(text.text, i - 1)) &&
		    (!below.n || (run >= sizeof(RULE_START) &&
				  pattern_match_cut("%_%t<%t> <%w> ____", below, NULL))))
			return (struct value){ slice_rtrim(slice_head(text.text, i)), true };
		i += run;
	}
	return text;
}

/* Reads "issue12" in a subject's tag or at the end of a link. */
static bool read_designator(struct slice text, struct mail *mail)
{
	mail->class = slice_head(text, slice_run(text, is_lower));
	mail->number = slice_from(text, mail->class.n);
	return mail->class.n && mail->number.n &&
	       slice_run(mail->number, is_digit) == mail->number.n;
}

static bool read_subject(struct slice subject, struct mail *mail)
{
	struct slice tag;

	for (int i = 0; i < MOST_TAGS && subject_take_brackets(&subject, &tag); i++) {
		mail->title = subject;
		if (is_digit(slice_last(tag)) && read_designator(tag, mail))
			return true;
	}
	return false;
}

static void take_lead(struct arena *arena, struct mail *mail)
{
	struct slice text = slice_ltrim(mail->text.text);
	struct match m;

	mail->submission = slice_starts(text, S("New submission from "));
	mail->has_lead = pattern_match_any(
		PATTERNS("New submission from %t:", "Change by %t:", "Changes by %t:",
			 "%t added the comment:", "System message:"),
		text, &m);
	if (!mail->has_lead)
		return;
	mail->text = value_from(mail->text, mail->text.text.n - m.rest.n);
	if (!slice_starts(text, S("System message:")))
		mail->author = common_person(arena, m.hole[0]);
}

/* A lead in another language is a paragraph of one line, with the sender's name and a colon. */
static void skip_foreign_lead(const struct notice *n, struct mail *mail)
{
	struct slice rest = slice_ltrim(mail->text.text),
		     line = slice_rtrim(slice_take_line(&rest));

	if (n->name.n && slice_last(line) == ':' &&
	    slice_has(slice_head(line, PATTERN_REACH), slice_head(n->name, PATTERN_REACH)) &&
	    slice_blank(slice_first_line(rest)) && slice_at(slice_ltrim(rest), 0) != '>')
		mail->text = value_from(mail->text, mail->text.text.n - rest.n);
}

static bool is_user_byte(char c)
{
	return c != '@' && c != ' ' && c != '.';
}

/* By the start of the address, which archives disguise or shorten. */
static bool is_from_tracker(const struct notice *n, const struct mail *mail)
{
	struct slice user = slice_head(n->address, slice_run(n->address, is_user_byte));

	return user.n && slice_starts(mail->footer.address, user) &&
	       (n->layout != LAYOUT_MAIL ||
		slice_iends(mail->footer.address, slice_behind(n->address, S("@"))));
}

/* A person can paste a notification, but then is neither the tracker nor the lead's author. */
static bool is_notification(struct notice *n, const struct mail *mail)
{
	if (notice_header(n, S("X-Roundup-Name")).n || notice_header(n, S("X-Roundup-Loop")).n ||
	    is_from_tracker(n, mail))
		return true;
	if (!mail->has_lead || (!mail->footer.url.n && !slice_eq(mail->class, S("issue"))))
		return false;
	if (n->layout == LAYOUT_MAIL && slice_eq(n->address, mail->author.address))
		return false;
	return notice_is_unsigned(n) || slice_starts(n->name, mail->author.name);
}

static void read_body(struct notice *n, struct mail *mail)
{
	struct slice body = notice_body(n);

	mail->text = notice_content(n);
	if (!read_footer(slice_from(body, mail->text.text.n), &mail->footer) &&
	    read_footer(mail->text.text, &mail->footer))
		mail->text = value_from(mail->text, mail->text.text.n - mail->footer.rest.n);
	else if (mail->text.cut)
		mail->text = without_cut_footer(mail->text);
	if (!mail->footer.url.n)
		mail->text = value_head(mail->text, slice_find(mail->text.text, S(NEXT_PART)));
}

/* "X-Roundup-issue-", which the names of the issue's values follow. */
static struct slice header_prefix(const struct notice *n, const struct mail *mail)
{
	return text_join(n->arena, text_join(n->arena, S("X-Roundup-"), mail->class), S("-"));
}

/* The site, without which a key starts with the program's name. */
static struct slice site_of(const struct mail *mail)
{
	struct slice site = slice_behind(mail->footer.url, S("://"));

	site = slice_head(site, slice_rfind(site, S("/")));
	return site.n ? site : S("roundup");
}

static bool has_attachment(struct notice *n, const struct mail *mail)
{
	struct slice value;
	size_t cursor = 0;

	return notice_next_header(n, S("Attached"), &cursor, &value) ||
	       slice_has(mail->footer.rest, S(NEXT_PART));
}

static void add_event(struct notice *n, struct mail *mail)
{
	struct event *ev =
		event_add(n, ACTION_UPDATED, key_make(n->arena, site_of(mail), mail->number));
	struct slice status =
		notice_header(n, text_join(n->arena, header_prefix(n, mail), S("status")));

	/* A site may add a word of its own to the name in From. */
	ev->actor = mail->author;
	if (n->name.n && (!ev->actor.name.n || !slice_starts(n->name, ev->actor.name)))
		ev->actor.name = n->name;
	ev->url = value_whole(mail->footer.url);
	ev->own = mail->text;
	ev->details.title = value_whole(mail->title);
	ev->notes = mail;
	mail->note = roundup_take_note(n, &mail->text, status, mail->submission);
	if (mail->note.first_values || (mail->submission && mail->text.cut)) {
		ev->action = ACTION_CREATED;
		return;
	}
	roundup_read_note(ev, &mail->note);
	ev->action = event_action_of_changes(ev);
	if (ev->action == ACTION_COMMENTED && (mail->note.files || has_attachment(n, mail) ||
					       (slice_blank(mail->text.text) && !mail->text.cut)))
		ev->action = ACTION_UPDATED;
}

static bool read_notice(struct notice *n)
{
	struct mail mail, linked;
	bool titled = slice_at(n->subject, 0) == '[' && read_subject(n->subject, &linked);

	if (!titled && (n->layout == LAYOUT_MAIL || notice_has_subject(n) ||
			!slice_has(notice_body(n), S(RULE_START))))
		return false;
	mail = titled ? (struct mail){ .class = linked.class,
				       .number = linked.number,
				       .title = linked.title }
		      : (struct mail){ 0 };
	read_body(n, &mail);
	if (!titled && !read_designator(slice_behind_last(mail.footer.url, S("/")), &mail))
		return false;
	/* The footer of another issue was pasted. */
	if (!read_designator(slice_behind_last(mail.footer.url, S("/")), &linked) ||
	    !slice_eq(linked.number, mail.number))
		mail.footer = (struct footer_parts){ 0 };
	take_lead(n->arena, &mail);
	if (!is_notification(n, &mail))
		return false;
	if (!mail.has_lead)
		skip_foreign_lead(n, &mail);
	add_event(n, memcpy(arena_alloc(n->arena, sizeof(mail)), &mail, sizeof(mail)));
	return true;
}

static void quote_headers(struct event *ev, const struct mail *mail)
{
	struct slice prefix = header_prefix(ev->notice, mail);

	for (struct slice rest = notice_column(ev->notice, COLUMN_HEADERS); rest.n;) {
		struct slice value = slice_take_line(&rest), name = slice_take(&value, ':');

		if (slice_ieat(&name, prefix) && !slice_ieq(name, S("Id")))
			event_add_quoted(ev, name, value_whole(value));
	}
}

static void read_details(struct event *ev)
{
	const struct mail *mail = ev->notes;

	event_set_text(ev, ev->notice->layout == LAYOUT_FLAT ? value_trim(mail->text) : mail->text);
	if (ev->action == ACTION_CREATED) {
		roundup_read_note(ev, &mail->note);
		event_add_quoted(ev, S("creator"), person_known_as(&ev->actor));
	}
	quote_headers(ev, mail);
}

static bool read_link(struct slice text, struct link *link)
{
	return link_read(text, S("/issue"), link) && !common_link_goes_on(link);
}

static const struct reader reader = {
	.read = read_notice,
	.read_details = read_details,
	.find_footer = find_footer,
	.is_whole = is_whole,
};

const struct tracker roundup_tracker = {
	.name = "roundup",
	.readers = { &reader },
	.labels = LABELS(labels),
	.state_of = common_state_of,
	.read_link = read_link,
};
