/* split/web/json.h: a strict reader of one JSON value (RFC 8259), a token at a time. */
#ifndef MX_SPLIT_WEB_JSON_H
#define MX_SPLIT_WEB_JSON_H
#include "base/arena.h"

enum { JSON_MOST_DEPTH = 1000 };

enum json_token {
	JSON_OBJECT,
	JSON_ARRAY,
	JSON_CLOSE, /* of either */
	JSON_KEY,
	JSON_STRING,
	JSON_ATOM, /* a number, true, false or null */
	JSON_DONE,
	JSON_ERROR
};

/* Set `rest` and zero the others. */
struct json {
	struct slice rest;
	struct slice text; /* of a key, string or atom, without quotes and with its escapes */
	const char *error; /* the cause; `rest` then starts at the place */
	size_t depth;
	bool has_value, has_key; /* in the innermost container, since its last comma */
	char closers[JSON_MOST_DEPTH];
};

/* The next token. An error is final; if it is a string that never ends, `text` is what there is
 * of it, and else it is empty. */
enum json_token json_next(struct json *json);

/* The text with its escapes undone. A lone surrogate becomes U+FFFD. */
struct slice json_unescape(struct arena *arena, struct slice text);

#endif
