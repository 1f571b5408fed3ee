/* Where other messages may lie in a mail: in its digest, and at its raw end. */
#include "mail/charset.h"
#include "mail/mime.h"
#include "mail/parts.h"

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

		kind = part_kind(decoder, &part, kind);
		end.text = part.body;
		if (kind == KIND_MULTIPART && parts_open(decoder, &part, &parts)) {
			while (parts_take(&parts, &end.text))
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

static size_t visit_enclosed(struct decoder *decoder, const struct header *multipart,
			     const struct mime_visitor *visitor, int depth)
{
	struct parts parts;
	struct header part;
	size_t count = 0;

	if (depth > MIME_MOST_DEPTH || !parts_open(decoder, multipart, &parts))
		return 0;
	for (struct slice text; parts_take(&parts, &text);) {
		enum kind kind;

		header_read(text, &part, NULL, NULL);
		kind = part_kind(decoder, &part, parts.fallback);
		if (kind == KIND_MULTIPART) {
			count += visit_enclosed(decoder, &part, visitor, depth + 1);
		} else if (parts.fallback == KIND_MESSAGE && part.value[HEADER_FROM].n) {
			/* The blank line that ends the part's own, empty header is missing. */
			visitor->visit(visitor->context, text, !parts.closed);
			count++;
		} else if (kind == KIND_MESSAGE &&
			   (visitor->any_part || parts.fallback == KIND_MESSAGE) &&
			   !slice_blank(part.body)) {
			visitor->visit(visitor->context, part_bytes(decoder, &part, false, false),
				       !parts.closed);
			count++;
		}
	}
	return count;
}

size_t mime_digest(struct decoder *decoder, const struct header *header,
		   const struct mime_visitor *visitor)
{
	struct slice type = params_type(header->value[HEADER_CONTENT_TYPE]);

	if (!slice_ieq(type, S("multipart/mixed")) && !slice_ieq(type, S("multipart/digest")))
		return 0;
	return visit_enclosed(decoder, header, visitor, 0);
}
