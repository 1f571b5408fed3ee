#include "mail/mime.h"
#include "base/scan.h"
#include "base/text.h"
#include "mail/address.h"
#include "mail/charset.h"
#include "mail/encoded.h"
#include "mail/transfer.h"
#include "record/marks.h"

enum kind {
	KIND_PLAIN,
	KIND_HTML,
	KIND_TEXT,
	KIND_MULTIPART,
	KIND_MESSAGE,
	KIND_PIECE,
	KIND_OTHER
};

/* By the start of the type; the first row that fits counts. */
static const struct {
	struct slice type;
	enum kind kind;
} kinds[] = {
	{ SLICE("text/plain"), KIND_PLAIN },       { SLICE("text/html"), KIND_HTML },
	{ SLICE("multipart/"), KIND_MULTIPART },   { SLICE("message/rfc822"), KIND_MESSAGE },
	{ SLICE("message/news"), KIND_MESSAGE },   { SLICE("text/"), KIND_TEXT },
	{ SLICE("application/pgp-"), KIND_OTHER }, { SLICE("application/pgp"), KIND_PLAIN },
	{ SLICE("message/partial"), KIND_PIECE },  { SLICE("message/global"), KIND_MESSAGE },
};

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

struct boundary {
	size_t start, end; /* of its line, with the line ends on both sides */
	bool last;         /* it closes the multipart, or the text has ended */
};

/* The parts of a multipart, as they are taken one by one. */
struct parts {
	struct slice name; /* of the boundary */
	struct slice rest;
	enum kind fallback; /* of a part that names no type */
	bool ended;
	bool closed; /* a boundary stands below the part last taken */
};

static enum kind kind_of(struct slice type, enum kind fallback)
{
	for (size_t i = 0; i < COUNT(kinds); i++)
		if (slice_istarts(type, kinds[i].type))
			return kinds[i].kind;
	return slice_has(type, S("/")) ? KIND_OTHER : fallback;
}

static bool reaches_cut(const struct walk *walk, struct slice body)
{
	return body.n && body.p + body.n == walk->cut_at;
}

/* Spaces at the end of a quoted-printable line are padding. Only in flowed text do they matter. */
static struct slice without_padding(struct decoder *decoder, struct slice text)
{
	struct buf out = decoder_buf(decoder, text.n);

	while (text.n) {
		struct slice whole = slice_head(text, slice_find_byte(text, '\n') + 1),
			     line = slice_take_line(&text);

		buf_add(&out, slice_eq(line, S("-- ")) ? line : slice_rtrim(line));
		buf_add(&out, slice_from(whole, line.n));
	}
	return buf_slice(&out);
}

static struct slice undo_transfer(const struct walk *walk, const struct header *part, bool flowed)
{
	struct slice encoding = params_type(part->value[HEADER_CONTENT_ENCODING]);
	struct slice body = part->body;
	struct buf out = { .arena = &walk->decoder->arena };

	if (slice_ieq(encoding, S("base64"))) {
		transfer_add_base64(&out, body);
	} else if (slice_ieq(encoding, S("quoted-printable"))) {
		if (reaches_cut(walk, body) && slice_at(body, body.n - 2) == '=')
			body.n -= 2;
		transfer_add_quoted(&out, flowed ? without_padding(walk->decoder, body) : body);
	} else {
		return body;
	}
	return buf_slice(&out);
}

static struct slice decode_text(const struct walk *walk, const struct header *part)
{
	struct decoder *decoder = walk->decoder;
	struct slice type = part->value[HEADER_CONTENT_TYPE];
	bool flowed = walk->wanted == KIND_PLAIN &&
		      slice_ieq(params_get(decoder, type, S("format")), S("flowed"));
	struct slice charset = params_get(decoder, type, S("charset"));
	struct slice text = undo_transfer(walk, part, flowed);

	if (!charset.n && walk->wanted == KIND_HTML)
		charset = charset_of_html(text);
	text = charset_decode(decoder, charset, text, reaches_cut(walk, part->body));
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

/* The first line that is "--NAME" or "--NAME--", perhaps with spaces behind it. Where a file lacked
 * its last newline, the next mail follows the latter at once. */
static struct boundary find_boundary(struct slice text, struct slice name)
{
	for (size_t i = 0; i < text.n;) {
		struct slice rest = slice_from(text, i), line = slice_take_line(&rest);

		if (slice_eat(&line, S("--")) && slice_eat(&line, name)) {
			bool last = slice_eat(&line, S("--"));

			if (slice_blank(line))
				return (struct boundary){ i - (i > 0), text.n - rest.n, last };
			if (last && (header_is_known(line) || slice_starts(line, S("From "))))
				return (struct boundary){ i - (i > 0), slice_before(text, line).n,
							  true };
		}
		i += scan_pair(text.p + i, text.n - i, '\n', '-', 1) + 1;
	}
	return (struct boundary){ text.n, text.n, true };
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

static enum kind kind_of_part(struct decoder *decoder, const struct header *part,
			      enum kind fallback)
{
	struct slice field = part->value[HEADER_CONTENT_TYPE];
	enum kind kind = kind_of(params_type(field), fallback);

