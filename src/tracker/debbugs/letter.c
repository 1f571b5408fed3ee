/* A person's mail, which the server has passed on: a report or a follow-up. */
#include "base/text.h"
#include "event/subject.h"
#include "tracker/common.h"
#include "tracker/debbugs/debbugs.h"
#include "tracker/disguise.h"

enum { MOST_ATTRIBUTION_LINES = 3 };

struct pseudo_header {
	struct slice name;
	struct slice label; /* under which a report's is quoted, if it is */
};

static const struct pseudo_header pseudo_headers[] = {
	{ SLICE("Package"), SLICE("Package") },
	{ SLICE("Source"), SLICE("Source") },
	{ SLICE("Version"), SLICE("Version") },
	{ SLICE("Severity"), SLICE("Severity") },
	{ SLICE("Priority"), SLICE("Severity") },
	{ SLICE("Tags"), SLICE("Tags") },
	{ SLICE("Tag"), SLICE("Tags") },
	{ SLICE("Keywords"), SLICE("Tags") },
	{ SLICE("Owner"), SLICE("Owner") },
	{ SLICE("Forwarded"), SLICE("Forwarded to") },
	{ .name = SLICE("Source-Version") },
	{ .name = SLICE("Control") },
	{ .name = SLICE("User") },
	{ .name = SLICE("Usertags") },
	{ .name = SLICE("Usertag") },
	{ .name = SLICE("Justification") },
	{ .name = SLICE("File") },
	{ .name = SLICE("Followup-For") },
	{ .name = SLICE("Done") },
	{ .name = SLICE("X-Debbugs-Cc") },
	{ .name = SLICE("X-Debbugs-No-Ack") },
};

/* Takes the lines above a text that is signed in place, if they come next. */
static void skip_armour(struct slice *text)
{
	struct match m;

	if (pattern_match_any(PATTERNS("%_-----BEGIN PGP SIGNED MESSAGE----- Hash: %t",
				       "%_-----BEGIN PGP SIGNED MESSAGE-----"),
			      *text, &m))
		*text = m.rest;
}

/* Where lines were flattened, only a value's first word is known to be its own. */
static const struct pseudo_header *take_pseudo_header(const struct notice *n, struct slice *text,
						      struct slice *value)
{
	struct slice rest = slice_from(*text, slice_run(*text, is_blank));

	for (size_t i = 0; i < COUNT(pseudo_headers); i++) {
		struct slice behind = rest;

		if (slice_ieat(&behind, pseudo_headers[i].name) && slice_eat(&behind, S(":"))) {
			*value = n->layout == LAYOUT_FLAT ? slice_take_word(&behind)
							  : slice_trim(slice_take_line(&behind));
			*text = behind;
			return &pseudo_headers[i];
		}
	}
	return NULL;
}

static struct slice without_top(struct slice text)
{
	skip_armour(&text);
	return slice_from(text, slice_line_start(text, slice_run(text, is_space)));
}

/* "On Monday, Ada wrote:". In other languages it is known by its time or its address. */
static bool is_attribution(struct slice line)
{
	static const struct slice words[] = { SLICE("wrote"),   SLICE("writes"), SLICE("schrieb"),
					      SLICE("Quoting"), SLICE("@"),      SLICE(">:") };

	if (pattern_match_any(PATTERNS("%d/%d/%d %t <%t>%$", "Am %d%t schrieb "), line, NULL))
		return true;
	if (slice_last(line) != ':')
		return false;
	for (size_t i = 0; i < COUNT(words); i++)
		if (slice_has(line, words[i]))
			return true;
	return pattern_match("%t %d:%d", line, NULL);
}

/* The offset of the attribution that ends the text above a quotation; else the text's length. */
static size_t find_attribution(struct slice text, size_t from)
{
	struct slice above = slice_rtrim(slice_from(text, from));
	size_t start, wrapped;

	if (slice_chop(&above, S("\n...")) || slice_chop(&above, S("\n[...]")))
		above = slice_rtrim(above);
	wrapped = start = slice_line_start(above, above.n);
	if (!is_attribution(slice_from(above, start)))
		return text.n;
	for (int i = 0; i < MOST_ATTRIBUTION_LINES; i++) {
		if (is_upper(above.p[wrapped]) &&
		    pattern_match_any(PATTERNS("On %t%d", "Am %t%d", "Le %t%d"),
				      slice_from(above, wrapped), NULL))
			return from + wrapped;
		if (wrapped < 2 || above.p[wrapped - 2] == '\n')
			break;
		wrapped = slice_line_start(above, wrapped - 1);
	}
	return from + start;
}

