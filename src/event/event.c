/* Finds a record's tracker, and has it read each part once. */
#include "base/text.h"
#include "base/tsv.h"
#include "base/utf8.h"
#include "event/known.h"
#include "event/label.h"
#include "event/people.h"
#include "event/tracker.h"

/* The first one that accepts a record reads it. Mail accepts all. */
static const struct tracker *const trackers[] = {
	&wiki_tracker,   &jira_tracker,     &jira_html_tracker,  &gitbox_tracker,
	&github_tracker, &bugzilla_tracker, &confluence_tracker, &mail_tracker,
};

struct slice event_column(const struct event *ev, enum column column)
{
	return ev->rec->escaped ? tsv_text(ev->arena, ev->rec->column[column])
				: ev->rec->column[column];
}

void event_open(struct event *ev, const struct record *rec, struct arena *arena)
{
	*ev = (struct event){
		.rec = rec,
		.arena = arena,
		.layout = record_layout(rec),
		.flags = record_flags(rec),
	};
	if (rec->escaped && rec->column[COLUMN_BODY].n)
		ev->pending = rec->column[COLUMN_BODY];
	else
		ev->source = rec->column[COLUMN_BODY];
	ev->subject = event_column(ev, COLUMN_SUBJECT);
	ev->name = event_column(ev, COLUMN_NAME);
}

const struct heading *event_heading(struct event *ev)
{
	if (!first_asked(ev, KNOWN_HEADING))
		return &ev->heading;
	for (size_t i = 0; i < COUNT(trackers); i++) {
		ev->tracker = trackers[i];
		if (ev->tracker->read_heading(ev))
			break;
		/* Where the content ends depends on the tracker. */
		ev->known &= ~(unsigned)KNOWN_CONTENT;
	}
	ev->heading.source = ev->tracker->source;
	ev->heading.actor = people_name(text_fold(ev->arena, ev->heading.actor));
	return &ev->heading;
}

const struct changes *event_changes(struct event *ev)
{
	event_heading(ev);
	if (first_asked(ev, KNOWN_CHANGES) && ev->tracker->read_changes)
		ev->tracker->read_changes(ev);
	return &ev->changes;
}

const struct details *event_details(struct event *ev)
{
	event_changes(ev);
	if (first_asked(ev, KNOWN_DETAILS)) {
		ev->tracker->read_details(ev);
		ev->details.title =
			ev->heading.key.n ? text_fold(ev->arena, ev->details.title) : S("");
	}
	return &ev->details;
}

struct slice event_header(struct event *ev, struct slice name)
{
	if (first_asked(ev, KNOWN_HEADERS))
		ev->headers = event_column(ev, COLUMN_HEADERS);
	for (struct slice headers = ev->headers; headers.n;) {
		struct slice line = slice_take_line(&headers);

		if (slice_at(line, name.n) == ':' && slice_istarts(line, name))
			return slice_trim(slice_from(line, name.n + 1));
	}
	return S("");
}

bool event_is_unsigned(const struct event *ev)
{
	return !ev->name.n && !ev->rec->column[COLUMN_ADDRESS].n;
}

bool event_has_subject(const struct event *ev)
{
	return ev->subject.n && (ev->layout == LAYOUT_MAIL || !event_is_unsigned(ev));
}

struct slice event_marked(struct event *ev, struct slice text, bool cut)
{
	if (!cut || !text.n || slice_ends(text, S(ELLIPSIS)))
		return text;
	return text_join(ev->arena, text, S(ELLIPSIS));
}

static struct slice tidy_value(struct event *ev, const struct label *label, struct slice value,
			       bool cut)
{
	if (label->shape == SHAPE_PERSON)
		value = cut ? text_fold(ev->arena, value)
			    : people_name(text_fold(ev->arena, value));
	return event_marked(ev, value, cut);
}

void event_add_change(struct event *ev, struct change change)
{
	struct changes *all = &ev->changes;
	const struct label *label = label_find(change.field);

	if (!label->name.n)
		change.field = text_fold(ev->arena, change.field);
	change.old = tidy_value(ev, label, change.old, change.old_cut);
	change.new = tidy_value(ev, label, change.new, change.new_cut);
	if (change.actor.n)
		change.actor = people_name(text_fold(ev->arena, change.actor));
	all->items = arena_grow(ev->arena, all->items, &all->room, all->count + 1, sizeof(change));
	all->items[all->count++] = change;
}

void event_add_fact(struct event *ev, struct slice label, struct slice value, bool cut)
{
	struct details *d = &ev->details;
	struct fact fact = { label, tidy_value(ev, label_find(label), slice_trim(value), cut),
			     cut };

	if (!fact.value.n)
		return;
	d->facts = arena_grow(ev->arena, d->facts, &d->fact_room, d->fact_count + 1, sizeof(fact));
	d->facts[d->fact_count++] = fact;
}

void event_set_text(struct event *ev, struct slice part)
{
	ev->details.text = event_marked(ev, text_trim_lines(part), event_reaches_cut(ev, part));
}

struct wording event_wording_of(struct event *ev, struct slice part)
{
	bool cut = event_reaches_cut(ev, part);

	/* Without what may be the footer's first words, a cut wording is still a start of the
	 * whole. */
	return (struct wording){
		cut ? slice_head(part,
				 footer_find_cut(ev->tracker->footer ? ev->tracker->footer->footers
								     : NULL,
						 part))
		    : part,
		cut
	};
}

struct wording event_wording(struct event *ev)
{
	event_heading(ev);
	return ev->tracker->read_wording ? ev->tracker->read_wording(ev)
					 : event_wording_of(ev, event_content(ev));
}
