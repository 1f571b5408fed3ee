#include "tracker/forge.h"
#include "base/pattern.h"
#include "base/text.h"
#include "tracker/common.h"

enum {
	SHORTEST_HASH = 7,
	MOST_STEPS = 24,     /* GitLab nests groups twenty deep */
	LONGEST_NUMBER = 32, /* with its brackets and its noun */
	FOOTER_WORDS = 200,  /* a footer's link starts within so many bytes */
	FOOTER_REACH = 2048, /* with what a list adds below it */
};

enum state forge_state_of(struct slice status)
{
	if (slice_ieq(status, S("merged")))
		return STATE_MERGED;
	return slice_ieq(status, S("closed")) ? STATE_CLOSED : STATE_OPEN;
}

void forge_add_verdict(struct event *ev, enum verdict verdict)
{
	static const struct slice names[] = {
		[VERDICT_APPROVED] = SLICE("approved"),
		[VERDICT_CHANGES_REQUESTED] = SLICE("changes requested"),
		[VERDICT_REQUESTED] = SLICE("requested"),
	};

	if (verdict)
		event_add_change(ev, S("Review"), value_whole(S("")), value_whole(names[verdict]));
}

static bool is_hex(char c)
{
	return hex_value(c) >= 0;
}

void forge_add_commit(struct event *ev, struct value word)
{
	if (word.text.n >= SHORTEST_HASH && slice_run(word.text, is_hex) == word.text.n)
		event_add_change(ev, S("Commit"), value_whole(S("")), word);
}

void forge_add_listed_commits(struct event *ev, struct value text)
{
	for (struct slice rest = text.text; rest.n;) {
		struct slice hash;

		if (ev->notice->flags.html)
			slice_take_line(&rest);
		else if (!slice_eq(slice_take_word(&rest), S("*")))
			continue;
		hash = slice_take_word(&rest);
		/* GitLab lists what came from the target branch as a sum. */
		if (!pattern_match(" - %d %w from branch `", rest, NULL))
			forge_add_commit(ev, value_part(text, hash));
	}
}

bool forge_read_id(const struct notice *n, struct link *link, struct slice *noun,
		   struct slice *host)
{
	struct slice path, rest, owner, name;

	*host = notice_id(n);
	if (slice_find_byte(*host, '/') == host->n)
		return false;
	rest = path = slice_take(host, '@');
	owner = slice_take(&rest, '/');
	name = slice_take(&rest, '/');
	*noun = slice_take(&rest, '/');
	*link = (struct link){ .project = slice_head(path, owner.n + 1 + name.n) };
	return owner.n && name.n && link_end(rest, link);
}

struct slice forge_project(struct arena *arena, struct slice host, struct slice path)
{
	return text_join(arena, text_join(arena, host, S("/")), path);
}

bool forge_chop_number(struct slice *subject, struct link *link)
{
	struct slice end;
	struct match m;

	if (slice_last(slice_rtrim(*subject)) != ')')
		return false;
	end = slice_from(*subject, subject->n > LONGEST_NUMBER ? subject->n - LONGEST_NUMBER : 0);
	end = slice_from(end, slice_rfind(end, S("(")));
	if (pattern_match_any(PATTERNS("(#%d)%$", "(!%d)%$"), end, &m))
		link->number = m.hole[0];
	else if (pattern_match("(%w #%d)%$", end, &m))
		link->number = m.hole[1];
	else
		return false;
	link->mark = link->number.p[-1];
	subject->n -= end.n;
	return true;
}

/* Whether a step of a path is followed by a revision and the name of a file. */
static bool leads_to_file(struct slice step)
{
	static const struct slice steps[] = { SLICE("blob"), SLICE("tree"), SLICE("raw"),
					      SLICE("src") };

	return slice_among(step, steps, COUNT(steps));
}

bool forge_read_link(struct slice text, const struct forge_page *pages, struct link *link)
{
	struct slice host = link_take_host(&text), site = { host.p, host.n + text.n };
	bool in_files = false;

	/* An API's addresses look alike. */
	if (!host.n || slice_iends(host, S("github.com")) ||
	    slice_iends(host, S("githubusercontent.com")) || slice_istarts(host, S("api.")) ||
	    slice_starts(text, S("/api/v")))
		return false;
	for (int steps = 1; steps < MOST_STEPS; steps++) {
		struct slice step = link_take_step(&text);

		if (!step.n || slice_eq(step, S("-")))
			break;
		for (const struct forge_page *page = pages; steps > 1 && page->mark; page++) {
			if (!slice_starts(text, page->path))
				continue;
			*link = (struct link){ .project = slice_before(site, text),
					       .mark = page->mark };
			if (link_end(slice_from(text, page->path.n), link))
				return !page->common || (!in_files && !common_link_goes_on(link));
		}
		in_files |= steps > 2 && leads_to_file(step);
	}
	return false;
}

/* The words between a footer's rule and its link. False if no link is near. */
static bool footer_words(struct slice footer, struct slice *words)
{
	footer = slice_head(slice_ltrim(text_skip_dashes(slice_ltrim(footer))), FOOTER_WORDS);
	*words = slice_head(footer, slice_find(footer, S("http")));
	return words->n < footer.n && slice_at(footer, 0) != '>';
}

size_t forge_find_footer(const struct marks *marks, struct slice sign, struct slice body)
{
	size_t known = footer_find(marks->footers, body), last = known;
	size_t i = body.n > FOOTER_REACH ? body.n - FOOTER_REACH : 0;

	if (known < body.n && known > i)
		i = known;
	for (; (i += slice_find(slice_from(body, i), S("\n--"))) < body.n; i++) {
		struct slice words, below = slice_from(body, i + 1);
		struct slice rule = slice_rtrim(slice_take_line(&below));

		if ((slice_eq(rule, S("--")) || slice_eq(rule, S("---"))) &&
		    footer_words(slice_first_line(below), &words) && slice_has(words, sign))
			last = slice_rtrim(slice_head(body, i)).n;
	}
	return last;
}

struct value forge_footer_link(struct notice *n, struct slice words)
{
	struct slice content = notice_content(n).text, body = slice_rtrim(notice_body(n));
	struct slice footer = slice_ltrim(slice_from(body, content.n)), before, url;

	if (n->flags.html) {
		struct slice source = notice_source(n);
		size_t end = slice_rfind(source, words);

		source = slice_behind_last(slice_head(source, end < source.n ? end : 0),
					   S("href=\""));
		return value_whole(slice_take(&source, '"'));
	}
	if ((slice_last(content) == '>' && !text_dash(footer)) || !footer_words(footer, &before))
		return value_whole(S(""));
	footer = slice_after(footer, before);
	url = slice_take_word(&footer);
	return (struct value){ url, !footer.n && (n->layout != LAYOUT_MAIL || n->flags.truncated) };
}

bool forge_is_sender(const struct notice *n)
{
	return pattern_match_any(PATTERNS("gitlab", "gitea", "forgejo", "git@", "git at ",
					  "noreply", "no-reply", "notifications"),
				 n->address, NULL);
}

bool forge_is_passed_on(struct notice *n)
{
	struct slice body = notice_body(n);

	return slice_has(body, S("Original Message")) || slice_has(body, S("orwarded message")) ||
	       (slice_has(body, S("From: ")) && slice_has(body, S("Subject: ")));
}