	if (kind != KIND_PIECE)
		return kind;
	/* Of a mail that was sent in pieces, only the first has the header. */
	return slice_eq(params_get(decoder, field, S("number")), S("1")) ? KIND_MESSAGE
									 : KIND_PLAIN;
}

/* False if no part opens. */
static bool open_parts(struct decoder *decoder, const struct header *multipart, struct parts *parts)
{
	struct slice field = multipart->value[HEADER_CONTENT_TYPE];
	struct boundary first;

	parts->name = slice_rtrim(params_get(decoder, field, S("boundary")));
	parts->fallback =
		slice_ieq(params_type(field), S("multipart/digest")) ? KIND_MESSAGE : KIND_PLAIN;
	first = find_boundary(multipart->body, parts->name);
	parts->rest = slice_from(multipart->body, first.end);
	parts->ended = first.last;
	return parts->name.n && !first.last;
}

static bool take_part(struct parts *parts, struct slice *part)
{
	struct boundary boundary;

	if (parts->ended)
		return false;
	boundary = find_boundary(parts->rest, parts->name);
	*part = slice_head(parts->rest, boundary.start);
	parts->closed = boundary.start < parts->rest.n;
	parts->ended = boundary.last;
	parts->rest = slice_from(parts->rest, boundary.end);
	return true;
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

	if (!open_parts(walk->decoder, part, &parts))
		return false;
	while (!(alternatives && walk->parts > before) && take_part(&parts, &text))
		walk_nested(walk, text, parts.fallback, depth + 1);
	return true;
}

static void walk_message(struct walk *walk, const struct header *part, int depth)
{
	struct slice text = undo_transfer(walk, part, false);

	walk_nested(walk, text, KIND_PLAIN, depth + (text.p == part->body.p ? 1 : ENCODED_DEPTH));
}

static void walk_part(struct walk *walk, const struct header *part, enum kind fallback, int depth)
{
	enum kind kind = kind_of_part(walk->decoder, part, fallback);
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

/* Whether the part's bytes may be anything, as they are not text or not encoded. */
static bool may_be_binary(struct decoder *decoder, const struct header *part, enum kind kind)
{
	struct slice encoding = params_type(part->value[HEADER_CONTENT_ENCODING]);

	if (slice_ieq(encoding, S("base64")) || slice_ieq(encoding, S("quoted-printable")))
		return false;
	return kind == KIND_OTHER ||
	       !charset_keeps_ascii(
		       params_get(decoder, part->value[HEADER_CONTENT_TYPE], S("charset")));
}

struct mime_end mime_end(struct decoder *decoder, const struct header *header)
{
	struct header part = *header;
	struct mime_end end = { 0 };
	enum kind kind = KIND_PLAIN;

	for (int depth = 0; depth <= MIME_MOST_DEPTH; depth++) {
		struct parts parts = { .fallback = KIND_PLAIN };

		kind = kind_of_part(decoder, &part, kind);
		end.text = part.body;
		if (kind == KIND_MULTIPART && open_parts(decoder, &part, &parts)) {
			while (take_part(&parts, &end.text))
				continue;
			if (parts.closed)
				return (struct mime_end){ parts.rest, .behind_parts = true,
							  .in_part = end.in_part };
			end.in_part = true;
		} else if (kind != KIND_MESSAGE) {
			break;
		}
		header_read(end.text, &part, NULL, NULL);
		kind = parts.name.n ? parts.fallback : KIND_PLAIN;
	}
	end.html = kind == KIND_HTML;
	end.zeros = slice_find_byte(end.text, '\0') < end.text.n;
	end.binary = end.zeros && may_be_binary(decoder, &part, kind);
	return end;
}

static size_t visit_enclosed(struct walk *walk, const struct header *multipart,
			     const struct mime_visitor *visitor, int depth)
{
	struct parts parts;
	struct header part;
	size_t count = 0;

	if (depth > MIME_MOST_DEPTH || !open_parts(walk->decoder, multipart, &parts))
		return 0;
	for (struct slice text; take_part(&parts, &text);) {
		enum kind kind;

		header_read(text, &part, NULL, NULL);
		kind = kind_of_part(walk->decoder, &part, parts.fallback);
		if (kind == KIND_MULTIPART) {
			count += visit_enclosed(walk, &part, visitor, depth + 1);
		} else if (parts.fallback == KIND_MESSAGE && part.value[HEADER_FROM].n) {
			/* The blank line that ends the part's own, empty header is missing. */
			visitor->visit(visitor->context, text, !parts.closed);
			count++;
		} else if (kind == KIND_MESSAGE &&
			   (visitor->any_part || parts.fallback == KIND_MESSAGE) &&
			   !slice_blank(part.body)) {
			visitor->visit(visitor->context, undo_transfer(walk, &part, false),
				       !parts.closed);
			count++;
		}
	}
	return count;
}

size_t mime_digest(struct decoder *decoder, const struct header *header,
		   const struct mime_visitor *visitor)
{
	struct walk walk = { .decoder = decoder };
	struct slice type = params_type(header->value[HEADER_CONTENT_TYPE]);

	if (!slice_ieq(type, S("multipart/mixed")) && !slice_ieq(type, S("multipart/digest")))
		return 0;
	return visit_enclosed(&walk, header, visitor, 0);
}
