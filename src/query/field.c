#include "query/field.h"
#include "base/text.h"
#include "event/meaning.h"
#include "query/members.h"
#include "tracker/commits.h"
#include "tracker/common.h"

static struct slice flag(bool set)
{
	return set ? S("1") : S("0");
}

static struct slice get_key(const struct row *row)
{
	return event_key(row->ev);
}

static struct slice get_project(const struct row *row)
{
	return tracker_project(row->ev->notice->tracker, get_key(row));
}

static struct slice get_source(const struct row *row)
{
	return slice_of(row->ev->notice->tracker->name);
}

static struct slice get_actor(const struct row *row)
{
	return event_actor(row->ev);
}

static struct slice get_name(const struct row *row)
{
	return event_actor_name(row->ev);
}

static struct slice get_via(const struct row *row)
{
	return row->ev->via;
}

static struct slice get_bot(const struct row *row)
{
	return flag(actor_is_bot(get_actor(row)));
}

static struct slice get_action(const struct row *row)
{
	return action_name(row->ev->action);
}

static struct slice get_state(const struct row *row)
{
	return state_name(event_state(row->ev));
}

static struct slice get_change(const struct row *row)
{
	return event_change_line(row->ev);
}

static struct slice get_field(const struct row *row)
{
	return row->change->field;
}

static struct slice get_old(const struct row *row)
{
	return event_shown(row->ev, row->change, row->change->old);
}

static struct slice get_new(const struct row *row)
{
	return event_shown(row->ev, row->change, row->change->new);
}

static struct slice get_added(const struct row *row)
{
	return members_added(row->ev, row->change);
}

static struct slice get_removed(const struct row *row)
{
	return members_removed(row->ev, row->change);
}

static struct slice get_title(const struct row *row)
{
	return event_title(row->ev);
}

static struct slice get_text(const struct row *row)
{
	return event_text(row->ev);
}

static struct slice get_comment(const struct row *row)
{
	return event_comment_number(row->ev);
}

static struct slice get_url(const struct row *row)
{
	return value_marked(row->ev->arena, row->ev->url);
}

static struct slice get_refs(const struct row *row)
{
	return texts_join(event_refs(row->ev), S(" "));
}

static struct slice get_ref(const struct row *row)
{
	return *row->ref;
}

static struct slice get_commits(const struct row *row)
{
	struct texts commits = event_commits(row->ev);

	return texts_join(&commits, S(" "));
}

static struct slice get_cut(const struct row *row)
{
	return flag(event_cut(row->ev));
}

static struct slice get_from(const struct row *row)
{
	struct buf from = { .arena = row->ev->arena };
	struct slice name = text_fold(from.arena, row->ev->notice->name);
	struct slice address = row->ev->notice->address;

	if (!name.n || !address.n)
		return name.n ? name : address;
	buf_add(&from, name);
	buf_add_item(&from, S(" <"), address);
	buf_add_byte(&from, '>');
	return buf_slice(&from);
}

static struct slice get_body(const struct row *row)
{
	return notice_body(row->ev->notice);
}

/* A field has a getter, or is short for a label, or is a column of the record, or else a header. */
static const struct field {
	struct word word;
	struct slice (*get)(const struct row *row);
	const char *label;
	enum column column;
	enum rows rows;
	bool of_record; /* it is the same for all of a record's events, as a column is */
} fields[] = {
	{ WORD("key", "the issue: KELP-7, acme/kelp#12, bugs.example.org#41"), .get = get_key },
	{ WORD("project", "the key without its number"), .get = get_project },
	{ WORD("source", NULL), .get = get_source },
	{ DATE_WORD("date", "when, as precisely as the archive tells"), .column = COLUMN_DATE },
	{ WORD("actor", "who did it; behind a relay, the person"), .get = get_actor },
	{ WORD("name", "the actor's display name, where it is told"), .get = get_name },
	{ WORD("via", "the relay that posted it to the tracker"), .get = get_via },
	{ NUMBER_WORD("bot", "1 if the actor is automation, else 0"), .get = get_bot },
	{ WORD("action", "created, updated, commented, resolved, closed, merged, ..."),
	  .get = get_action },
	{ WORD("state", "open, closed, merged or moved, if this event made the issue so"),
	  .get = get_state },
	{ WORD("change", "what changed, on one line"), .get = get_change },
	{ WORD("field", "a changed value's label; gives a row per change"), .get = get_field,
	  .rows = ROW_PER_CHANGE },
	{ WORD("old", "that value before; gives a row per change"), .get = get_old,
	  .rows = ROW_PER_CHANGE },
	{ WORD("new", "that value after; gives a row per change"), .get = get_new,
	  .rows = ROW_PER_CHANGE },
	{ WORD("added", "the members that came; gives a row per change"), .get = get_added,
	  .rows = ROW_PER_CHANGE },
	{ WORD("removed", "the members that went; gives a row per change"), .get = get_removed,
	  .rows = ROW_PER_CHANGE },
	{ WORD("title", "the issue's summary"), .get = get_title },
	{ WORD("text", "what the person wrote now"), .get = get_text },
	{ NUMBER_WORD("comment", "the comment's number, where the tracker gives one"),
	  .get = get_comment },
	{ WORD("url", "the link to the event"), .get = get_url },
	{ WORD("refs", "the other issues that it names"), .get = get_refs },
	{ WORD("ref", "one of those; gives a row per reference"), .get = get_ref,
	  .rows = ROW_PER_REF },
	{ WORD("commits", "the revisions and commit hashes that it names"), .get = get_commits },
	{ NUMBER_WORD("cut", "1 if the text stops before the notification does"), .get = get_cut },
	{ WORD("@LABEL", "any field of the tracker, such as @Sprint"), .label = "" },
	{ WORD("@LABEL[]", "a member of that list; gives a row for each"), .label = "" },
	{ WORD("status", "short for @Status"), .label = "Status" },
	{ WORD("assignee", "short for @Assignee"), .label = "Assignee" },
	{ WORD("reporter", "short for @Reporter"), .label = "Reporter" },
	{ WORD("priority", "short for @Priority"), .label = "Priority" },
	{ WORD("type", "short for @Issue Type"), .label = "Issue Type" },
	{ WORD("subject", "the mail's subject"), .column = COLUMN_SUBJECT },
	{ WORD("from", "its sender"), .get = get_from, .of_record = true },
	{ WORD("list", "the list's address"), .column = COLUMN_LIST },
	{ WORD("id", "its Message-ID"), .column = COLUMN_ID },
	{ WORD("origin", "FILE:LINE in the dump"), .column = COLUMN_ORIGIN },
	{ WORD("body", "its whole text"), .get = get_body, .of_record = true },
	{ WORD(":HEADER", "any of its headers that is kept, such as :cc"), .of_record = true },
};

