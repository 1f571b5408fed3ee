/* Pony Mail: the plain page of a thread, and the JSON of a message, a thread or a search. */
#include "base/hash.h"
#include "base/mem.h"
#include "base/text.h"
#include "base/utf8.h"
#include "html/html.h"
#include "mail/date.h"
#include "split/dump.h"
#include "split/web/json.h"
#include "split/web/saved.h"

/* A search shows so many characters of a body. */
enum { PREVIEW_LENGTH = 200 };

/* No address is longer, and each reply repeats it. */
enum { LONGEST_LIST = 320 };

#define LAST_SECOND INT64_C(253402300799)

/*	Posted to <a>LIST</a> by FROM on DATE<br/><h1>SUBJECT</h1><pre>BODY</pre>
 *	<h2>SUBJECT</h2><b>Posted by FROM.</b><hr/><pre>BODY</pre>
 *
 * A subject is not escaped, so only the markers beside it show where it ends. */
size_t ponymail_read_page(struct saved *page, struct slice text, size_t mark)
{
	struct slice rest = slice_from(text, mark), start = rest;
	struct slice list = marker_pick(rest, PATTERNS(">", "</a>"));
	struct slice byline = marker_pick(rest, PATTERNS("</a> by ", "<br"));
	struct slice from = slice_head(byline, slice_rfind(byline, S(" on ")));
	struct date date = mail_date(slice_behind_last(byline, S(" on ")));
	struct repeats repeats = { 0 };
	struct slice subject;

	page->thread = true;
	marker_take(&rest, "<h1>", NULL);
	subject = marker_take(&rest, "</h1><pre>", NULL);
	for (bool first = true, more = true; more; first = false) {
		struct shown shown = shown_begin(page, start);
		struct slice body = marker_take(&rest, "</pre>", &shown.closed);

		shown_add(&shown, S("Subject"), subject);
		shown_add(&shown, S("From"), shown_line(&shown, from));
		if (list.n <= LONGEST_LIST)
			shown_add_id(
				&shown, S("List-Post"),
				text_join(shown.arena, S("mailto:"), shown_line(&shown, list)));
		shown.message.date = first ? date : (struct date){ 0 };
		shown.message.sorts_at = date;
		shown.message.body = html_message(shown.arena, body, true, NULL);
		shown.message.flags.again = repeats_again(
			&repeats, hash_text(hash_text(hash_text(0, from), subject), body));
		shown_write(&shown);
		start = slice_from(rest, marker_find(rest, "<h2>"));
		if ((more = start.n > 0)) {
			rest = slice_from(start, S("<h2>").n);
			subject = marker_take(&rest, "<b>Posted by ", NULL);
			subject.n = slice_rfind(subject, S("</h2>"));
			from = marker_take(&rest, ".</b>", NULL);
			marker_take(&rest, "<pre>", NULL);
		}
	}
	repeats_free(&repeats);
	return text.n - rest.n;
}

enum key { FROM, SUBJECT, ID, PARENT, TO, CC, DATE, EPOCH, LIST, MID, BODY, KEYS };

/* Those before DATE are fields of the mail as they stand. */
static const struct {
	struct slice name, field;
} keys[KEYS] = {
	[FROM] = { SLICE("from"), SLICE("From") },
	[SUBJECT] = { SLICE("subject"), SLICE("Subject") },
	[ID] = { SLICE("message-id"), SLICE("Message-ID") },
	[PARENT] = { SLICE("in-reply-to"), SLICE("In-Reply-To") },
	[TO] = { SLICE("to"), SLICE("To") },
	[CC] = { SLICE("cc"), SLICE("Cc") },
	[DATE] = { .name = SLICE("date") },
	[EPOCH] = { .name = SLICE("epoch") },
	[LIST] = { SLICE("list_raw"), SLICE("List-Id") },
	[MID] = { .name = SLICE("mid") },
	[BODY] = { .name = SLICE("body") },
};

struct object {
	struct slice start;
	struct slice value[KEYS]; /* with its escapes; `p` is NULL if the key is missing */
	bool broken;              /* the text ends or goes wrong within its body */
};

struct objects {
	struct object *items;
	size_t count, room;
};

struct document {
	struct objects open, messages;
	bool is_search;
	bool has_strangers; /* an object has a body and is no message */
};

static void push(struct objects *objects, const struct object *object)
{
	objects->items =
		mem_grow(objects->items, &objects->room, objects->count + 1, sizeof(*object));
	objects->items[objects->count++] = *object;
}

