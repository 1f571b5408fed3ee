/* The other issues that an event names. */
#include "base/utf8.h"
#include "event/aliases.h"
#include "event/meaning.h"
#include "html/html.h"

void event_add_ref(struct event *ev, struct slice key)
{
	key = alias_of_key(ev->arena, key);
	if (!slice_ieq(key, event_key(ev)))
		texts_add(&ev->refs, key);
}

static bool is_word_byte(char c)
{
	return is_alnum(c) || c == '_';
}

bool refs_read_at(struct slice text, size_t i, struct link *link)
{
	bool is_link = !is_upper(text.p[i]);

	for (const struct tracker *const *t = trackers; *t; t++) {
		*link = (struct link){ 0 };
		if (is_link ? (*t)->read_link && (*t)->read_link(slice_from(text, i), link)
			    : (*t)->read_key && (*t)->read_key(text, i, link))
			return true;
	}
	return false;
}

/* A number counts if it is known to end where it does. */
static void try_at(struct event *ev, struct value text, size_t i)
{
	struct link link;

	if (refs_read_at(text.text, i, &link) && !is_word_byte(slice_at(link.rest, 0)) &&
	    !slice_starts(link.rest, S(ELLIPSIS)) && (link.rest.n || !text.cut))
		event_add_ref(ev, link_key(ev->arena, &link));
}

static void search(struct event *ev, struct value all)
{
	struct slice text = all.text;

	for (size_t i = 0; i < text.n; i++) {
		struct slice rest = slice_from(text, i);
		size_t word = slice_run(rest, is_word_byte);

		/* A key has its mark behind its first word. */
		if (is_upper(text.p[i]) ? is_digit(slice_at(rest, word + 1))
					: slice_starts(rest, S("http")))
			try_at(ev, all, i);
		i += word;
	}
}

/* A template's hints are not the person's words, and nobody saw them. */
static void search_markdown(struct event *ev, struct value text)
{
	for (size_t start; (start = slice_find(text.text, S("<!--"))) < text.text.n;) {
		size_t end = start + slice_find(slice_from(text.text, start), S("-->"));

		if (end == text.text.n && !text.cut)
			break;
		search(ev, value_head(text, start));
		text = value_from(text, end);
	}
	search(ev, text);
}

const struct texts *event_refs(struct event *ev)
{
	struct notice *n = ev->notice;
	struct slice title;

	if (ev->has_refs)
		return &ev->refs;
	ev->has_refs = true;
	ev->refs.arena = ev->arena;
	title = event_title(ev);
	/* A subject that stands for several events says nothing of this one. */
	search(ev, value_whole(title.n || ev->own.text.p ? title : n->subject));
	(event_details(ev)->markdown ? search_markdown : search)(ev, event_own(ev));
	/* Nor is it known whose words a link in the markup stands among. */
	for (struct slice html = n->flags.html && !n->several ? notice_source(n) : S(""); html.n;) {
		struct slice url = html_take_link(ev->arena, &html);

		if (slice_starts(url, S("http")))
			try_at(ev, value_whole(url), 0);
	}
	if (n->reader->read_refs)
		n->reader->read_refs(ev);
	texts_drop_repeats(&ev->refs);
	return &ev->refs;
}
