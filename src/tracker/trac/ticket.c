/* The mail about one ticket. Below its table stands a new ticket's description, or any of these:
 *
 *	Changes (by X):			or	Description changed by X:
 *	Old description:
 *	New description:
 *	--
 *	Comment:			or	Comment (by X):
 *
 * All that people wrote is indented, so only these headings start a line. */
#include "base/text.h"
#include "event/subject.h"
#include "tracker/trac/trac.h"
#include "tracker/wrap.h"

enum { SURE_TEXT = 40 }; /* more bytes than a heading or a label has before its colon */

struct ticket {
	struct table table;
	struct value text; /* with its margin */
	struct value reporter;
	bool has_quoted;
};

/* Takes "X):" or "X:" off the text. X may hold either, but it never wraps. */
static void take_actor(struct event *ev, struct value *rest, struct slice end, bool flat)
{
	struct slice line = slice_rtrim(slice_first_line(rest->text));
	size_t at = flat || !slice_ends(line, end) ? slice_find(line, end) : line.n - end.n;
	struct value name = value_head(*rest, at);

	if (at == line.n && !name.cut && slice_has(rest->text, end)) /* but by an archive */
		name = value_head(*rest, at = slice_find(rest->text, end));
	if (name.cut)
		slice_chop(&name.text, S(")"));
	*rest = value_from(*rest, at + end.n);
	ev->actor = trac_person(ev->arena, name);
}

/* Takes the text above a heading. */
static struct value take_above(struct value *rest, struct slice heading, bool flat)
{
	struct value above = value_head(*rest, trac_find_heading(rest->text, heading, flat));

	*rest = value_from(*rest, above.text.n);
	return above;
}

static bool take_words(struct value *rest, const char *pattern)
{
	struct match m;

	if (!pattern_match(pattern, rest->text, &m))
		return false;
	rest->text = m.rest;
	return true;
}

static size_t find_comment(struct slice text, bool after_changes, bool flat)
{
	size_t i = 0;

	while ((i += trac_find_heading(slice_from(text, i), S("Comment"), flat)) < text.n &&
	       !pattern_match(after_changes ? "Comment:" : "Comment%_(by ", slice_from(text, i),
			      NULL))
		i++;
	return i;
}

static void read_description(struct event *ev, struct value rest, bool flat)
{
	struct value old = take_above(&rest, S("New description:"), flat);

	take_words(&rest, "New description:");
	rest.text = slice_rtrim(rest.text);
	if (!slice_chop(&rest.text, S("\n--")) && flat)
		slice_chop(&rest.text, S(" --"));
	if (flat)
		old = value_trim(old);
	event_add_change(ev, S("description"), trac_prose(ev->arena, old, S("> ")),
			 trac_prose(ev->arena, rest, S(" ")));
}

/* False if the text starts with no heading. */
static bool read_sections(struct event *ev, struct ticket *t, struct value rest)
{
	bool flat = t->table.flat, listed = take_words(&rest, "Changes (by ");
	bool edited = !listed && take_words(&rest, "Description changed by ");
	struct value comment, list;

	if (listed || edited)
		take_actor(ev, &rest, listed ? S("):") : S(":"), flat);
	else if (!pattern_match_any(PATTERNS("Comment%_(by ", "Old description:"), rest.text, NULL))
		return false;
	comment = value_from(rest, find_comment(rest.text, listed, flat));
	rest = trac_without_cut_heading(value_head(rest, rest.text.n - comment.text.n), flat);
	list = take_above(&rest, S("Old description:"), flat);
	if (listed)
		t->text = trac_read_bullets(ev, list, flat);
	ev->no_comment = !slice_blank(t->text.text);
	if (take_words(&rest, "Old description:"))
		read_description(ev, rest, flat);
	if (take_words(&comment, "Comment%_(by "))
		take_actor(ev, &comment, S("):"), flat);
	else
		take_words(&comment, "Comment:");
	if (!ev->no_comment)
		t->text = trac_without_cut_heading(comment, flat);
	ev->action = listed || edited ? ACTION_UPDATED : ACTION_COMMENTED;
	return true;
}

/* "Kommentar (von ines):" tells who, though not what. */
static void read_foreign_heading(struct event *ev, struct slice text)
{
	struct match m;

	if (pattern_match("%t(%w %t)%_:%$", slice_first_line(text), &m))
		ev->actor = trac_person(ev->arena, value_whole(m.hole[2]));
}

