/* One mail for the same change to several tickets, which is an event for each.
 *
 *	Batch modification to #12, #21 by ines:
 *	priority to blocker
 *	Action: resolve
 *	Comment:
 *	Text that is neither indented nor wrapped.
 */
#include "base/text.h"
#include "tracker/trac/trac.h"

#define OPENING "Batch modification to "

/* The offset of the next "NAME to". In flat text, only a known name can be told from a value's
 * words. */
static size_t find_setting(struct slice text, bool flat)
{
	for (struct slice rest = text; rest.n;) {
		struct slice taken = flat ? slice_take_word(&rest) : slice_take_line(&rest);
		struct slice next = slice_ltrim(rest), name = slice_take_word(&next);

		if (taken.n && name.n && slice_eq(slice_take_word(&next), S("to")) &&
		    (!flat || (is_lower(name.p[0]) && trac_label_ending(name))))
			return slice_before(text, name).n;
		rest = slice_ltrim(rest);
	}
	return text.n;
}

static void read_settings(struct event *ev, struct value rest, bool flat)
{
	for (rest.text = slice_ltrim(rest.text); rest.text.n;) {
		struct value setting = value_head(rest, find_setting(rest.text, flat));
		struct slice name;

		rest = value_from(rest, setting.text.n);
		if (setting.cut && !flat)
			setting.text = slice_first_line(setting.text);
		name = slice_take_word(&setting.text);
		if (slice_eq(slice_take_word(&setting.text), S("to")))
			event_add_change(ev, name, value_whole(S("")),
					 trac_value(ev->arena, name, setting));
	}
}

/* The mail has the workflow's name for the action, and not the status that it set. */
static enum action action_of(const struct event *ev, struct value word)
{
	if (slice_eq(word.text, S("resolve")))
		return ACTION_CLOSED;
	if (slice_eq(word.text, S("reopen")))
		return ACTION_REOPENED;
	if (!ev->changes.count && (word.cut || (word.text.n && !slice_eq(word.text, S("leave")))))
		return ACTION_UPDATED;
	return event_action_of_changes(ev);
}

/* The text starts with "by ines:". */
static void read_news(struct event *ev, struct value rest)
{
	struct slice line = slice_first_line(rest.text);
	bool flat = line.n == rest.text.n;
	size_t at = flat ? slice_find_byte(line, ':') : slice_rfind(line, S(":"));
	struct value actor = value_head(rest, at);

	if (slice_eat(&actor.text, S("by ")))
		ev->actor = trac_person(ev->arena, actor);
	ev->own = rest = value_from(rest, at + 1);
	at = trac_find_heading(rest.text, S("Comment:"), flat);
	event_set_text(ev, value_trim(value_from(rest, at + sizeof("Comment:") - 1)));
	rest = trac_without_cut_heading(value_head(rest, at), flat);
	at = trac_find_heading(rest.text, S("Action:"), flat);
	read_settings(ev, value_head(rest, at), flat);
	ev->action = action_of(ev, value_trim(value_from(rest, at + sizeof("Action:") - 1)));
}

/* Takes "#12, ". A number that runs into the cut may be a longer one's start. */
static struct slice take_number(struct value *list)
{
	struct match m;

	if (!pattern_match("%_#%d", list->text, &m) || (list->cut && !m.rest.n))
		return S("");
	slice_eat(&m.rest, S(","));
	list->text = slice_ltrim(m.rest);
	return m.hole[0];
}

static bool read_batch(struct notice *n)
{
	struct slice start = trac_start(n), number, page = S("");
	struct value list, rest;
	struct frame frame;
	struct match m;

	if (!slice_starts(start, S(OPENING)) || !pattern_match(OPENING "#%d", start, &m) ||
	    !trac_read_frame(n, m.hole[0], &frame))
		return false;
	if (slice_starts(frame.url.text, S("http")) &&
	    pattern_match("%w/query?", frame.url.text, &m))
		page = text_join(n->arena, m.hole[0], S("/ticket/"));
	rest = list = value_from(value_trim(frame.content), sizeof(OPENING) - 1);
	while (take_number(&rest).n)
		continue;
	while ((number = take_number(&list)).n) {
		struct event *ev = event_add_at(n, ACTION_UPDATED,
						key_make(n->arena, frame.site, number), number);
		const struct event *first = n->first;

		if (page.n)
			ev->url = value_whole(text_join(n->arena, page, number));
		if (ev == first)
			read_news(ev, rest);
		ev->action = first->action;
		ev->actor = first->actor;
		ev->own = first->own;
		ev->changes = first->changes;
		ev->details.text = first->details.text;
	}
	return n->first != NULL;
}

const struct reader trac_batch_reader = {
	.read = read_batch,
	.marks = &trac_marks,
	.find_footer = trac_find_footer,
};
