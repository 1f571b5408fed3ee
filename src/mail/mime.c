#include "mail/mime.h"
#include "base/scan.h"
#include "base/text.h"
#include "mail/address.h"
#include "mail/charset.h"
#include "mail/encoded.h"
#include "mail/parts.h"
#include "record/marks.h"

/* A list's footer that is a part of its own is no longer than this. */
enum { FOOTER_SIZE = 600 };

/* An enclosed message that is itself encoded needs a copy, so few may lie within each other. */
enum { ENCODED_DEPTH = MIME_MOST_DEPTH / 4 };

/* One pass over the parts, which gathers those of one kind. */
struct walk {
	struct decoder *decoder;
	enum kind wanted;
	const char *cut_at; /* the end of a message that was cut, else NULL */
	struct slice text;
	struct buf joined; /* holds the text from the second part on */
	size_t parts;
	bool only_charset; /* the text is to be the first charset that a part declares */
	bool too_deep;
	struct buf fields;
	size_t counted, lines; /* the text's bytes that were searched for line ends, and those */
	int enclosure;         /* the depth of the enclosed message that is being read, else 0 */
};

static bool reaches_cut(const struct walk *walk, struct slice body)
{
	return body.n && body.p + body.n == walk->cut_at;
}

static struct slice decode_text(const struct walk *walk, const struct header *part)
{
	struct decoder *decoder = walk->decoder;
	struct slice type = part->value[HEADER_CONTENT_TYPE];
	bool flowed = walk->wanted == KIND_PLAIN &&
		      slice_ieq(params_get(decoder, type, S("format")), S("flowed"));
	bool cut = reaches_cut(walk, part->body);
	struct slice charset = params_get(decoder, type, S("charset"));
	struct slice text = part_bytes(decoder, part, flowed, cut);

	if (!charset.n && walk->wanted == KIND_HTML)
		charset = charset_of_html(text);
	text = charset_decode(decoder, charset, text, cut);
	if (!flowed)
		return text;
	return flowed_join(decoder, text,
			   slice_ieq(params_get(decoder, type, S("delsp")), S("yes")));
}

static void add_text(struct walk *walk, struct slice text)
{
	if (slice_blank(text))
		return;
	if (walk->parts++) {
		if (!walk->joined.n)
			buf_add(&walk->joined, walk->text);
		if (slice_last(buf_slice(&walk->joined)) != '\n')
			buf_add_byte(&walk->joined, '\n');
		buf_add(&walk->joined, text);
		text = buf_slice(&walk->joined);
	}
	walk->text = text;
}

static void note_enclosed(struct walk *walk, struct slice from)
{
	struct sender sender = address_sender(walk->decoder, from);
	struct slice added = slice_from(walk->text, walk->counted);
	struct buf *out = &walk->fields;

	walk->lines += added.n ? scan_count(added.p, added.n, '\n') : 0;
	walk->counted = walk->text.n;
	buf_add(out, S("\nEnclosed: "));
	buf_add_number(out, walk->lines + 1 + (walk->text.n && slice_last(walk->text) != '\n'), 1);
	buf_add(out, sender.name.n ? S(" ") : S(""));
	buf_add(out, sender.name);
	buf_add(out, S(" <"));
	buf_add(out, sender.address);
	buf_add(out, S(">"));
}

/* Notes what the body will not show of a part, unless that lies within an enclosed message. */
static void note_part(struct walk *walk, const struct header *part, bool attached, int depth)
{
	struct decoder *decoder = walk->decoder;

	if (!depth || (walk->enclosure && depth > walk->enclosure))
		return;
	walk->enclosure = part->value[HEADER_FROM].n ? depth : 0;
	if (walk->enclosure) {
		note_enclosed(walk, part->value[HEADER_FROM]);
	} else if (attached) {
		struct slice name =
			params_get(decoder, part->value[HEADER_CONTENT_DISPOSITION], S("filename"));

		buf_add(&walk->fields, S("\nAttached: "));
		buf_add(&walk->fields, text_fold(&decoder->arena, encoded_text(decoder, name)));
	}
}