/* A new ticket's mail has no heading, and its link no comment's number. */
static bool is_creation(const struct event *ev, const struct table *table, bool indented)
{
	struct slice text = slice_ltrim(table->below.text), start = slice_head(text, SURE_TEXT);

	if (slice_has(ev->url.text, S("#")))
		return false;
	if (ev->url.text.n && !ev->url.cut)
		return true;
	if (!text.n || subject_is_reply(ev->notice->subject) ||
	    notice_header(ev->notice, S("In-Reply-To")).n)
		return false;
	return indented || !table->below.cut || (start.n == SURE_TEXT && !slice_has(start, S(":")));
}

static void quote_table(struct event *ev, struct ticket *t)
{
	if (!t->has_quoted)
		t->reporter = trac_quote_table(ev, &t->table);
	t->has_quoted = true;
}

/* Some sites send a save in its author's name, and others in a name of their own. So the sender
 * counts only if the table shows that to be a person. */
static void read_sender(struct event *ev, struct ticket *t)
{
	const struct changes *quoted = &ev->details.quoted;

	quote_table(ev, t);
	for (size_t i = 0; i < quoted->count; i++)
		if (label_holds_people(quoted->items[i].label) &&
		    slice_eq(quoted->items[i].new.text, ev->notice->name))
			ev->actor = trac_person(ev->arena, value_whole(ev->notice->name));
}

static void read_news(struct event *ev, struct ticket *t, struct slice number)
{
	struct value below = t->table.below, rest = { slice_ltrim(below.text), below.cut };
	bool indented = !t->table.flat && rest.text.n && rest.text.p[-1] == ' ';

	if (indented || !read_sections(ev, t, rest)) {
		if (is_creation(ev, &t->table, indented)) {
			ev->action = ACTION_CREATED;
			quote_table(ev, t);
			ev->actor = trac_person(ev->arena, t->reporter);
			t->text = trac_without_cut_heading(below, t->table.flat);
			return;
		}
		read_foreign_heading(ev, rest.text);
	}
	if (!person_known_as(&ev->actor).text.n && !below.cut && slice_has(ev->url.text, S("#")))
		read_sender(ev, t);
	trac_read_retitling(ev, trac_subject_title(ev->notice, number));
	if (ev->changes.count)
		ev->action = event_action_of_changes(ev);
}

static bool read_ticket(struct notice *n)
{
	struct slice start = trac_start(n), number;
	struct value text;
	struct frame frame;
	struct table table;
	struct ticket *t;
	struct event *ev;
	struct match m;

	if (slice_at(start, 0) != '#' || !pattern_match("#%d:", start, &m))
		return false;
	number = m.hole[0];
	if (!trac_read_frame(n, number, &frame))
		return false;
	text = value_from(value_trim(frame.content), sizeof("#:") - 1 + number.n);
	if (!trac_find_table(text, &table)) {
		if (!notice_header(n, S("X-Trac-Ticket-URL")).n)
			return false;
		/* A template of the site's own. */
		table = (struct table){ .title = value_head(text, slice_first_line(text.text).n) };
	}
	ev = event_add(n, ACTION_UPDATED, key_make(n->arena, frame.site, number));
	ev->url = frame.url;
	ev->notes = t = arena_alloc(n->arena, sizeof(*t));
	*t = (struct ticket){ .table = table };
	ev->details.title =
		(struct value){ wrap_join(n->arena, table.title.text), table.title.cut };
	if (table.rule.n)
		read_news(ev, t, number);
	return true;
}

static void read_details(struct event *ev)
{
	struct ticket *t = ev->notes;
	struct value text = t->table.flat ? value_trim(t->text) : t->text;

	quote_table(ev, t);
	event_set_text(ev, trac_prose(ev->arena, text, S(" ")));
}

/* The table is left out, since a page may lay it out anew. */
static struct value read_wording(struct event *ev)
{
	const struct ticket *t = ev->notes;

	return t->table.rule.n ? t->table.below : event_own(ev);
}

const struct reader trac_ticket_reader = {
	.read = read_ticket,
	.read_details = read_details,
	.read_refs = trac_read_refs,
	.read_wording = read_wording,
	.marks = &trac_marks,
	.find_footer = trac_find_footer,
};
