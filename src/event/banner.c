#include "event/banner.h"
#include "base/text.h"
#include "event/tracker.h"
#include "html/html.h"

bool banner_read(struct event *ev, const struct banner_verb *verbs, size_t count)
{
	struct slice html = event_source(ev), cell, line;
	size_t first;

	if (!ev->flags.html || !html_take_element(&html, "header-text-container", &cell))
		return false;
	line = text_join(ev->arena, text_fold(ev->arena, html_text(ev->arena, cell, NULL)), S(" "));
	html = html_element(html, "page-title-pattern-header");
	/* The verb is in bold, which sets the name apart even where the verb is not known. */
	first = slice_ifind(cell, S("<strong"));
	ev->heading = (struct heading){
		.action = ACTION_UPDATED,
		.actor = first < cell.n ? html_text(ev->arena, slice_head(cell, first), NULL)
					: S(""),
		.url = html_take_link(ev->arena, &html),
	};
	first = line.n;
	for (size_t i = 0; i < count; i++) {
		size_t at = slice_find(line, verbs[i].words);

		if (at < first) {
			first = at;
			ev->heading.action = verbs[i].action;
			ev->heading.actor = slice_head(line, at);
		}
	}
	return true;
}
