#include "base/json.h"
#include "base/tsv.h"

/* JSON's escapes include those of TSV, so a string is a cell with its quotes escaped too. */
void json_add_string(struct buf *out, struct slice text)
{
	buf_add_byte(out, '"');
	for (size_t i; (i = slice_find_byte(text, '"')) < text.n; text = slice_from(text, i + 1)) {
		tsv_add(out, slice_head(text, i));
		buf_add(out, S("\\\""));
	}
	tsv_add(out, text);
	buf_add_byte(out, '"');
}

static void begin(struct buf *out, const char *name)
{
	if (!strchr("{[:\n", slice_last(buf_slice(out))))
		buf_add_byte(out, ',');
	if (name) {
		buf_add_byte(out, '"');
		buf_add(out, slice_of(name));
		buf_add(out, S("\":"));
	}
}

void json_name(struct buf *out, struct slice name)
{
	json_string(out, NULL, name);
	buf_add_byte(out, ':');
}

void json_raw(struct buf *out, const char *name, const char *text)
{
	begin(out, name);
	buf_add(out, slice_of(text));
}

void json_string(struct buf *out, const char *name, struct slice text)
{
	begin(out, name);
	json_add_string(out, text);
}

void json_number(struct buf *out, const char *name, uint64_t number)
{
	begin(out, name);
	buf_add_number(out, number, 1);
}

void json_bool(struct buf *out, const char *name, bool value)
{
	json_raw(out, name, value ? "true" : "false");
}

void json_date(struct buf *out, const char *name, struct date date)
{
	json_raw(out, name, "\"");
	date_add(out, date);
	buf_add_byte(out, '"');
}

void json_strings(struct buf *out, const char *name, const struct slice *texts, size_t count)
{
	json_raw(out, name, "[");
	for (size_t i = 0; i < count; i++)
		json_string(out, NULL, texts[i]);
	buf_add_byte(out, ']');
}
