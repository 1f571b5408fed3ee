#include "mail/parts.h"
#include "base/scan.h"
#include "mail/mime.h"
#include "mail/transfer.h"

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

struct boundary {
	size_t start, end; /* of its line, with the line ends on both sides */
	bool last;         /* it closes the multipart, or the text has ended */
};

static enum kind kind_of(struct slice type, enum kind fallback)
{
	for (size_t i = 0; i < COUNT(kinds); i++)
		if (slice_istarts(type, kinds[i].type))
			return kinds[i].kind;
	return slice_has(type, S("/")) ? KIND_OTHER : fallback;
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

struct slice part_bytes(struct decoder *decoder, const struct header *part, bool flowed, bool cut)
{
	struct slice encoding = params_type(part->value[HEADER_CONTENT_ENCODING]);
	struct slice body = part->body;
	struct buf out = { .arena = &decoder->arena };

	if (slice_ieq(encoding, S("base64"))) {
		transfer_add_base64(&out, body);
	} else if (slice_ieq(encoding, S("quoted-printable"))) {
		if (cut && slice_at(body, body.n - 2) == '=')
			body.n -= 2;
		transfer_add_quoted(&out, flowed ? without_padding(decoder, body) : body);
	} else {
		return body;
	}
	return buf_slice(&out);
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

enum kind part_kind(struct decoder *decoder, const struct header *part, enum kind fallback)
{
	struct slice field = part->value[HEADER_CONTENT_TYPE];
	enum kind kind = kind_of(params_type(field), fallback);

	if (kind != KIND_PIECE)
		return kind;
	/* Of a mail that was sent in pieces, only the first has the header. */
	return slice_eq(params_get(decoder, field, S("number")), S("1")) ? KIND_MESSAGE
									 : KIND_PLAIN;
}

bool parts_open(struct decoder *decoder, const struct header *multipart, struct parts *parts)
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

bool parts_take(struct parts *parts, struct slice *part)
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
