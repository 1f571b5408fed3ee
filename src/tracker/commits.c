#include "tracker/commits.h"
#include "base/pattern.h"
#include "base/text.h"
#include "event/subject.h"

enum {
	SHORTEST_HASH = 7,
	LONGEST_HASH = 64,
	LONGEST_REVISION = 9,
	SURE_REVISION = 5,  /* a bare "r" and fewer digits may be a register or a device */
	LEAST_REVISION = 3, /* and "revision 2" one of a patch */
	CUE_REACH = 200,
};

static const char *const *const log_ends =
	PATTERNS("Modified:", "Added:", "Removed:", "Deleted:", "Copied:", "Propchange:",
		 "Modified Paths:", "Added Paths:", "Removed Paths:", "Index: ", "diff -", "---%$",
		 "Summary of changes:", "Revision Changes Path");

static bool is_commit_mail(struct notice *n)
{
	struct slice start = slice_head(notice_start(n), CUE_REACH);

	return !subject_is_reply(n->subject) &&
	       (slice_has(n->subject, S("svn commit:")) ||
		slice_has(n->subject, S("git commit:")) ||
		slice_has(n->subject, S("cvs commit:")) || notice_header(n, S("X-Git-Refname")).n ||
		slice_has(start, S("\nNew Revision: ")) ||
		slice_has(start, S("automated email from the")));
}

bool commits_find_log(struct notice *n, struct value *log)
{
	/* CVS indents all by two, and lists the files above its log. */
	size_t indent = slice_has(n->subject, S("cvs commit:")) ? 2 : 0;
	struct slice rest;

	if (!is_commit_mail(n))
		return false;
	*log = notice_content(n);
	rest = log->text;
	if (indent)
		rest = slice_behind(rest, S("Log:"));
	while (rest.n &&
	       !pattern_match_any(log_ends,
				  slice_from(rest, slice_run(slice_head(rest, indent), is_blank)),
				  NULL))
		slice_take_line(&rest);
	*log = value_head(*log, log->text.n - rest.n);
	return true;
}

static bool is_word_byte(char c)
{
	return is_alnum(c) || c == '_';
}

static bool is_hex(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'f');
}

static bool is_all_hex(struct slice word)
{
	return word.n && slice_run(word, is_hex) == word.n;
}

/* Whether the text ends in one of these as whole words. Colons, brackets and spaces may follow. */
static bool ends_in(struct slice text, const char *const *cues)
{
	while (text.n && (is_space(slice_last(text)) || strchr(":.([#`", slice_last(text))))
		text.n--;
	for (; *cues; cues++) {
		struct slice cue = slice_of(*cues);

		if (slice_iends(text, cue) &&
		    (!is_word_byte(cue.p[0]) || !is_word_byte(slice_at(text, text.n - cue.n - 1))))
			return true;
	}
	return false;
}

#define REVISION_CUES \
	"revision", "revisions", "rev", "changeset", "/changeset/", "/revisions/", "/rev/", \
		"rev=", "revision="
#define COMMIT_CUES \
	"commit", "committed", "committed as", "committed in", "committed at", "fixed in", \
		"fixed by", "merged as", "merged in"

/* A word that may name a commit, and the text around it. */
struct candidate {
	struct slice before, word, after;
	struct slice listed; /* the commit that it follows, behind a comma or "and" */
};

static bool is_revision_number(struct slice digits)
{
	return digits.n && digits.n <= LONGEST_REVISION && digits.p[0] != '0' &&
	       slice_run(digits, is_digit) == digits.n;
}

/* "r1226863" */
static bool is_marked_revision(const struct candidate *c)
{
	struct slice digits = slice_from(c->word, 1);

	if (c->word.p[0] != 'r' || !is_revision_number(digits))
		return false;
	if (c->listed.n || ends_in(c->before, PATTERNS(REVISION_CUES, COMMIT_CUES)))
		return true;
	if (slice_last(c->before) == '.' || slice_last(c->before) == '-')
		return false;
	return digits.n >= SURE_REVISION ||
	       (digits.n >= LEAST_REVISION &&
		ends_in(c->before, PATTERNS("in", "as of", "since", "see", "by")));
}

