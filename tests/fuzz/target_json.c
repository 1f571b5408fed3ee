/* The JSON reader. The input is its text. */
#include "fuzz.h"
#include "split/web/json.h"

void fuzz(struct slice input, struct arena *arena)
{
	struct json json = { .rest = fuzz_copy(arena, input) };
	enum json_token token;
	size_t depth = 0;

	for (size_t left = input.n; (token = json_next(&json)) != JSON_DONE && token != JSON_ERROR;
	     left = json.rest.n) {
		depth += token == JSON_OBJECT || token == JSON_ARRAY;
		depth -= token == JSON_CLOSE;
		promise(json.rest.n < left, "a token is taken off the text", json.rest);
		promise(depth <= JSON_MOST_DEPTH, "the depth stays within its limit", json.rest);
		promise(json_unescape(arena, json.text).n <= json.text.n, "escapes only shrink",
			json.text);
	}
	promise(token == JSON_ERROR ? json.error != NULL : !depth && !json.rest.n,
		"the end is that of the value and the text, or has a cause", json.rest);
}
