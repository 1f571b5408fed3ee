#include "split/web/json.h"
#include "base/utf8.h"

enum { UNIT_SIZE = sizeof("\\u0000") - 1 };

static const struct slice escapes = SLICE("\"\\/bfnrt"), escaped = SLICE("\"\\/\b\f\n\r\t");

static enum json_token fail(struct json *json, const char *cause)
{
	json->error = json->rest.n ? cause : "it ends too early";
	return JSON_ERROR;
}

/* The number of the "\u00e9" that starts the text, or -1. */
static int32_t unit_of(struct slice text)
{
	int32_t unit = slice_starts(text, S("\\u")) ? 0 : -1;

	for (size_t i = 2; i < UNIT_SIZE && unit >= 0; i++)
		unit = hex_value(slice_at(text, i)) < 0 ? -1 : unit << 4 | hex_value(text.p[i]);
	return unit;
}

static enum json_token take_string(struct json *json, enum json_token token)
{
	struct slice start = slice_from(json->rest, 1);
	size_t i = 0;

	for (; i < start.n && start.p[i] != '"'; i++) {
		bool known = (unsigned char)start.p[i] >= ' ';

		if (start.p[i] == '\\') {
			known = slice_find_byte(escapes, slice_at(start, i + 1)) < escapes.n ||
				unit_of(slice_from(start, i)) >= 0;
			if (!known && start.n - i < UNIT_SIZE)
				break;
			i++;
		}
		if (!known) {
			json->rest = slice_from(start, i);
			return fail(json, "a string has a control character or a wrong escape");
		}
	}
	json->text = slice_head(start, i);
	json->rest = slice_from(start, slice_at(start, i) == '"' ? i : start.n);
	return slice_eat(&json->rest, S("\"")) ? token : fail(json, NULL);
}

static bool take_digits(struct slice *rest)
{
	size_t n = slice_run(*rest, is_digit);

	*rest = slice_from(*rest, n);
	return n > 0;
}

static bool take_number(struct slice *rest)
{
	slice_eat(rest, S("-"));
	if ((!slice_eat(rest, S("0")) && !take_digits(rest)) ||
	    (slice_eat(rest, S(".")) && !take_digits(rest)))
		return false;
	if (!slice_ieat(rest, S("e")))
		return true;
	if (!slice_eat(rest, S("+")))
		slice_eat(rest, S("-"));
	return take_digits(rest);
}

static enum json_token take_value(struct json *json)
{
	struct slice start = json->rest, *rest = &json->rest;
	char c = slice_at(start, 0);

	json->has_key = false;
	json->has_value = c != '{' && c != '[';
	if (c == '"')
		return take_string(json, JSON_STRING);
	if (!json->has_value) {
		if (json->depth == JSON_MOST_DEPTH)
			return fail(json, "it is nested more than 1000 deep");
		json->closers[json->depth++] = c == '{' ? '}' : ']';
		*rest = slice_from(start, 1);
		return c == '{' ? JSON_OBJECT : JSON_ARRAY;
	}
	if (!slice_eat(rest, S("true")) && !slice_eat(rest, S("false")) &&
	    !slice_eat(rest, S("null")) && !take_number(rest))
		return fail(json, "a value is missing");
	json->text = slice_head(start, start.n - rest->n);
	return JSON_ATOM;
}

static bool take_sign(struct json *json, char sign)
{
	if (slice_at(json->rest, 0) != sign)
		return false;
	json->rest = slice_ltrim(slice_from(json->rest, 1));
	return true;
}

enum json_token json_next(struct json *json)
{
	char closer;

	if (json->error)
		return JSON_ERROR;
	json->text = S("");
	json->rest = slice_ltrim(json->rest);
	if (!json->depth && !json->has_value)
		return take_value(json);
	if (!json->depth)
		return json->rest.n ? fail(json, "text follows its end") : JSON_DONE;
	if (json->has_key)
		return take_sign(json, ':') ? take_value(json) : fail(json, "a colon is missing");
	closer = json->closers[json->depth - 1];
	if (take_sign(json, closer)) {
		json->depth--;
		json->has_value = true;
		return JSON_CLOSE;
	}
	if (json->has_value && !take_sign(json, ','))
		return fail(json, "a comma or a bracket is missing");
	if (closer == ']')
		return take_value(json);
	json->has_key = true;
	return slice_at(json->rest, 0) == '"' ? take_string(json, JSON_KEY)
					      : fail(json, "a key is missing");
}

static void take_escape(struct slice *text, struct buf *out)
{
	int32_t code = unit_of(*text), low;

	if (code < 0) {
		buf_add_byte(out, slice_at(escaped, slice_find_byte(escapes, slice_at(*text, 1))));
		*text = slice_from(*text, 2);
		return;
	}
	*text = slice_from(*text, UNIT_SIZE);
	low = unit_of(*text);
	if (code >= 0xd800 && code < 0xdc00 && low >= 0xdc00 && low < 0xe000) {
		code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
		*text = slice_from(*text, UNIT_SIZE);
	}
	utf8_add(out, (uint32_t)code);
}

struct slice json_unescape(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };

	buf_reserve(&out, text.n);
	while (text.n) {
		size_t plain = slice_find_byte(text, '\\');

		buf_add(&out, slice_head(text, plain));
		text = slice_from(text, plain);
		/* Lines end in LF alone, as in every other input. */
		if (slice_starts(text, S("\\r\\n")))
			text = slice_from(text, 2);
		if (text.n)
			take_escape(&text, &out);
	}
	return buf_slice(&out);
}