/* The lines that head a diff name the revision that it is made against. */
static bool is_base_of_diff(const struct candidate *c)
{
	struct slice line = slice_from(c->before, slice_line_start(c->before, c->before.n));

	return slice_iends(line, S("(revision ")) && slice_starts(c->after, S(")")) &&
	       pattern_match_any(PATTERNS("--- ", "+++ "), line, NULL);
}

/* "revision 1226863" */
static bool is_bare_revision(const struct candidate *c)
{
	bool like_listed = slice_at(c->listed, 0) == 'r' && c->listed.n == c->word.n + 1;

	if (!is_revision_number(c->word) || is_base_of_diff(c))
		return false;
	if (c->word.n >= LEAST_REVISION &&
	    (like_listed || ends_in(c->before, PATTERNS(REVISION_CUES))))
		return true;
	return ends_in(c->before, PATTERNS("committed revision", "new revision", "/changeset/")) ||
	       (slice_ends(c->before, S("Commit ")) && slice_starts(c->after, S(" from ")));
}

static bool is_hash(const struct candidate *c)
{
	bool digits = slice_run(c->word, is_digit) == c->word.n;

	if (c->word.n < SHORTEST_HASH || c->word.n > LONGEST_HASH || !is_all_hex(c->word) ||
	    slice_run(c->word, is_alpha) == c->word.n || is_base_of_diff(c))
		return false;
	/* Digits alone are more likely a count, a date or a bug's number. */
	if (digits && ends_in(c->before, PATTERNS("fixes", "fixed in", "fixed by")))
		return false;
	return (is_all_hex(c->listed) && (!digits || c->listed.n == c->word.n)) ||
	       ends_in(c->before,
		       PATTERNS(REVISION_CUES, COMMIT_CUES, "commits", "commit id", "commit hash",
				"fixes", "closed via", "/commit/", "/commits/",
				"/commit/?id=", "a=commit;h=", "a=commitdiff;h=")) ||
	       (slice_ends(c->before, S(";h=")) && slice_starts(c->after, S(" ]")));
}

/* Not so a part of a version or a date. */
static bool may_be_commit(struct slice word, struct slice after)
{
	return word.n && (is_hex(word.p[0]) || word.p[0] == 'r') &&
	       (word.n == 1 || is_hex(word.p[1])) &&
	       !((slice_at(after, 0) == '.' || slice_at(after, 0) == '-') &&
		 is_digit(slice_at(after, 1)));
}

static bool joins_list(struct slice between)
{
	return slice_eq(between, S(", ")) || slice_eq(between, S(", and ")) ||
	       (between.n <= S(", and ").n && slice_eq(slice_trim(between), S("and")));
}

static void search(struct texts *commits, struct value all)
{
	struct slice text = all.text;
	struct candidate c;

	for (size_t i = 0, last_end = 0; i < text.n; i += c.word.n + 1) {
		c.word = slice_from(text, i);
		c.word.n = slice_run(c.word, is_word_byte);
		c.after = slice_from(text, i + c.word.n);
		if (!may_be_commit(c.word, c.after) || value_part(all, c.word).cut)
			continue;
		c.before = slice_from(slice_head(text, i), i > CUE_REACH ? i - CUE_REACH : 0);
		c.listed = S("");
		if (last_end && joins_list(slice_from(slice_head(text, i), last_end)))
			c.listed = commits->items[commits->count - 1];
		if (is_bare_revision(&c))
			texts_add(commits, text_join(commits->arena, S("r"), c.word));
		else if (is_marked_revision(&c) || is_hash(&c))
			texts_add(commits, c.word);
		else
			continue;
		last_end = i + c.word.n;
	}
}

struct texts event_commits(struct event *ev)
{
	struct texts commits = { .arena = ev->arena };
	struct value text = event_details(ev)->text;

	if (ev->action == ACTION_POSTED && commits_find_log(ev->notice, &text)) {
		struct slice hash = notice_header(ev->notice, S("X-Git-Rev"));

		if (is_all_hex(hash))
			texts_add(&commits, hash);
		search(&commits, value_whole(ev->notice->subject));
	}
	for (size_t i = 0; i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];

		if (slice_eq(c->field, S("Commit")) && !c->new.cut && is_all_hex(c->new.text))
			texts_add(&commits, c->new.text);
	}
	search(&commits, text);
	texts_drop_repeats(&commits);
	return commits;
}
