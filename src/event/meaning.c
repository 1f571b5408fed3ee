#include "event/meaning.h"
#include "base/text.h"
#include "base/utf8.h"
#include "event/aliases.h"
#include <stdio.h>

enum { LONGEST_NAMES = 512 };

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

struct slice state_name(enum state state)
{
	static const struct slice names[] = { SLICE(""), SLICE("open"), SLICE("closed"),
					      SLICE("merged"), SLICE("moved") };

	return names[state];
}

const char *tracker_names(void)
{
	static const char *const joints[] = { ", ", " or " };
	static char names[LONGEST_NAMES];

	for (size_t i = 0, n = 0; trackers[i] && n < sizeof(names); i++)
		n += (size_t)snprintf(names + n, sizeof(names) - n, "%s%s", trackers[i]->name,
				      !trackers[i + 1] ? "" : joints[!trackers[i + 2]]);
	return names;
}

struct slice tracker_project(const struct tracker *tracker, struct slice key)
{
	return tracker->project.n ? tracker->project : key_project(key);
}

struct slice event_key(const struct event *ev)
{
	return ev->notice->tracker->project.n ? ev->key : alias_of_key(ev->arena, ev->key);
}

struct slice event_actor(const struct event *ev)
{
	struct value actor = person_known_as(&ev->actor);

	actor.text = text_fold(ev->arena, actor.text);
	return alias_of_person(value_marked(ev->arena, actor));
}

struct slice event_actor_name(const struct event *ev)
{
	struct slice actor = event_actor(ev);

	if (!slice_eq(actor, value_marked(ev->arena,
					  value_fold(ev->arena, person_known_as(&ev->actor)))) ||
	    (!ev->actor.login.n && !slice_blank(ev->actor.name)))
		return actor;
	return alias_of_person(text_fold(ev->arena, ev->actor.name));
}

struct slice event_title(struct event *ev)
{
	if (!ev->key.n)
		return S("");
	return value_marked(ev->arena, value_fold(ev->arena, event_details(ev)->title));
}

struct slice event_text(struct event *ev)
{
	return value_marked(ev->arena, event_details(ev)->text);
}

struct slice event_issue_link(const struct event *ev)
{
	const struct tracker *tracker = ev->notice->tracker;
	struct value url = ev->url;
	struct link link;

	if (tracker->read_link && tracker->read_link(url.text, &link))
		url = value_head(url, url.text.n - link.rest.n);
	else if (tracker->issue_link)
		url = tracker->issue_link(url);
	else
		url = value_head(url, slice_find_byte(url.text, '?'));
	return url.cut ? S("") : slice_head(url.text, slice_find_byte(url.text, '#'));
}

struct slice event_number(const struct event *ev, struct slice *series)
{
	*series = S("");
	return ev->comment.n || ev->url.cut ? ev->comment
					    : link_anchor_number(ev->url.text, series);
}

struct slice event_comment_number(const struct event *ev)
{
	const char *const *anchor = ev->notice->tracker->comment_anchors;
	struct slice series, number = event_number(ev, &series);

	while (anchor && *anchor && !slice_eq(series, slice_of(*anchor)))
		anchor++;
	return ev->comment.n || (anchor && *anchor) ? number : S("");
}

static const struct change *last_of(const struct changes *changes, enum role role)
{
	for (size_t i = changes->count; i-- > 0;)
		if (changes->items[i].label->role == role)
			return &changes->items[i];
	return NULL;
}

static enum state state_of(const struct event *ev, const struct change *status)
{
	enum state state;

	if (!status || !status->new.text.n || status->new.cut)
		return STATE_NONE;
	state = alias_of_status(ev->arena, status->new.text);
	return state ? state : ev->notice->tracker->state_of(status->new.text);
}

enum state event_state(struct event *ev)
{
	const struct change *status, *resolution;
	enum state state;

	if (!ev->notice->tracker->state_of)
		return STATE_NONE;
	if (ev->action == ACTION_CREATED)
		return STATE_OPEN;
	status = last_of(event_changes(ev), ROLE_STATUS);
	if (ev->state)
		return ev->state;
	/* What the user says of a status also holds where the action only implies that one. */
	if (aliases_name_statuses()) {
		const struct change *told =
			status ? status : last_of(&event_details(ev)->implied, ROLE_STATUS);

		if (told && !told->new.cut &&
		    (state = alias_of_status(ev->arena, told->new.text)) != STATE_NONE)
			return state;
	}
	state = ev->action == ACTION_REOPENED ? STATE_OPEN : state_of(ev, status);
	if (state)
		return state;
	if (ev->action == ACTION_MERGED)
		return STATE_MERGED;
	if (ev->action == ACTION_RESOLVED || ev->action == ACTION_CLOSED)
		return STATE_CLOSED;
	resolution = last_of(&ev->changes, ROLE_RESOLUTION);
	if (!resolution)
		return STATE_NONE;
	return resolution->new.text.n && !slice_ieq(resolution->new.text, S("Unresolved"))
		       ? STATE_CLOSED
		       : STATE_OPEN;
}

