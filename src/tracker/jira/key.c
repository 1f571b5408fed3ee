/* Jira's keys: in text, in links and in subjects. */
#include "event/subject.h"
#include "tracker/jira/jira.h"

enum { LONGEST_KEY = 80, LONGEST_EVENT = 48, LONGEST_HINT = 200 };

size_t jira_key_length(struct slice text)
{
	size_t reach = slice_head(text, LONGEST_KEY).n, dash = 0, end;

	while (dash < reach && jira_is_project_byte(text.p[dash]))
		dash++;
	if (dash < 2 || dash + 1 >= reach || !is_upper(text.p[0]) || text.p[dash] != '-' ||
	    text.p[dash + 1] == '0')
		return 0;
	for (end = dash + 1; end < reach && is_digit(text.p[end]);)
		end++;
	return end > dash + 1 && end < LONGEST_KEY ? end : 0;
}

static bool take_key(struct slice text, struct link *link)
{
	struct slice key = slice_head(text, jira_key_length(text));

	*link = (struct link){ .project = key_project(key), .mark = '-' };
	return key.n && link_end(slice_from(text, link->project.n + 1), link);
}

bool jira_read_link(struct slice text, struct link *link)
{
	if (!link_take_host(&text).n)
		return false;
	for (int steps = 0; steps < 4 && !slice_starts(text, S("/browse/")); steps++)
		link_take_step(&text);
	return slice_eat(&text, S("/browse/")) && take_key(text, link);
}

/* Standards, encodings, algorithms and pull requests, whose names look like keys. */
static bool is_standard(struct slice project)
{
	static const struct slice prefixes[] = {
		SLICE("UTF"),      SLICE("UCS"),  SLICE("SHA"),   SLICE("SHA1"),
		SLICE("SHA2"),     SLICE("SHA3"), SLICE("MD"),    SLICE("ISO"),
		SLICE("IEC"),      SLICE("IEEE"), SLICE("RFC"),   SLICE("CVE"),
		SLICE("CWE"),      SLICE("JSR"),  SLICE("JEP"),   SLICE("PEP"),
		SLICE("AES"),      SLICE("RSA"),  SLICE("CRC"),   SLICE("CP"),
		SLICE("GB"),       SLICE("GMT"),  SLICE("UTC"),   SLICE("LATIN"),
		SLICE("WINDOWS"),  SLICE("GPL"),  SLICE("LGPL"),  SLICE("AGPL"),
		SLICE("BSD"),      SLICE("ECMA"), SLICE("FIPS"),  SLICE("PKCS"),
		SLICE("TLS"),      SLICE("X86"),  SLICE("COVID"), SLICE("ISO8859"),
		SLICE("ISO_8859"), SLICE("BASE"), SLICE("ASCII"), SLICE("PR"),
	};

	return slice_among(project, prefixes, COUNT(prefixes));
}

/* The name of a build job, or the example in a checklist: "- [ ] Has it a key (e.g. 'KELP-1')?" */
static bool is_no_reference(struct slice before)
{
	struct slice line =
		slice_from(before, before.n > LONGEST_HINT ? before.n - LONGEST_HINT : 0);

	if (slice_ends(line, S("/job/")))
		return true;
	while (line.n && strchr("'\"`[ ,", slice_last(line)))
		line.n--;
	return slice_ends(line, S("e.g.")) &&
	       slice_has(slice_from(line, slice_line_start(line, line.n)), S("- ["));
}

bool jira_read_key(struct slice text, size_t i, struct link *link)
{
	return take_key(slice_from(text, i), link) && !is_standard(link->project) &&
	       !(slice_at(link->rest, 0) == '.' && is_digit(slice_at(link->rest, 1))) &&
	       !is_no_reference(slice_head(text, i));
}

struct jira_subject jira_read_subject(struct slice subject)
{
	struct jira_subject found = { 0 };
	struct slice tag, reach;
	size_t n;

	found.tagged = slice_eat(&subject, S("[jira] "));
	while (slice_at(subject, 0) != '(') {
		if (subject_take_brackets(&subject, &tag)) {
			bool site = slice_ieq(tag, S("jira"));

			found.tagged |= site;
			found.reply |= slice_istarts(tag, S("Fwd:"));
			found.event = site ? S("") : tag;
		} else if (subject_take_reply(&subject)) {
			found.reply = true;
		} else {
			break;
		}
	}
	reach = slice_head(subject, LONGEST_EVENT);
	if (slice_at(subject, 0) != '(' && (n = slice_find(reach, S(": ("))) < reach.n) {
		found.event = slice_head(subject, n);
		subject = slice_from(subject, n + 2);
	}
	if (!slice_eat(&subject, S("(")) || !(n = jira_key_length(subject)) ||
	    slice_at(subject, n) != ')')
		return (struct jira_subject){ .reply = found.reply };
	found.key = slice_head(subject, n);
	found.title = slice_trim(slice_from(subject, n + 1));
	return found;
}
