#include "event/meaning.h"
#include "base/text.h"
#include "base/utf8.h"
#include "event/label.h"

enum { LONGEST_VALUE = 200 };

struct slice action_name(enum action action)
{
	static const struct slice names[] = {
		[ACTION_POSTED] = SLICE("posted"),
		[ACTION_CREATED] = SLICE("created"),
		[ACTION_UPDATED] = SLICE("updated"),
		[ACTION_ASSIGNED] = SLICE("assigned"),
		[ACTION_COMMENTED] = SLICE("commented"),
		[ACTION_COMMENT_EDITED] = SLICE("comment-edited"),
		[ACTION_COMMENT_DELETED] = SLICE("comment-deleted"),
		[ACTION_REVIEWED] = SLICE("reviewed"),
		[ACTION_RESOLVED] = SLICE("resolved"),
		[ACTION_CLOSED] = SLICE("closed"),
		[ACTION_MERGED] = SLICE("merged"),
		[ACTION_REOPENED] = SLICE("reopened"),
		[ACTION_MOVED] = SLICE("moved"),
		[ACTION_DELETED] = SLICE("deleted"),
		[ACTION_WORK_LOGGED] = SLICE("work-logged"),
		[ACTION_WORK_STARTED] = SLICE("work-started"),
		[ACTION_WORK_STOPPED] = SLICE("work-stopped"),
	};

	return names[action];
}

struct slice source_name(enum source source)
{
	static const struct slice names[] = {
		[SOURCE_MAIL] = SLICE("mail"),
		[SOURCE_JIRA] = SLICE("jira"),
		[SOURCE_GITHUB] = SLICE("github"),
		[SOURCE_BUGZILLA] = SLICE("bugzilla"),
		[SOURCE_CONFLUENCE] = SLICE("confluence"),
	};

	return names[source];
}

struct slice state_name(enum state state)
{
	static const struct slice names[] = { SLICE(""), SLICE("open"), SLICE("closed"),
					      SLICE("merged") };

	return names[state];
}

enum state state_of_status(struct slice status)
{
	static const struct slice closed[] = {
		SLICE("Resolved"),  SLICE("Closed"),    SLICE("Done"),        SLICE("Verified"),
		SLICE("Fixed"),     SLICE("Complete"),  SLICE("Completed"),   SLICE("Released"),
		SLICE("Cancelled"), SLICE("Canceled"),  SLICE("Rejected"),    SLICE("Declined"),
		SLICE("Abandoned"), SLICE("Won't Fix"), SLICE("Won't Do"),    SLICE("Duplicate"),
		SLICE("Invalid"),   SLICE("Obsolete"),  SLICE("Auto Closed"),
	};

	if (!status.n)
		return STATE_NONE;
	if (slice_ieq(status, S("merged")))
		return STATE_MERGED;
	return slice_among(status, closed, COUNT(closed)) ? STATE_CLOSED : STATE_OPEN;
}

static const struct change *last_change(struct event *ev, struct slice field)
{
	const struct changes *changes = event_changes(ev);

	for (size_t i = changes->count; i-- > 0;)
		if (slice_ieq(changes->items[i].field, field))
			return &changes->items[i];
	return NULL;
}

enum state event_state(struct event *ev)
{
	const struct heading *h = event_heading(ev);
	const struct change *change;

	if (h->source == SOURCE_CONFLUENCE)
		return STATE_NONE;
	if (h->action == ACTION_CREATED || h->action == ACTION_REOPENED)
		return STATE_OPEN;
	change = last_change(ev, S("Status"));
	/* Only a pull request is merged; a workflow's "Merged" is one more closed status. */
	if (change && change->new.n && !change->new_cut)
		return state_of_status(change->new) == STATE_OPEN ? STATE_OPEN : STATE_CLOSED;
	if (h->action == ACTION_MERGED)
		return STATE_MERGED;
	if (h->action == ACTION_RESOLVED || h->action == ACTION_CLOSED)
		return STATE_CLOSED;
	change = last_change(ev, S("Resolution"));
	if (!change)
		return STATE_NONE;
	return change->new.n && !slice_ieq(change->new, S("Unresolved")) ? STATE_CLOSED
									 : STATE_OPEN;
}

bool event_is_comment(struct event *ev)
{
	const struct heading *h = event_heading(ev);

	switch (h->action) {
	case ACTION_COMMENTED:
	case ACTION_REVIEWED:
		return !h->relays_news;
	case ACTION_POSTED:
	case ACTION_CREATED:
	case ACTION_COMMENT_EDITED:
	case ACTION_WORK_LOGGED:
		return false;
	default:
		return event_details(ev)->text.n && !ev->details.text_is_edit;
	}
}

/* Adds a value on one line, and no more than its start. */
static void add_value(struct buf *line, struct slice before, struct slice value)
{
	/* Folding only shortens, so a long value need rarely be folded whole. */
	struct slice start = utf8_whole(slice_head(value, (size_t)LONGEST_VALUE * 8));
	struct slice folded = text_fold(line->arena, start), shown;

	if (start.n < value.n && utf8_length(folded) <= LONGEST_VALUE)
		folded = text_fold(line->arena, value);
	shown = utf8_head(folded, LONGEST_VALUE);
	buf_add(line, before);
	buf_add(line, shown);
	if (shown.n < folded.n)
		buf_add(line, S(ELLIPSIS));
}

struct slice event_change_line(struct event *ev)
{
	const struct changes *changes = event_changes(ev);
	const struct heading *h = &ev->heading;
	struct buf line = { .arena = ev->arena };

	if (!changes->count)
		return h->relayed.n ? h->relayed : action_name(h->action);
	buf_reserve(&line, 256);
	if (h->action != ACTION_UPDATED && h->action != ACTION_ASSIGNED)
		buf_add(&line, action_name(h->action));
	for (const struct change *c = changes->items; c < changes->items + changes->count; c++) {
		buf_add_item(&line, S("; "), c->field);
		buf_add_byte(&line, ':');
		if (c->new.n)
			add_value(&line, S(" "), c->new);
		if (c->old.n) {
			add_value(&line, S(" (was: "), c->old);
			buf_add_byte(&line, ')');
		}
	}
	return buf_slice(&line);
}

struct slice event_stated(struct event *ev, struct slice label)
{
	const struct changes *changes = event_changes(ev);
	struct buf added = { .arena = ev->arena };
	const struct change *last = NULL;
	const struct details *details;
	bool items = label_find(label)->list == LIST_OF_ITEMS;

	label = label_usual(label);
	for (const struct change *c = changes->items; c && c < changes->items + changes->count;
	     c++) {
		if (!slice_ieq(label_usual(c->field), label))
			continue;
		last = c;
		if (items && c->new.n)
			buf_add_item(&added, S(", "), c->new);
	}
	if (added.n)
		return buf_slice(&added);
	if (last && !items)
		return last->new;
	details = event_details(ev);
	for (size_t i = 0; i < details->fact_count; i++)
		if (slice_ieq(label_usual(details->facts[i].label), label))
			return details->facts[i].value;
	return S("");
}
