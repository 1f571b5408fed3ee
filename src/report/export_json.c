#include "base/json.h"
#include "report/export.h"

static void add_fields(struct buf *out, const struct story *story)
{
	json_raw(out, "fields", "{");
	for (size_t i = 0; i < story->field_count; i++) {
		const struct story_field *field = &story->fields[i];

		json_name(out, field->label);
		if (field->list)
			json_strings(out, NULL, field->members.items, field->members.count);
		else
			json_string(out, NULL, field->value);
	}
	buf_add_byte(out, '}');
}

static void add_comment(struct buf *out, const struct story_comment *comment)
{
	json_raw(out, NULL, "{");
	json_date(out, "date", comment->date);
	json_string(out, "actor", comment->actor);
	json_string(out, "text", comment->text);
	json_string(out, "url", comment->url);
	json_bool(out, "cut", comment->cut);
	buf_add_byte(out, '}');
}

static void add_event(struct buf *out, const struct story_event *event)
{
	json_raw(out, NULL, "{");
	json_date(out, "date", event->date);
	json_string(out, "actor", event->actor);
	json_string(out, "action", action_name(event->action));
	json_string(out, "text", event->text);
	json_raw(out, "changes", "[");
	for (size_t i = 0; i < event->change_count; i++) {
		json_raw(out, NULL, "{");
		json_string(out, "field", event->changes[i].field);
		json_string(out, "old", event->changes[i].old);
		json_string(out, "new", event->changes[i].new);
		buf_add_byte(out, '}');
	}
	buf_add(out, S("]}"));
}

void export_json(struct buf *out, const struct story *story)
{
	json_raw(out, NULL, "{");
	json_string(out, "key", story->key);
	json_string(out, "source", story->source);
	json_string(out, "url", story->url);
	json_string(out, "title", story->title);
	json_string(out, "state", state_name(story->state));
	json_string(out, "reporter", story->reporter);
	json_date(out, "created", story->created);
	json_date(out, "closed", story->closed);
	json_string(out, "description", story->description);
	add_fields(out, story);
	json_strings(out, "refs", story->refs.items, story->refs.count);
	if (story->has_missing)
		json_number(out, "missing", story->missing);
	else
		json_raw(out, "missing", "null");
	json_number(out, "gaps", story->gaps);
	json_raw(out, "comments", "[");
	for (size_t i = 0; i < story->comment_count; i++)
		add_comment(out, &story->comments[i]);
	buf_add_byte(out, ']');
	json_raw(out, "events", "[");
	for (size_t i = 0; i < story->event_count; i++)
		add_event(out, &story->events[i]);
	buf_add(out, S("]}\n"));
}