static void walk_part(struct walk *walk, const struct header *part, enum kind fallback, int depth);

static void walk_nested(struct walk *walk, struct slice text, enum kind fallback, int depth)
{
	struct header part;

	if (depth > MIME_MOST_DEPTH) {
		walk->too_deep = true;
		return;
	}
	header_read(text, &part, NULL, NULL);
	walk_part(walk, &part, fallback, depth);
}

/* False if no part opens. Of alternatives, the first that has the wanted text is enough. */
static bool walk_multipart(struct walk *walk, const struct header *part, int depth)
{
	bool alternatives = slice_ieq(params_type(part->value[HEADER_CONTENT_TYPE]),
				      S("multipart/alternative"));
	size_t before = walk->parts;
	struct parts parts;
	struct slice text;

	if (!parts_open(walk->decoder, part, &parts))
		return false;
	while (!(alternatives && walk->parts > before) && parts_take(&parts, &text))
		walk_nested(walk, text, parts.fallback, depth + 1);
	return true;
}

static void walk_message(struct walk *walk, const struct header *part, int depth)
{
	struct slice text = part_bytes(walk->decoder, part, false, reaches_cut(walk, part->body));

	walk_nested(walk, text, KIND_PLAIN, depth + (text.p == part->body.p ? 1 : ENCODED_DEPTH));
}

static void walk_part(struct walk *walk, const struct header *part, enum kind fallback, int depth)
{
	enum kind kind = part_kind(walk->decoder, part, fallback);
	bool attached =
		slice_ieq(params_type(part->value[HEADER_CONTENT_DISPOSITION]), S("attachment"));

	if (!walk->only_charset)
		note_part(walk, part, attached, depth);
	if (attached)
		return;
	if (kind == KIND_MULTIPART && !walk_multipart(walk, part, depth))
		kind = KIND_PLAIN;
	if (kind == KIND_MESSAGE)
		walk_message(walk, part, depth);
	else if (walk->only_charset && !walk->text.n)
		walk->text =
			params_get(walk->decoder, part->value[HEADER_CONTENT_TYPE], S("charset"));
	else if (!walk->only_charset && kind == walk->wanted)
		add_text(walk, decode_text(walk, part));
}

/* A list adds its footer to HTML mail as a plain part, which is not the message's text. */
static bool is_only_footer(struct slice text)
{
	return text.n < FOOTER_SIZE &&
	       (pattern_match("____%w %t mailing list", slice_ltrim(text), NULL) ||
		footer_find(list_marks.footers, text) == 0);
}

struct mime_body mime_body(struct decoder *decoder, const struct header *header, bool cut)
{
	static const enum kind order[] = { KIND_PLAIN, KIND_HTML, KIND_TEXT };
	struct mime_body body = { 0 };

	for (size_t i = 0; i < COUNT(order); i++) {
		struct walk walk = { decoder, order[i], .joined.arena = &decoder->arena,
				     .fields.arena = &decoder->arena };

		if (cut && header->body.n)
			walk.cut_at = header->body.p + header->body.n;
		walk_part(&walk, header, KIND_PLAIN, 0);
		body.too_deep |= walk.too_deep;
		if (walk.parts || !i)
			body.fields = buf_slice(&walk.fields);
		if (!walk.parts)
			continue;
		body.text = walk.text;
		body.html = order[i] == KIND_HTML;
		if (order[i] != KIND_PLAIN || !is_only_footer(walk.text))
			break;
	}
	return body;
}

struct slice mime_charset(struct decoder *decoder, struct slice message)
{
	struct walk walk = { decoder, .only_charset = true };

	walk_nested(&walk, message, KIND_PLAIN, 0);
	return walk.text;
}