struct word field_word(size_t index)
{
	struct word word = index < COUNT(fields) ? fields[index].word : (struct word){ 0 };

	if (word.name && !word.help)
		word.help = tracker_names();
	return word;
}

unsigned field_rows(const struct choice *chosen, size_t count)
{
	unsigned rows = ROW_PER_EVENT;

	for (size_t i = 0; i < count; i++)
		rows |= chosen[i].members ? ROW_PER_MEMBER : fields[chosen[i].index].rows;
	return rows;
}

struct slice field_label(const struct choice *chosen)
{
	const char *label = fields[chosen->index].label;

	return label ? words_label(chosen, label) : S("");
}

void field_spread(struct row *row, const struct choice *chosen)
{
	if (chosen->members)
		spread_add(&row->spread, chosen->name,
			   members_stated(row->ev, field_label(chosen)));
}

static bool next_pair(struct row *row, unsigned rows)
{
	const struct changes *changes = rows & ROW_PER_CHANGE ? event_changes(row->ev) : NULL;
	const struct texts *refs = rows & ROW_PER_REF ? event_refs(row->ev) : NULL;
	size_t ref_count = refs ? refs->count : 1, index = row->pairs++;

	if (!ref_count || index / ref_count >= (changes ? changes->count : 1))
		return false;
	if (changes)
		row->change = &changes->items[index / ref_count];
	if (refs)
		row->ref = &refs->items[index % ref_count];
	return true;
}

bool field_next_row(struct row *row, unsigned rows)
{
	row->next++;
	if (!row->spread.count)
		return next_pair(row, rows);
	if (row->spread.begun && spread_next(&row->spread))
		return true;
	return next_pair(row, rows) && spread_next(&row->spread);
}

static struct slice all_headers(struct notice *n, struct slice name)
{
	struct buf all = { .arena = n->arena };
	struct slice value;

	for (size_t cursor = 0; notice_next_header(n, name, &cursor, &value);)
		buf_add_item(&all, S(", "), value);
	return buf_slice(&all);
}

struct slice field_work_out(const struct choice *chosen, const struct row *row)
{
	const struct field *field = &fields[chosen->index];

	if (field->get)
		return field->get(row);
	if (field->label)
		return event_stated(row->ev, words_label(chosen, field->label));
	if (!field->column)
		return all_headers(row->ev->notice, words_label(chosen, ""));
	return notice_column(row->ev->notice, field->column);
}

unsigned field_own_rows(const struct choice *chosen)
{
	return fields[chosen->index].rows;
}

bool field_is_of_record(const struct choice *chosen)
{
	return fields[chosen->index].of_record || fields[chosen->index].column;
}

bool field_varies(const struct choice *chosen, const struct row *row)
{
	const struct field *field = &fields[chosen->index];

	return (row->change && field->rows == ROW_PER_CHANGE) ||
	       (row->ref && field->rows == ROW_PER_REF);
}

/* A value that all rows of an event share. */
struct shared {
	struct slice name, value;
	struct shared *next;
};

struct slice field_value(const struct choice *chosen, struct row *row)
{
	struct shared *shared = row->shared;

	if (chosen->members)
		return *spread_member(&row->spread, chosen->name);
	if ((!row->change && !row->ref && !row->spread.count) || field_varies(chosen, row))
		return field_work_out(chosen, row);
	while (shared && !slice_eq(shared->name, chosen->name))
		shared = shared->next;
	if (!shared) {
		shared = arena_alloc(row->ev->arena, sizeof(*shared));
		*shared = (struct shared){ chosen->name, field_work_out(chosen, row), row->shared };
		row->shared = shared;
	}
	return shared->value;
}