struct value debbugs_words(struct event *ev, struct value mail)
{
	struct slice rest = without_top(mail.text), value;
	struct buf text = { .arena = ev->arena };
	size_t since_quote = 0;
	bool cut = false;

	while (take_pseudo_header(ev->notice, &rest, &value))
		continue;
	buf_reserve(&text, rest.n + 1);
	while (rest.n && !common_ends_own_words(rest)) {
		struct slice line;

		if (slice_starts(rest, S("-----BEGIN PGP SIGNED")))
			skip_armour(&rest);
		line = slice_take_line(&rest);
		if (slice_starts(line, S("-----BEGIN PGP SIGNATURE")) || slice_eq(line, S("- -- ")))
			break;
		if (common_is_quoted(line)) {
			text.n = since_quote = find_attribution(buf_slice(&text), since_quote);
			continue;
		}
		buf_add(&text, line);
		buf_add_byte(&text, '\n');
		cut = !rest.n && mail.cut;
	}
	return (struct value){ text_trim_lines(buf_slice(&text)), cut };
}

void debbugs_quote_headers(struct event *ev)
{
	event_add_quoted(ev, S("Package"),
			 value_whole(debbugs_header(ev->notice, S("-PR-Package:"))));
	event_add_quoted(ev, S("Tags"),
			 value_whole(debbugs_header(ev->notice, S("-PR-Keywords:"))));
}

static void quote_report(struct event *ev, struct value mail)
{
	struct slice rest = without_top(mail.text), value;
	const struct pseudo_header *header;

	event_add_quoted(ev, S("Submitter"), person_known_as(&ev->actor));
	while ((header = take_pseudo_header(ev->notice, &rest, &value))) {
		struct value told = value_part(mail, value);

		told.text = disguise_undo_addresses(ev->arena, value);
		if (header->label.n)
			event_add_quoted(ev, header->label, told);
	}
}

static void read_details(struct event *ev)
{
	struct slice subject = ((const struct debbugs_notes *)ev->notes)->subject;
	struct value mail = ev->notice->flags.html ? common_own_words(ev->notice) : ev->own;
	struct match m;

	/* The server puts the number before a subject that has it already. */
	for (bool report = ev->action == ACTION_CREATED; !report;) {
		if (pattern_match_any(PATTERNS("Bug#%d:%_", "[bug#%d]%_"), subject, &m))
			subject = m.rest;
		else if (!subject_take_reply(&subject))
			break;
	}
	ev->details.title = value_whole(subject);
	ev->details.loose_title = ev->action != ACTION_CREATED;
	event_set_text(ev, debbugs_words(ev, mail));
	if (ev->action == ACTION_CREATED) {
		quote_report(ev, mail);
		event_add_implied(ev, S("Status"), S("open"));
	}
	debbugs_quote_headers(ev);
}

/* A closing mail and reportbug's follow-up name the package too. */
static bool starts_as_report(struct notice *n)
{
	struct slice rest = without_top(notice_start(n)), value;
	const struct pseudo_header *header;
	bool package = false;

	while ((header = take_pseudo_header(n, &rest, &value))) {
		if (slice_eq(header->name, S("Followup-For")) ||
		    slice_eq(header->name, S("Source-Version")))
			return false;
		package |=
			slice_eq(header->name, S("Package")) || slice_eq(header->name, S("Source"));
	}
	return package;
}

static enum action action_of(struct notice *n, struct slice subject)
{
	struct slice message = debbugs_header(n, S("-PR-Message:")),
		     kind = slice_take_word(&message);

	/* GNU's server passes the closing mail itself on. */
	if (slice_eq(kind, S("cc-closed")))
		return ACTION_CLOSED;
	if (!kind.n)
		return starts_as_report(n) && !slice_istarts(subject, S("Bug#")) ? ACTION_CREATED
										 : ACTION_COMMENTED;
	/* Mail to a bug's submitter is called a report too. */
	if (!slice_eq(kind, S("report")) ||
	    slice_has(notice_header(n, S("To")), S("-submitter@")) ||
	    slice_has(notice_header(n, S("Cc")), S("-submitter@")))
		return ACTION_COMMENTED;
	return ACTION_CREATED;
}

bool debbugs_read_letter(struct notice *n, struct slice number, struct slice subject)
{
	struct value mail = notice_content(n);
	struct event *ev =
		event_add(n, action_of(n, subject), key_make(n->arena, debbugs_site(n), number));

	ev->actor = (struct person){ .name = n->name, .address = n->address };
	ev->own = value_head(mail, slice_find(mail.text, S(NEXT_PART)));
	if (ev->action == ACTION_CLOSED)
		event_add_change(ev, S("Status"), value_whole(S("")), value_whole(S("done")));
	debbugs_add_notes(ev, read_details)->subject = subject;
	return true;
}
