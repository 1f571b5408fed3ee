/* The other issues that an event names. */
#include "base/pattern.h"
#include "base/utf8.h"
#include "event/known.h"
#include "event/link.h"
#include "event/tracker.h"

struct finder {
	struct event *ev;
	bool in_body;
};

/* Standards, encodings and algorithms whose names look like Jira keys. */
static bool is_standard(struct slice key)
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
		SLICE("ISO_8859"), SLICE("BASE"), SLICE("ASCII"),
	};

	return slice_among(link_project(key), prefixes, COUNT(prefixes));
}

static bool is_word_byte(char c)
{
	return is_alnum(c) || c == '_';
}

/* Whether a number is known to end where `rest` begins. */
static bool ends_there(const struct finder *f, struct slice number, struct slice rest)
{
	return !is_word_byte(slice_at(rest, 0)) && !slice_starts(rest, S(ELLIPSIS)) &&
	       !(f->in_body && event_reaches_cut(f->ev, number));
}

static void add(struct finder *f, struct slice key)
{
	if (!slice_ieq(key, f->ev->heading.key))
		texts_add(&f->ev->refs, key);
}

static void try_key(struct finder *f, struct slice text)
{
	struct slice key = slice_head(text, pattern_key_length(text)),
		     rest = slice_from(text, key.n);

	if (key.n && ends_there(f, key, rest) && !is_standard(key) &&
	    !(slice_at(rest, 0) == '.' && is_digit(slice_at(rest, 1))))
		add(f, key);
}

static void try_link(struct finder *f, struct slice text)
{
	struct link link;
	bool found = link_of_bugzilla(text, &link) ||
		     (link_of_github(text, &link) && (slice_ieq(link.host, S("github.com")) ||
						      slice_ieq(link.host, S("www.github.com"))));

	if (found && ends_there(f, link.number, link.rest))
		add(f, link_key(f->ev->arena, link.project, link.number));
}

static void search(struct finder *f, struct slice text)
{
	for (size_t i = 0; i < text.n; i++) {
		struct slice rest = slice_from(text, i);

		if (is_upper(text.p[i]))
			try_key(f, rest);
		else if (text.p[i] == 'h')
			try_link(f, rest);
		i += slice_run(rest, is_word_byte);
	}
}

/* A relayed pull request whose link is cut off is known from its sentence. */
static void add_relayed(struct finder *f, struct slice number)
{
	struct slice bare = link_key(f->ev->arena, S(""), number);

	for (size_t i = 0; i < f->ev->refs.count; i++)
		if (slice_ends(f->ev->refs.items[i], bare))
			return;
	add(f, link_key(f->ev->arena, f->ev->heading.relayed_project, number));
}

const struct texts *event_refs(struct event *ev)
{
	struct finder f = { .ev = ev };
	struct slice title;

	if (!first_asked(ev, KNOWN_REFS))
		return &ev->refs;
	ev->refs.arena = ev->arena;
	title = event_details(ev)->title;
	search(&f, title.n ? title : ev->subject);
	f.in_body = true;
	search(&f, event_content(ev));
	if (ev->heading.relayed_number.n)
		add_relayed(&f, ev->heading.relayed_number);
	if (ev->details.depends_on.n)
		add(&f, ev->details.depends_on);
	texts_drop_repeats(&ev->refs);
	return &ev->refs;
}
