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

/* What is taken for a commit, given the text before it; else empty. `listed` is set where it
 * follows another, behind a comma or "and". */
static struct slice commit_of(struct arena *arena, struct slice word, struct slice before,
			      struct slice after, bool listed)
{
	bool prefixed = word.p[0] == 'r';
	struct slice digits = slice_from(word, prefixed);

	if (digits.n && digits.n <= LONGEST_REVISION && digits.p[0] != '0' &&
	    slice_run(digits, is_digit) == digits.n) {
		bool named = ends_in(before, PATTERNS(REVISION_CUES));

		if (prefixed && (named || listed || ends_in(before, PATTERNS(COMMIT_CUES))))
			return word;
		if (prefixed)
			return !strchr(".-", slice_last(before) ? slice_last(before) : ' ') &&
					       (digits.n >= SURE_REVISION ||
						(digits.n >= LEAST_REVISION &&
						 ends_in(before, PATTERNS("in", "as of", "since",
									  "see", "by"))))
				       ? word
				       : S("");
		/* The lines that head a diff name the revision that it is made against. */
		if (slice_iends(before, S("(revision ")) && slice_starts(after, S(")")) &&
		    pattern_match_any(PATTERNS("--- ", "+++ "),
				      slice_from(before, slice_line_start(before, before.n)), NULL))
			return S("");
		if (((named || listed) && digits.n >= LEAST_REVISION) ||
		    ends_in(before,
			    PATTERNS("committed revision", "new revision", "/changeset/")) ||
		    (slice_ends(before, S("Commit ")) && slice_starts(after, S(" from "))))
			return text_join(arena, S("r"), digits);
	}
	if (word.n < SHORTEST_HASH || word.n > LONGEST_HASH || slice_run(word, is_hex) < word.n ||
	    slice_run(word, is_alpha) == word.n)
		return S("");
	if (listed ||
	    ends_in(before, PATTERNS(REVISION_CUES, COMMIT_CUES, "commits", "commit id",
				     "commit hash", "fixes", "closed via", "/commit/", "/commits/",
				     "/commit/?id=", "a=commit;h=", "a=commitdiff;h=")) ||
	    (slice_ends(before, S(";h=")) && slice_starts(after, S(" ]"))))
		return word;
	return S("");
}

static void search(struct texts *commits, struct value all)
{
	struct slice text = all.text;
	size_t last_end = 0;

	for (size_t i = 0; i < text.n; i++) {
		struct slice word = slice_head(slice_from(text, i),
					       slice_run(slice_from(text, i), is_word_byte));
		struct slice after = slice_from(text, i + word.n),
			     between = slice_from(slice_head(text, i), last_end), commit;

		if (word.n && (is_hex(word.p[0]) || word.p[0] == 'r') &&
		    (is_hex(slice_at(word, 1)) || word.n == 1) && !value_part(all, word).cut &&
		    !(strchr(".-", after.n ? after.p[0] : ' ') && is_digit(slice_at(after, 1)))) {
			bool listed = last_end && between.n <= S(", and ").n &&
				      (slice_eq(between, S(", ")) ||
				       slice_eq(slice_trim(between), S("and")) ||
				       slice_eq(between, S(", and ")));

			commit = commit_of(
				commits->arena, word,
				slice_from(slice_head(text, i), i > CUE_REACH ? i - CUE_REACH : 0),
				after, listed);
			if (commit.n) {
				texts_add(commits, commit);
				last_end = i + word.n;
			}
		}
		i += word.n;
	}
}

struct texts event_commits(struct event *ev)
{
	struct texts commits = { .arena = ev->arena };
	struct value text = event_details(ev)->text;

	if (ev->action == ACTION_POSTED && commits_find_log(ev->notice, &text)) {
		struct slice hash = notice_header(ev->notice, S("X-Git-Rev"));

		if (hash.n && slice_run(hash, is_hex) == hash.n)
			texts_add(&commits, hash);
		search(&commits, value_whole(ev->notice->subject));
	}
	for (size_t i = 0; i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];

		if (slice_eq(c->field, S("Commit")) && c->new.text.n && !c->new.cut &&
		    slice_run(c->new.text, is_hex) == c->new.text.n)
			texts_add(&commits, c->new.text);
	}
	search(&commits, text);
	texts_drop_repeats(&commits);
	return commits;
}