enum state event_quoted_state(struct event *ev)
{
	const struct details *details = event_details(ev);

	if (details->quoted_state || !ev->notice->tracker->state_of)
		return details->quoted_state;
	return state_of(ev, last_of(&details->quoted, ROLE_STATUS));
}

bool event_is_comment(struct event *ev)
{
	switch (ev->action) {
	case ACTION_COMMENTED:
	case ACTION_REVIEWED:
		return !ev->no_comment;
	case ACTION_POSTED:
	case ACTION_CREATED:
	case ACTION_COMMENT_EDITED:
	case ACTION_COMMENT_DELETED:
	case ACTION_WORK_LOGGED:
		return false;
	default:
		return event_details(ev)->text.text.n && !ev->no_comment;
	}
}

bool event_cut(struct event *ev)
{
	return notice_cut(ev->notice) || (ev->via.n && event_details(ev)->text.cut);
}

struct slice event_shown(const struct event *ev, const struct change *change, struct value value)
{
	const struct label *label = change->label;
	struct buf people = { .arena = ev->arena };
	struct slice rest = value_marked(ev->arena, value);

	if (!label_holds_people(label) || !aliases_name_people())
		return rest;
	while (rest.n)
		buf_add_item(&people, label_joint(label),
			     alias_of_person(label_take_member(label, &rest, true)));
	return buf_slice(&people);
}

/* Adds a value on one line, and no more than its start. */
static void add_value(struct buf *line, struct slice before, struct slice value)
{
	/* Folding only shortens, so a long value need rarely be folded whole. */
	struct slice start = utf8_whole(slice_head(value, (size_t)LONGEST_VALUE_IN_LINE * 8));
	struct slice folded = text_fold(line->arena, start), shown;

	if (start.n < value.n && utf8_length(folded) <= LONGEST_VALUE_IN_LINE)
		folded = text_fold(line->arena, value);
	shown = utf8_head(folded, LONGEST_VALUE_IN_LINE);
	buf_add(line, before);
	buf_add(line, shown);
	if (shown.n < folded.n)
		buf_add(line, S(ELLIPSIS));
}

struct slice event_change_line(struct event *ev)
{
	const struct changes *changes = event_changes(ev);
	struct buf line = { .arena = ev->arena };

	if (!changes->count)
		return ev->phrase.text.n ? value_marked(ev->arena, ev->phrase)
					 : action_name(ev->action);
	buf_reserve(&line, 256);
	if (ev->action != ACTION_UPDATED && ev->action != ACTION_ASSIGNED)
		buf_add(&line, action_name(ev->action));
	for (const struct change *c = changes->items; c < changes->items + changes->count; c++) {
		buf_add_item(&line, S("; "), c->field);
		buf_add_byte(&line, ':');
		if (c->new.text.n)
			add_value(&line, S(" "), event_shown(ev, c, c->new));
		if (c->old.text.n) {
			add_value(&line, S(" (was: "), event_shown(ev, c, c->old));
			buf_add_byte(&line, ')');
		}
	}
	return buf_slice(&line);
}

static bool is_labelled(const struct change *change, struct slice usual)
{
	return slice_ieq(label_usual(change->label, change->field), usual);
}

struct slice event_stated(struct event *ev, struct slice name)
{
	const struct changes *changes = event_changes(ev), *quoted;
	struct buf added = { .arena = ev->arena };
	const struct change *last = NULL;

	name = label_usual(label_find(&ev->notice->tracker->labels, name), name);
	for (size_t i = 0; i < changes->count; i++) {
		const struct change *c = &changes->items[i];

		if (!is_labelled(c, name))
			continue;
		if (c->label->list != LIST_OF_ITEMS)
			last = c;
		else if (c->new.text.n)
			buf_add_item(&added, label_joint(c->label), event_shown(ev, c, c->new));
	}
	if (added.n)
		return buf_slice(&added);
	quoted = last ? NULL : &event_details(ev)->quoted;
	for (size_t i = 0; !last && i < quoted->count; i++)
		if (is_labelled(&quoted->items[i], name))
			last = &quoted->items[i];
	return last ? event_shown(ev, last, last->new) : S("");
}

bool change_is_description(const struct change *change)
{
	return is_labelled(change, S("Description"));
}

static const struct change *description_among(const struct changes *changes)
{
	for (size_t i = changes->count; i-- > 0;)
		if (change_is_description(&changes->items[i]))
			return &changes->items[i];
	return NULL;
}

struct slice event_description(struct event *ev)
{
	const struct details *details = event_details(ev);
	const struct change *changed = description_among(&ev->changes),
			    *quoted = description_among(&details->quoted);
	struct value value = { 0 };

	if (changed && changed->new.text.n)
		value = changed->new;
	else if (ev->action == ACTION_CREATED && details->text.text.n)
		value = details->text;
	else if (quoted)
		value = quoted->new;
	else if (ev->notice->reader->read_description)
		value = ev->notice->reader->read_description(ev);
	return value_marked(ev->arena, value);
}
