/* Debbugs: its labels and links, and which kind of its mail a record is. */
#include "tracker/debbugs/debbugs.h"
#include "event/subject.h"
#include "tracker/common.h"

#define ITEMS .list = LIST_OF_ITEMS, .members = MEMBERS_BY_SPACE

static const struct label labels[] = {
	{ LABEL("Status"), .role = ROLE_STATUS },
	{ LABEL("Severity"), .role = ROLE_PRIORITY },
	{ LABEL("Owner"), .role = ROLE_ASSIGNEE },
	{ LABEL("Submitter"), .role = ROLE_REPORTER },
	{ LABEL("Package"), .filing = FILING_CATEGORY },
	{ LABEL("Tags"), .filing = FILING_TAG, ITEMS },
	{ LABEL("Fixed in"), ITEMS },
	{ LABEL("Found in"), ITEMS },
	{ LABEL("Merged with"), ITEMS },
};

/* Only on these hosts is a number alone the path of a bug. */
static bool read_short_link(struct slice text, struct link *link)
{
	static const struct slice gnu[] = { SLICE("debbugs.gnu.org"), SLICE("bugs.gnu.org"),
					    SLICE("issues.guix.gnu.org") };
	struct slice host = link_take_host(&text);

	*link = (struct link){ .project = slice_among(host, gnu, COUNT(gnu)) ? gnu[0] : host };
	return (slice_eq(link->project, gnu[0]) || slice_eq(host, S("bugs.debian.org"))) &&
	       slice_eat(&text, S("/")) && link_end(text, link) && !common_link_goes_on(link);
}

/* "/cgi-bin/bugreport.cgi?bug=12", perhaps with another parameter first. */
static bool read_link(struct slice text, struct link *link)
{
	struct slice rest = text, host = link_take_host(&rest);
	struct match m;

	if (!slice_eat(&rest, S("/cgi-bin")))
		slice_eat(&rest, S("/cgi"));
	if (!host.n || !slice_eat(&rest, S("/bugreport.cgi?")))
		return link_read(text, S("/cgi-bin/bugreport.cgi?bug="), link) ||
		       read_short_link(text, link);
	*link = (struct link){ .project = host };
	return pattern_match_any(PATTERNS("bug=", "%w;bug=", "%w&bug="), rest, &m) &&
	       link_end(m.rest, link);
}

struct debbugs_notes *debbugs_add_notes(struct event *ev, void (*read_details)(struct event *ev))
{
	struct debbugs_notes *notes = arena_alloc(ev->arena, sizeof(*notes));

	*notes = (struct debbugs_notes){ read_details, .named.arena = ev->arena };
	return ev->notes = notes;
}

/* "Bug#12: Title", "Bug#12 closed by ..." or "[bug#12] Title", behind a list's tags. */
static bool take_number(struct slice *subject, struct slice *number, bool *reply)
{
	struct slice tag;
	struct match m;

	while (!pattern_match_any(PATTERNS("Bug#%d:%_", "[bug#%d]%_", "Bug#%d "), *subject, &m)) {
		if (subject_take_reply(subject))
			*reply = true;
		else if (!subject_take_brackets(subject, &tag))
			return false;
	}
	*number = m.hole[0];
	if (is_space(slice_at(slice_after(*subject, *number), 0)) &&
	    !slice_starts(m.rest, S("closed by ")))
		return false;
	*subject = m.rest;
	return number->n <= MOST_DIGITS;
}

static bool read_notice(struct notice *n)
{
	struct slice subject = n->subject, number;
	bool reply = false;

	if (slice_find_byte(subject, '#') < subject.n && take_number(&subject, &number, &reply)) {
		if (debbugs_is_servers(n))
			return debbugs_read_done(n, number, subject);
		/* A reply that a list got directly counts if the bug got it too. */
		if (reply && !debbugs_addressed_site(n, number).n)
			return false;
		return (notice_is_unsigned(n) && debbugs_read_done(n, number, subject)) ||
		       debbugs_read_letter(n, number, subject);
	}
	return !reply && (debbugs_is_servers(n) || notice_is_unsigned(n)) &&
	       debbugs_read_transcript(n);
}

static void read_details(struct event *ev)
{
	const struct debbugs_notes *notes = ev->notes;

	if (notes->read_details)
		notes->read_details(ev);
}

static void read_refs(struct event *ev)
{
	const struct texts *named = &((const struct debbugs_notes *)ev->notes)->named;

	for (size_t i = 0; i < named->count; i++)
		event_add_ref(ev, key_make(ev->arena, key_project(ev->key), named->items[i]));
}

/* Only the server's own mail has a footer to miss. */
static bool is_whole(const struct notice *n, struct slice body)
{
	if (slice_has(body, S(" with problems")) || slice_has(body, S("(administrator, ")))
		return true;
	return n->layout != LAYOUT_FLAT &&
	       !pattern_match_any(PATTERNS("%_Processing co", "%_Your message dated"), body, NULL);
}

static const struct reader reader = {
	.read = read_notice,
	.read_details = read_details,
	.read_refs = read_refs,
	.is_whole = is_whole,
};

const struct tracker debbugs_tracker = {
	.name = "debbugs",
	.readers = { &reader },
	.labels = LABELS(labels),
	.state_of = common_state_of,
	.read_link = read_link,
};
