#include "event/link.h"
#include "base/buf.h"
#include "base/utf8.h"

enum { LONGEST_PART = 200 };

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '_' || c == '.';
}

static bool is_host_byte(char c)
{
	return is_name_byte(c) || c == ':';
}

static struct slice take_run(struct slice *text, bool (*in_class)(char))
{
	struct slice run = slice_head(*text, slice_run(slice_head(*text, LONGEST_PART), in_class));

	*text = slice_from(*text, run.n);
	return run;
}

static bool take_host(struct slice *text, struct link *link)
{
	if (!slice_ieat(text, S("https://")) && !slice_ieat(text, S("http://")))
		return false;
	link->host = take_run(text, is_host_byte);
	return link->host.n > 0;
}

/* "/name" */
static bool take_step(struct slice *text)
{
	return slice_eat(text, S("/")) && take_run(text, is_name_byte).n;
}

static bool take_number(struct slice text, struct link *link)
{
	link->number = take_run(&text, is_digit);
	link->rest = text;
	return link->number.n > 0;
}

static bool take_repository(struct slice *text, struct link *link)
{
	struct slice path;

	if (!take_host(text, link))
		return false;
	path = slice_from(*text, 1);
	for (int step = 0; step < 2; step++)
		if (!take_step(text))
			return false;
	link->project = slice_before(path, *text);
	return slice_at(*text, 0) == '/';
}

struct slice link_repository(struct slice text)
{
	struct link link;

	return take_repository(&text, &link) ? link.project : S("");
}

bool link_of_github(struct slice text, struct link *link)
{
	static const struct {
		struct slice path, type;
	} kinds[] = {
		{ SLICE("/pull/"), SLICE("pull request") },
		{ SLICE("/issues/"), SLICE("issue") },
		{ SLICE("/discussions/"), SLICE("discussion") },
	};

	if (!take_repository(&text, link))
		return false;
	for (size_t i = 0; i < COUNT(kinds); i++) {
		link->type = kinds[i].type;
		if (slice_eat(&text, kinds[i].path))
			return take_number(text, link);
	}
	return false;
}

bool link_of_bugzilla(struct slice text, struct link *link)
{
	struct slice site;

	if (!take_host(&text, link))
		return false;
	site = (struct slice){ link->host.p, link->host.n + text.n };
	link->type = S("");
	for (int depth = 0; depth < 8; depth++) {
		link->project = slice_before(site, text);
		while (slice_starts(text, S("//")))
			text = slice_from(text, 1);
		if (slice_eat(&text, S("/show_bug.cgi?id=")))
			return take_number(text, link);
		if (!take_step(&text))
			break;
	}
	return false;
}

struct slice link_key(struct arena *arena, struct slice project, struct slice number)
{
	struct buf key = { .arena = arena };

	buf_add(&key, project);
	buf_add_byte(&key, '#');
	buf_add(&key, number);
	return buf_slice(&key);
}

static struct slice without_digits(struct slice text)
{
	while (is_digit(slice_last(text)))
		text.n--;
	return text;
}

struct slice link_project(struct slice key)
{
	if (slice_starts(key, S("wiki:")))
		return S("wiki");
	key = without_digits(key);
	return slice_head(key, key.n - 1);
}

struct slice link_comment_number(struct slice url, struct slice *kind)
{
	struct slice fragment = slice_from(url, slice_find_byte(url, '#') + 1);

	*kind = without_digits(fragment);
	return slice_from(fragment, kind->n);
}

struct slice link_to_issue(struct slice url)
{
	struct link link;

	if (link_of_github(url, &link) || link_of_bugzilla(url, &link))
		return slice_starts(link.rest, S(ELLIPSIS)) ? S("") : slice_before(url, link.rest);
	/* An old wiki names the page in its query. */
	if (slice_has(url, S("?pageId=")))
		url = slice_head(url, slice_find_byte(url, '&'));
	else
		url = slice_head(url, slice_find_byte(url, '?'));
	return slice_ends(url, S(ELLIPSIS)) ? S("") : slice_head(url, slice_find_byte(url, '#'));
}