static void close_object(struct document *document)
{
	const struct object *object = &document->open.items[--document->open.count];
	const struct slice *value = object->value;

	if (value[FROM].p && value[SUBJECT].p && (value[MID].p || (value[ID].p && value[EPOCH].p)))
		push(&document->messages, object);
	else
		document->has_strangers |= value[BODY].n > 0;
}

static enum key key_named(struct slice name)
{
	enum key key = 0;

	while (key < KEYS && !slice_eq(keys[key].name, name))
		key++;
	return key;
}

static void gather(struct document *document, struct json *json)
{
	enum key key = KEYS;

	for (enum json_token token = JSON_KEY; token != JSON_DONE && token != JSON_ERROR;) {
		struct object *object = document->open.count
						? &document->open.items[document->open.count - 1]
						: NULL;
		struct slice start = json->rest;

		token = json_next(json);
		if (token == JSON_OBJECT || token == JSON_ARRAY) {
			push(&document->open,
			     &(struct object){ .start = slice_ltrim(slice_from(
						       start, slice_at(start, 0) == ',')) });
		} else if (object && token == JSON_CLOSE) {
			close_object(document);
		} else if (object && key < KEYS && (token != JSON_ATOM || key == EPOCH)) {
			object->value[key] = json->text;
			object->broken = token == JSON_ERROR && key == BODY;
		}
		key = token == JSON_KEY ? key_named(json->text) : KEYS;
		document->is_search |= token == JSON_KEY && slice_eq(json->text, S("hits"));
	}
	while (document->open.count)
		close_object(document);
}

static struct date date_of(struct arena *arena, const struct object *object)
{
	struct slice epoch = object->value[EPOCH];
	uint64_t seconds;

	if (slice_take_number(&epoch, &seconds) && seconds && seconds <= LAST_SECOND)
		return (struct date){ (int64_t)seconds, DATE_SECOND, true };
	return date_to_utc(mail_date(json_unescape(arena, object->value[DATE])), 0);
}

static void write_object(struct saved *json, const struct object *object, bool is_search)
{
	struct shown shown = shown_begin(json, object->start);
	struct slice body = json_unescape(shown.arena, object->value[BODY]), start = body;
	size_t length;

	for (size_t i = 0; i < KEYS; i++)
		if (keys[i].field.n)
			shown_add(&shown, keys[i].field,
				  json_unescape(shown.arena, object->value[i]));
	slice_chop(&start, S("..."));
	length = is_search ? utf8_length(start) : 0;
	/* Hiding the addresses in a preview makes it shorter. */
	if (length == PREVIEW_LENGTH || (length && start.n < body.n && length <= PREVIEW_LENGTH)) {
		shown.message.flags.truncated = true;
		body = start;
	}
	shown.message.flags.truncated |= !object->value[BODY].p || object->broken;
	shown.message.date = date_of(shown.arena, object);
	shown.message.body = body;
	shown.closed = true;
	shown_write(&shown);
}

static int by_start(const void *a, const void *b)
{
	return ORDER(((const struct object *)b)->start.n, ((const struct object *)a)->start.n);
}

static uint64_t identity(const struct object *object)
{
	return hash_text(hash_text(0, object->value[MID]), object->value[ID]);
}

/* A thread lists a message twice, and perhaps only once with its body. */
static void write_messages(struct saved *json, struct document *document)
{
	struct objects *all = &document->messages;
	struct repeats written = { 0 };

	mem_sort(all->items, all->count, sizeof(*all->items), by_start);
	for (int with_body = 1; with_body >= 0; with_body--)
		for (size_t i = 0; i < all->count; i++)
			if ((all->items[i].value[BODY].p != NULL) == with_body &&
			    !repeats_again(&written, identity(&all->items[i])))
				write_object(json, &all->items[i], document->is_search);
	repeats_free(&written);
}

bool ponymail_read_json(struct saved *json)
{
	struct json reader = { .rest = json->text };
	struct document document = { 0 };
	bool known;

	gather(&document, &reader);
	write_messages(json, &document);
	known = document.messages.count ||
		(document.is_search && !reader.error && !document.has_strangers &&
		 slice_has(json->text, S("\"thread_struct\"")));
	if (known)
		splitter_name(json->splitter, "ponymail");
	if (reader.error && !json->oversize && (known || slice_has(json->text, S("\"subject\"")))) {
		msg_loss(saved_place(json, reader.rest),
			 "the rest of this JSON was not read, as %s; fetch it again", reader.error);
		splitter_name(json->splitter, known ? "ponymail" : "json");
		known = true;
	} else if (known && document.has_strangers && !json->oversize) {
		msg_loss(
			json->origin,
			"a JSON object that has a body and is no message of Pony Mail was left out");
	}
	free(document.open.items);
	free(document.messages.items);
	return known;
}
