/* Bugzilla's mail: a link, then a new bug's fields, or tables and comments, and a footer.
 * Until about 2010 some sites had the text first, the rest under "-- ", and the link last.
 * A site can call a bug anything, so patterns have a hole for that word. */
#include "base/text.h"
#include "event/subject.h"
#include "tracker/bugzilla/bugzilla.h"

enum { MOST_TAGS = 4, LONGEST_REQUEST = 600 };

#define RULE "\n-- \n"

struct mail {
	struct link link;
	struct slice url, title;
	struct person who; /* the header's */
	bool flag, link_last;
	struct value all;        /* all but the link and the footer */
	struct value above;      /* the tables, or the new bug's fields */
	struct value below;      /* the comments, or with the link last the description too */
	struct slice depends_on; /* the number of the bug whose change this one is told of */
	struct event *creation;
};

struct notes {
	const struct mail *mail;
	struct save save;
	bool last; /* the headers tell the bug's state after this one */
};

/* "[Bug 41] New: TITLE", "[Bug c++/41] TITLE" or "review granted: [Bug 41] TITLE". Gives the
 * number. */
static struct slice read_subject(struct slice subject, struct mail *mail)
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

	text = slice_head(text, slice_find(text, S(":\n")));
	for (size_t i = 1; (i += slice_find(slice_from(text, i), S("has"))) < text.n; i++)
		if (is_space(text.p[i - 1]) &&
		    pattern_match_any(PATTERNS("has asked ", "has granted ", "has not granted ",
					       "has denied ", "has cancel"),
				      slice_from(text, i), NULL))
			return slice_head(text, i);
	return S("");
}

/* The link is the first word, or under the subject's number it may follow a preamble. */
static bool find_link(struct slice text, struct slice number, bool anywhere, struct mail *mail)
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
static bool find_last_link(struct slice content, struct slice number, struct mail *mail)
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
static void take_dependency(struct mail *mail)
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
static bool is_new(struct slice type, const struct mail *mail, struct slice above)
{
	struct slice first = slice_first_line(slice_ltrim(above));

	if (slice_eq(type, S("new")) || (!mail->flag && bugzilla_has_fields(above)))
		return true;
	return (!type.n || slice_eq(type, S("newchanged"))) && !mail->flag &&
	       slice_starts(mail->title, S("New: ")) && slice_has(first, S(": ")) &&
	       !slice_has(first, S(" changed:"));
}

/* Sets `above` and `below`, and says whether the bug is new. */
static bool divide(struct mail *mail, struct slice type)
{
	struct value text = without_references(mail->all);
	size_t comments;
	bool new;

	text = value_head(text, slice_find(text.text, S(NEXT_PART)));
	if (mail->link_last) {
		size_t rule = slice_rfind(text.text, S(RULE));

		mail->above = value_from(text, rule + sizeof(RULE) - 2);
		mail->below = value_head(text, rule);
		return is_new(type, mail, mail->above.text);
	}
	comments = bugzilla_find_comment(text.text, false);
	new = is_new(type, mail, slice_head(text.text, comments));
	if (new &&comments < text.text.n)
		comments = bugzilla_find_comment(text.text, true);
	mail->above = value_head(text, comments);
	mail->below = value_from(text, comments);
	return new;
}

/* "Reporter: ada@example.org" or "ReportedBy: ada at example.org" */
static struct value find_reporter(struct value fields)
{
	struct slice text = fields.text;
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("Reporte"))) < text.n; i++)
		if (pattern_match_any(PATTERNS("Reporter: ", "ReportedBy: "), slice_from(text, i),
				      &m))
			return value_part(fields, slice_head(m.rest, bugzilla_word_length(m.rest)));
	return value_whole(S(""));
}

static struct event *add_event(struct notice *n, const struct mail *mail, enum action action,
			       struct save save)
{
	struct slice place = save.comment.text.n ? save.comment.text : save.table.text;
	struct event *ev = event_add_at(n, action, link_key(n->arena, &mail->link),
					place.p ? place : mail->url);
	struct notes *notes = ev->notes = arena_alloc(n->arena, sizeof(*notes));

	if (save.table.text.n)
		ev->places[1] = slice_before(notice_body(n), save.table.text).n;
	*notes = (struct notes){ mail, save, false };
	ev->url = value_whole(mail->url);
	ev->actor = save.who;
	ev->comment = mail->flag ? S("") : save.number;
	ev->no_comment = mail->flag;
	return ev;
}

/* Where the mail has no whole table: who heads one that is cut, or who set a flag. */
static struct person find_actor(struct notice *n, const struct mail *mail)
{
	struct slice head = bugzilla_table_head(mail->above.text);

