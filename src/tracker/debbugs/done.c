/* The server's word that a bug was closed. It encloses the report and the closing mail: in that
 * order to the closer and the lists, and the other way round to the submitter. */
#include "tracker/common.h"
#include "tracker/debbugs/debbugs.h"
#include "tracker/disguise.h"

#define STUB "An embedded message was scrubbed...\nFrom: "

struct enclosed {
	struct person sender;
	struct value text;
};

struct enclosures {
	struct enclosed report, closing;
};

/* "Ada Quill <ada@example.org>", "ada@example.org (Ada Quill)" or an address. Pipermail leaves a
 * name encoded, and then only the address is known. */
static struct person read_sender(struct arena *arena, struct slice text)
{
	struct person who = common_person(arena, text);
	struct match m;

	if (!who.address.n) {
		text = disguise_undo_addresses(arena, who.name);
		who = pattern_match("%t (%t)%$", text, &m)
			      ? (struct person){ .name = m.hole[1], .address = m.hole[0] }
			      : (struct person){ .address = text };
	}
	if (slice_eat(&who.name, S("\"")))
		slice_chop(&who.name, S("\""));
	if (slice_has(who.name, S("=?")))
		who.name = S("");
	return who;
}

/* Finds the first two, by the record's headers or else by what pipermail left of them. */
static void find_enclosed(struct notice *n, struct enclosed *first, struct enclosed *second)
{
	struct enclosed *const both[] = { first, second };
	struct value all = notice_content(n), rest = all;
	uint64_t line = 1, start;
	size_t cursor = 0, count = 0;
	struct slice field;

	for (; count < COUNT(both) && notice_next_header(n, S("Enclosed"), &cursor, &field) &&
	       slice_take_number(&field, &start);
	     count++) {
		for (; line < start && rest.text.n; line++)
			slice_take_line(&rest.text);
		if (count)
			first->text = value_head(first->text, first->text.text.n - rest.text.n);
		*both[count] = (struct enclosed){ read_sender(n->arena, field), rest };
	}
	for (size_t i = 0; !count && i < COUNT(both); i++) {
		rest.text = slice_behind(rest.text, S(STUB));
		field = slice_take_line(&rest.text);
		if (rest.text.n)
			both[i]->sender = read_sender(n->arena, field);
	}
}

static bool is_to_submitter(struct slice subject)
{
	return slice_starts(subject, S("closed "));
}

static struct enclosures read_enclosures(struct notice *n, struct slice subject)
{
	struct enclosures found = { 0 };
	struct match m;

	if (is_to_submitter(subject))
		find_enclosed(n, &found.closing, &found.report);
	else
		find_enclosed(n, &found.report, &found.closing);
	if (!person_known_as(&found.closing.sender).text.n &&
	    pattern_match("closed by %t>", subject, &m))
		found.closing.sender = read_sender(n->arena, m.hole[0]);
	return found;
}

static void read_details(struct event *ev)
{
	struct slice subject = ((const struct debbugs_notes *)ev->notes)->subject;
	struct enclosed report = read_enclosures(ev->notice, subject).report;
	struct value start = notice_opening(ev->notice);
	struct match m;

	if (slice_eat(&subject, S("marked as done ("))) {
		ev->details.title.cut = !slice_chop(&subject, S(")"));
		ev->details.title.text = subject;
	} else if (pattern_match("%d: %t", slice_behind(start.text, S("\n#")), &m)) {
		ev->details.title = value_part(start, m.hole[1]);
	}
	event_set_text(ev, debbugs_words(ev, ev->own));
	event_add_quoted(ev, S("Submitter"), person_known_as(&report.sender));
	event_add_quoted(ev, S("Description"), debbugs_words(ev, report.text));
	debbugs_quote_headers(ev);
}

/* "12: https://bugs.example.org/cgi-bin/bugreport.cgi?bug=12" in the footer. */
static struct value find_link(struct notice *n, struct slice number)
{
	struct value all = notice_content(n);
	struct slice rest = slice_behind(all.text, S("\n-- \n"));
	struct match m;

	if (pattern_match("%d: %w", rest, &m) && slice_eq(m.hole[0], number))
		return value_part(all, m.hole[1]);
	return value_whole(S(""));
}

bool debbugs_read_done(struct notice *n, struct slice number, struct slice subject)
{
	struct enclosed closing;
	struct event *ev;

	if (!pattern_match_any(PATTERNS("marked as done (", "closed by ", "closed ("), subject,
			       NULL) ||
	    (notice_is_unsigned(n) &&
	     !pattern_match_any(PATTERNS("%_Your message dated", "%_Your bug report",
					 "%_This is an automatic notification"),
				notice_start(n), NULL)))
		return false;
	closing = read_enclosures(n, subject).closing;
	ev = event_add(n, ACTION_CLOSED, key_make(n->arena, debbugs_site(n), number));
	ev->actor = closing.sender;
	ev->own = closing.text.text.n ? closing.text : value_whole(S(""));
	ev->url = find_link(n, number);
	event_add_change(ev, S("Status"), value_whole(S("")), value_whole(S("done")));
	debbugs_add_notes(ev, read_details)->subject = subject;
	return true;
}
