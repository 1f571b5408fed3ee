#include "event/link.h"
#include "base/buf.h"

enum { LONGEST_PART = 200, MOST_STEPS = 24 };

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '_' || c == '.' || c == '~' || c == '+';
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

struct slice link_take_host(struct slice *text)
{
	if (!slice_ieat(text, S("https://")) && !slice_ieat(text, S("http://")))
		return S("");
	return take_run(text, is_host_byte);
}

struct slice link_take_step(struct slice *text)
{
	return slice_eat(text, S("/")) ? take_run(text, is_name_byte) : S("");
}

bool link_end(struct slice text, struct link *link)
{
	link->number = take_run(&text, is_digit);
	link->rest = text;
	return link->number.n > 0;
}

bool link_read(struct slice text, struct slice page, struct link *link)
{
	struct slice host = link_take_host(&text), site = { host.p, host.n + text.n };

	for (int steps = 0; host.n && steps < MOST_STEPS; steps++) {
		*link = (struct link){ .project = slice_before(site, text) };
		while (slice_starts(text, S("//")))
			text = slice_from(text, 1);
		if (slice_starts(text, page) && link_end(slice_from(text, page.n), link))
			return true;
		if (!link_take_step(&text).n)
			break;
	}
	return false;
}

struct slice link_key(struct arena *arena, const struct link *link)
{
	struct buf key = { .arena = arena };

	buf_add(&key, link->project);
	buf_add_byte(&key, (char)(link->mark ? link->mark : '#'));
	buf_add(&key, link->number);
	return buf_slice(&key);
}

struct slice key_make(struct arena *arena, struct slice project, struct slice number)
{
	return link_key(arena, &(struct link){ .project = project, .number = number });
}

static struct slice without_digits(struct slice text)
{
	while (is_digit(slice_last(text)))
		text.n--;
	return text;
}

struct slice key_project(struct slice key)
{
	key = without_digits(key);
	return slice_head(key, key.n - 1);
}

struct slice link_anchor_number(struct slice url, struct slice *kind)
{
	struct slice fragment = slice_from(url, slice_find_byte(url, '#') + 1);

	*kind = without_digits(fragment);
	return slice_from(fragment, kind->n);
}