	if (head.n)
		return bugzilla_person(n->arena, value_whole(head));
	return bugzilla_person(n->arena, value_whole(find_requester(notice_start(n))));
}

static void add_saves(struct notice *n, struct mail *mail, bool new)
{
	struct value below = value_from(
		mail->below, bugzilla_find_comment(mail->below.text, new && mail->link_last));
	struct value lead = value_head(mail->below, mail->below.text.n - below.text.n);
	struct saves saves =
		bugzilla_read_saves(n->arena, new ? value_whole(S("")) : mail->above, below);
	bool changed =
		mail->flag || mail->depends_on.n || slice_has(mail->above.text, S(" changed:"));

	if (new) {
		mail->creation = add_event(
			n, mail, ACTION_CREATED,
			(struct save){ .who = bugzilla_person(n->arena, find_reporter(mail->above)),
				       .table = mail->above,
				       .text = lead });
	} else if (!saves.count) {
		/* The cut may fall within the line that heads the comment. */
		add_event(n, mail,
			  !changed && text_dash(slice_ltrim(mail->all.text)) ? ACTION_COMMENTED
									     : ACTION_UPDATED,
			  (struct save){ .who = find_actor(n, mail), .text = lead });
	}
	for (size_t i = 0; i < saves.count; i++) {
		struct save *save = &saves.items[i];
		bool alone = saves.count == 1 && !new;

		if (alone && !save->comment.text.n)
			save->text = lead;
		if (alone && mail->flag && find_requester(notice_start(n)).n)
			save->who = find_actor(n, mail);
		add_event(n, mail,
			  save->table.text.n || (alone && changed) ? ACTION_UPDATED
								   : ACTION_COMMENTED,
			  *save);
	}
}

/* The header names just one person, so it counts where the mail has one event, and the body does
 * not show another's whole address. */
static void settle_events(struct notice *n, const struct mail *mail)
{
	struct person *actor = &n->first->actor;

	((struct notes *)n->last->notes)->last = true;
	if (n->first == n->last) {
		if (mail->who.login.n &&
		    (n->layout != LAYOUT_MAIL || !actor->address.n || actor->cut))
			*actor = (struct person){ mail->who.login, actor->cut ? S("") : actor->name,
						  mail->who.address, false };
		return;
	}
	for (struct event *ev = n->first; ev; ev = ev->next) {
		const struct save *save = &((const struct notes *)ev->notes)->save;
		struct value second = save->comment.text.n ? save->comment : save->text;

		ev->own.text = text_join(n->arena, save->table.text, second.text);
		/* The comment of a table may be what the cut took. */
		ev->own.cut = second.text.n                  ? second.cut
			      : ev->action == ACTION_CREATED ? save->table.cut
							     : mail->all.cut;
	}
}

/* Without a header, and from another sender than the site, more than a link is needed. */
static bool has_own_marks(struct notice *n, const struct mail *mail)
{
	const struct save *save = &((const struct notes *)n->first->notes)->save;

	return save->table.text.n || save->comment.text.n || mail->flag || mail->depends_on.n ||
	       n->first->actor.login.n || slice_blank(mail->all.text) || n->layout == LAYOUT_FLAT ||
	       notice_is_unsigned(n) ||
	       footer_find(bugzilla_marks.footers, notice_body(n)) < notice_body(n).n;
}

static bool read_heading(struct notice *n)
{
	struct mail found = { 0 }, *mail;
	struct slice number = read_subject(n->subject, &found), who, type;
	struct value content;
	bool from_site, new;

	if (!number.n && notice_has_subject(n))
		return false;
	who = notice_header(n, S("X-Bugzilla-Who"));
	type = notice_header(n, S("X-Bugzilla-Type"));
	if (!who.n && !type.n && subject_is_reply(n->subject))
		return false;
	from_site = who.n || type.n || is_from_site(n);
	found.flag = type.n ? slice_eq(type, S("request"))
			    : found.flag && (from_site || find_requester(notice_start(n)).n);
	from_site = number.n && (from_site || found.flag);
	if (!find_link(notice_start(n), number, false, &found)) {
		if (!from_site)
			return false;
		found.link_last = find_last_link(notice_content(n).text, number, &found);
		if (!found.link_last && !find_link(notice_start(n), number, true, &found))
			return false;
	}
	content = notice_content(n);
	found.all = value_from(content, slice_before(notice_body(n), found.link.rest).n);
	if (!number.n && found.all.cut && !found.all.text.n)
		return false;
	if (found.link_last)
		found.all = value_head(content, slice_before(content.text, found.url).n);
	found.who = bugzilla_person(n->arena, value_whole(who));
	if (!found.who.login.n)
		found.who.login = found.who.name;
	new = divide(&found, type);
	if (!new)
		take_dependency(&found);
	mail = memcpy(arena_alloc(n->arena, sizeof(found)), &found, sizeof(found));
	add_saves(n, mail, new);
	if (!from_site && !has_own_marks(n, mail))
		return false;
	settle_events(n, mail);
	return true;
}

