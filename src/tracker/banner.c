#include "tracker/banner.h"
#include "base/text.h"
#include "event/tracker.h"
#include "html/html.h"

struct event *banner_read(struct notice *n, struct slice key, const struct banner_verb *verbs,
			  size_t count)
{
	struct slice html = notice_source(n), cell, line;
	struct event *ev;
	size_t first;

	if (!n->flags.html || !html_take_element(&html, "header-text-container", &cell))
		return NULL;
	ev = event_add(n, ACTION_UPDATED, key);
	line = text_join(ev->arena, text_fold(ev->arena, html_text(ev->arena, cell, NULL)), S(" "));
	html = html_element(html, "page-title-pattern-header");
	/* The verb is in bold, which sets the name apart even where the verb is not known. */
	first = slice_ifind(cell, S("<strong"));
	if (first < cell.n)
		ev->actor.name = html_text(ev->arena, slice_head(cell, first), NULL);
	ev->url = value_whole(html_take_link(ev->arena, &html));
	first = line.n;
	for (size_t i = 0; i < count; i++) {
		size_t at = slice_find(line, verbs[i].words);

		if (at < first) {
			first = at;
			ev->action = verbs[i].action;
			ev->actor.name = slice_head(line, at);
		}
	}
	return ev;
}
