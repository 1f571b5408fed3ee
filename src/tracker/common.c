#include "tracker/common.h"
#include "base/buf.h"
#include "base/pattern.h"
#include "event/aliases.h"
#include "event/subject.h"
#include "event/tracker.h"
#include "html/html.h"
#include "tracker/disguise.h"

enum {
	LEAST_PERSONAL_NUMBER = 9, /* of digits, in an address that has nothing else */
	DEEPEST_QUOTE = 8,         /* its mark stands within so many bytes */
};

enum state common_state_of(struct slice status)
{
	static const struct slice closed[] = {
		SLICE("Resolved"),  SLICE("Closed"),    SLICE("Done"),        SLICE("Verified"),
		SLICE("Fixed"),     SLICE("Complete"),  SLICE("Completed"),   SLICE("Released"),
		SLICE("Cancelled"), SLICE("Canceled"),  SLICE("Rejected"),    SLICE("Declined"),
		SLICE("Abandoned"), SLICE("Won't Fix"), SLICE("Won't Do"),    SLICE("Duplicate"),
		SLICE("Invalid"),   SLICE("Obsolete"),  SLICE("Auto Closed"), SLICE("Merged"),
	};

	return slice_among(status, closed, COUNT(closed)) ? STATE_CLOSED : STATE_OPEN;
}

struct person common_person(struct arena *arena, struct slice text)
{
	struct slice name = slice_head(text, slice_rfind(text, S("<")));
	struct slice address = slice_from(text, name.n + 1);

	return (struct person){ .name = slice_trim(name),
				.address =
					disguise_undo_addresses(arena, slice_take(&address, '>')) };
}

void common_add_member(struct event *ev, struct slice field, struct value member, bool removed)
{
	struct value none = value_whole(S(""));

	event_add_change(ev, field, removed ? member : none, removed ? none : member);
}

size_t common_find_arrow(struct slice text, struct slice arrow)
{
	size_t i = 0;

	while ((i += slice_find(slice_from(text, i), arrow)) < text.n &&
	       ((i && !is_space(text.p[i - 1])) ||
		(i + arrow.n < text.n && !is_space(text.p[i + arrow.n]))))
		i++;
	return i;
}

struct slice common_take_paragraph(struct slice *text)
{
	struct slice all = *text;
	size_t end = 0;

	for (struct slice line; !slice_blank(line = slice_take_line(text));)
		end = slice_before(all, line).n + line.n;
	return slice_head(all, end);
}

bool common_link_goes_on(const struct link *link)
{
	char next = slice_at(link->rest, 0);

	return (next == '/' || next == '-' || next == '.') && is_alnum(slice_at(link->rest, 1));
}

bool common_is_forward(struct slice subject)
{
	struct slice tag;

	do {
		if (pattern_match_any(PATTERNS("Fwd:", "Fw:", "[Fwd:"), slice_ltrim(subject), NULL))
			return true;
	} while (subject_take_reply(&subject) || subject_take_brackets(&subject, &tag));
	return false;
}

bool common_is_quoted(struct slice line)
{
	return slice_at(slice_ltrim(slice_head(line, DEEPEST_QUOTE)), 0) == '>';
}

bool common_ends_own_words(struct slice text)
{
	struct slice line = slice_rtrim(slice_first_line(text));

	return slice_eq(line, S("--")) || slice_eq(line, S(NEXT_PART)) ||
	       notice_is_list_footer(text) ||
	       pattern_match("%_%-%_Original Message%_%-%$", line, NULL);
}

struct value common_own_words(struct notice *n)
{
	static const char *const quotes[] = { "<blockquote", NULL };
	struct slice rest = n->flags.html ? html_text(n->arena, notice_source(n), quotes)
					  : notice_content(n).text;
	struct buf text = { .arena = n->arena };
	bool cut = false;

	buf_reserve(&text, rest.n + 1);
	while (rest.n && !common_ends_own_words(rest)) {
		struct slice line = slice_take_line(&rest);

		if (common_is_quoted(line))
			continue;
		buf_add(&text, line);
		buf_add_byte(&text, '\n');
		cut = !rest.n && notice_cut(n);
	}
	return (struct value){ buf_slice(&text), cut };
}

bool sender_is_relay(struct slice local)
{
	static const struct slice senders[] = { SLICE("notifications"), SLICE("git"),
						SLICE("bugs"),          SLICE("bugzilla-daemon"),
						SLICE("report"),        SLICE("submit"),
						SLICE("owner"),         SLICE("nobody"),
						SLICE("root"),          SLICE("admin"),
						SLICE("www-data"),      SLICE("apache"),
						SLICE("svn"),           SLICE("mailer-daemon"),
						SLICE("postmaster"),    SLICE("info"),
						SLICE("support"),       SLICE("lists"),
						SLICE("unassigned") };

	for (const struct tracker *const *tracker = trackers; tracker[1]; tracker++)
		if (slice_ieq(local, slice_of((*tracker)->name)))
			return true;
	/* Some trackers send from the number of the issue. */
	return slice_among(local, senders, COUNT(senders)) ||
	       (local.n && local.n < LEAST_PERSONAL_NUMBER &&
		slice_run(local, is_digit) == local.n) ||
	       slice_ifind(local, S("reply")) < local.n;
}

bool actor_is_bot(struct slice name)
{
	static const struct slice whole[] = {
		SLICE("Hudson"),
		SLICE("Jenkins"),
		SLICE("asfgit"),
		SLICE("asfbot"),
		SLICE("bot"),
		SLICE("ASF subversion and git services"),
		SLICE("Apache Jenkins Server"),
		SLICE("Apache Hudson Server"),
		SLICE("Apache Spark"),
		SLICE("Apache-HBase"),
		SLICE("AmplabJenkins"),
		SLICE("SparkQA"),
		SLICE("genericqa"),

		SLICE("buildbot"),
		SLICE("flinkbot"),
		SLICE("githubbot"),
		SLICE("dependabot"),
		SLICE("github-actions"),
		SLICE("coveralls"),
		SLICE("codecov-io"),
		SLICE("codecov-commenter"),
		SLICE("CLAassistant"),
		SLICE("Travis CI"),
		SLICE("jiraposter"),
		SLICE("bugzilla-daemon"),
		SLICE("bugzilla"),
		SLICE("Phabricator"),
		SLICE("Copilot"),
		SLICE("copilot-swe-agent"),
		SLICE("copilot-pull-request-reviewer"),
		SLICE("renovate"),
		SLICE("codecov"),
		SLICE("sonarcloud"),
		SLICE("sonarqubecloud"),
		SLICE("coderabbitai"),
		SLICE("mergify"),
		SLICE("bors"),
		SLICE("janitor"),
		SLICE("Launchpad Janitor"),
	};
	static const struct slice endings[] = {
		SLICE("[bot]"),
		SLICE("-bot"),
		SLICE("_bot"),
		SLICE(" bot"),
		SLICE("-robot"),
		SLICE(" QA"),
		SLICE("-ci"),
		SLICE("-jenkins"),
		SLICE("-yetus"),
		SLICE(" Bug Tracker"),
		SLICE(" Bug Tracking System"),
	};
	struct slice login = slice_head(name, slice_find_byte(name, '@'));

	for (size_t i = 0; i < COUNT(endings); i++)
		if (slice_iends(login, endings[i]))
			return true;
	return alias_is_bot(name) || slice_ends(login, S("Bot")) ||
	       slice_among(login, whole, COUNT(whole));
}