static void read_changes(struct event *ev)
{
	bugzilla_read_rows(ev, ((const struct notes *)ev->notes)->save.rows);
}

static void read_headers(struct event *ev)
{
	static const struct {
		const char *label, *header;
	} fields[] = {
		{ "Product", "X-Bugzilla-Product" },
		{ "Component", "X-Bugzilla-Component" },
		{ "Version", "X-Bugzilla-Version" },
		{ "Keywords", "X-Bugzilla-Keywords" },
		{ "Severity", "X-Bugzilla-Severity" },
		{ "Status", "X-Bugzilla-Status" },
		{ "Resolution", "X-Bugzilla-Resolution" },
		{ "Priority", "X-Bugzilla-Priority" },
		{ "Assignee", "X-Bugzilla-Assigned-To" },
		{ "Target Milestone", "X-Bugzilla-Target-Milestone" },
		{ "Flags", "X-Bugzilla-Flags" },
	};

	for (size_t i = 0; i < COUNT(fields); i++) {
		struct slice label = slice_of(fields[i].label);
		struct slice value = notice_header(ev->notice, slice_of(fields[i].header));

		event_add_quoted(ev, label, bugzilla_value(ev->arena, label, value_whole(value)));
	}
}

/* The subject's title, else a new bug's Summary. */
static struct value title_of(const struct event *ev, struct slice title)
{
	struct value summary = value_whole(S(""));

	for (size_t i = 0; i < ev->details.quoted.count; i++)
		if (slice_eq(ev->details.quoted.items[i].field, S("Summary")))
			summary = ev->details.quoted.items[i].new;
	if (ev->action == ACTION_CREATED && !slice_eq(text_fold(ev->arena, title), summary.text))
		slice_eat(&title, S("New: "));
	/* Release 2 puts a dash before it. */
	if (slice_starts(slice_ltrim(title), S("- ")))
		title = slice_from(slice_ltrim(title), 2);
	title = slice_head(title, slice_find(title, S(" : [Attachment ")));
	/* The subject of a secret bug stands in for its title. */
	if (pattern_match("(Secure %w %d ", title, NULL) ||
	    pattern_match("(Secure %w %d)", title, NULL))
		title.n = 0;
	return title.n ? value_whole(title) : summary;
}

static void read_details(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct event *creation = notes->mail->creation;
	struct value text = notes->save.text;

	if (ev == creation) {
		struct value description = bugzilla_read_fields(ev, notes->save.table);

		text = notes->mail->link_last ? text : description;
	}
	event_set_text(ev, text);
	if (notes->last)
		read_headers(ev);
	ev->details.title = creation && creation != ev ? event_details(creation)->title
						       : title_of(ev, notes->mail->title);
}

static void add_number(struct event *ev, struct slice number)
{
	if (number.n && slice_run(number, is_digit) == number.n)
		event_add_ref(ev, key_make(ev->arena,
					   ((const struct notes *)ev->notes)->mail->link.project,
					   number));
}

/* The notices of a dependency and of a duplicate, and the fields that hold numbers. */
static void read_refs(struct event *ev)
{
	const struct notes *notes = ev->notes;
	struct slice text = ev->details.text.text;
	struct match m;

	if (notes->last)
		add_number(ev, notes->mail->depends_on);
	while ((text = slice_behind(text, S("***"))).n)
		if (pattern_match(" This %w has been marked as a duplicate of %w %d ***", text, &m))
			add_number(ev, m.hole[2]);
		else if (pattern_match_any(
				 PATTERNS(" This %w has been marked as a duplicate of %d ***",
					  " %w %d has been marked as a duplicate of this "),
				 text, &m))
			add_number(ev, m.hole[1]);
	for (size_t i = 0; i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];
		bool numbers =
			slice_eq(c->field, S("Depends on")) || slice_eq(c->field, S("Blocks"));

		for (struct slice list = c->new.text; numbers && !c->new.cut &&list.n;)
			add_number(ev, label_take_member(c->label, &list, false));
	}
}

static struct value read_wording(struct event *ev)
{
	struct value wording =
		ev->own.text.p ? ev->own : ((const struct notes *)ev->notes)->mail->all;

	wording.text = bugzilla_addresses(ev->arena, wording.text);
	return wording;
}

const struct reader bugzilla_reader = {
	.read = read_heading,
	.read_changes = read_changes,
	.read_details = read_details,
	.read_refs = read_refs,
	.read_wording = read_wording,
	.marks = &bugzilla_marks,
};
