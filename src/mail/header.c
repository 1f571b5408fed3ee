#include "mail/header.h"
#include "base/pattern.h"
#include "base/scan.h"

/* A field's place in the table follows from the length of its name and its last letter. Compilers
 * warn if two fall together. */
#define SLOT(length, last) (((length)*2 + ((last)&0x1f)) % 64)
#define FIELD(name, last, ...) [SLOT(sizeof(name) - 1, last)] = { SLICE(name), __VA_ARGS__ }

static const struct field {
	struct slice name;
	enum header_name value; /* HEADER_COUNT where it is not asked for */
	bool kept;              /* in the record */
} fields[64] = {
	FIELD("From", 'm', HEADER_FROM, false),
	FIELD("Subject", 't', HEADER_SUBJECT, false),
	FIELD("Date", 'e', HEADER_DATE, false),
	FIELD("Received", 'd', HEADER_RECEIVED, false),
	FIELD("Message-ID", 'D', HEADER_MESSAGE_ID, false),
	FIELD("Reply-To", 'o', HEADER_REPLY_TO, true),
	FIELD("Cc", 'c', HEADER_CC, true),
	FIELD("X-Original-From", 'm', HEADER_ORIGINAL_FROM, true),
	FIELD("List-Post", 't', HEADER_LIST_POST, false),
	FIELD("List-Id", 'd', HEADER_LIST_ID, false),
	FIELD("Mailing-List", 't', HEADER_MAILING_LIST, false),
	FIELD("X-Mailing-List", 't', HEADER_X_MAILING_LIST, true),
	FIELD("Content-Type", 'e', HEADER_CONTENT_TYPE, false),
	FIELD("Content-Transfer-Encoding", 'g', HEADER_CONTENT_ENCODING, false),
	FIELD("Content-Disposition", 'n', HEADER_CONTENT_DISPOSITION, false),
	FIELD("To", 'o', HEADER_COUNT, true),
	FIELD("Sender", 'r', HEADER_COUNT, true),
	FIELD("In-Reply-To", 'o', HEADER_COUNT, true),
	FIELD("References", 's', HEADER_COUNT, true),
	FIELD("Auto-Submitted", 'd', HEADER_COUNT, true),
};

/* clang-format off */
const char *const *const server_fields = PATTERNS(
	"Return-Path:", "Received:", "Delivered-To:", "MIME-Version:",
	"Content-Type:%_%w/", "Content-Transfer-Encoding:", "DKIM-Signature:", "ARC-Seal:",
	"Authentication-Results:", "Mailing-List:");
const char *const *const writer_fields = PATTERNS(
	"From:", "To:", "Cc:", "Subject:", "Date:", "Message-ID:", "In-Reply-To:",
	"References:", "Reply-To:", "Sender:", "Organization:", "User-Agent:", "Newsgroups:",
	"Precedence:", "Auto-Submitted:", "Archived-At:", "List-%w:", "Content-%w:",
	"Thread-%w:", "Received-SPF:", "X-%w:");
/* clang-format on */

/* How the X- fields of spam filters, transport and mail stores go on after "X-". */
static const struct slice noise[] = {
	SLICE("Spam"),       SLICE("Original-To"),   SLICE("ASF-Spam"),   SLICE("Virus"),
	SLICE("Received"),   SLICE("Gm-"),           SLICE("Google-"),    SLICE("MS-"),
	SLICE("Microsoft-"), SLICE("Forefront-"),    SLICE("Exchange-"),  SLICE("Originat"),
	SLICE("ME-"),        SLICE("OriginalArriv"), SLICE("Rspamd"),     SLICE("Anti"),
	SLICE("IronPort"),   SLICE("Barracuda"),     SLICE("Proofpoint"), SLICE("Mimecast"),
	SLICE("Brightmail"), SLICE("MailScanner"),   SLICE("Amavis"),     SLICE("Scanned"),
	SLICE("Greylist"),   SLICE("PMX"),           SLICE("DKIM"),       SLICE("DSPAM"),
	SLICE("Bogosity"),   SLICE("Authenticat"),   SLICE("Env-"),       SLICE("Envelope-"),
	SLICE("Delivered"),  SLICE("Forwarded-"),    SLICE("SenderIP"),   SLICE("Sender-IP"),
	SLICE("Source-"),    SLICE("Yahoo-"),        SLICE("YMail-"),     SLICE("Provags-"),
	SLICE("SES-"),       SLICE("SG-"),           SLICE("Sieve"),      SLICE("UID"),
	SLICE("Mozilla-"),
};

/* A field that was wrapped without an indent has at most this many such lines. */
enum { MOST_BROKEN_LINES = 3 };

size_t header_name_length(struct slice line)
{
	size_t n = scan_name(line.p, line.n);
	struct slice rest = slice_from(line, n);

	if (rest.n > 1 && rest.p[0] == ':' && rest.p[1] != '/')
		return n;
	rest = slice_from(rest, slice_run(rest, is_blank));
	return slice_at(rest, 0) == ':' && !slice_starts(rest, S("://")) ? n : 0;
}

bool header_is_servers(struct slice line)
{
	return pattern_match_any(server_fields, line, NULL);
}

bool header_is_writers(struct slice line)
{
	return pattern_match_any(writer_fields, line, NULL);
}

bool header_is_known(struct slice line)
{
	return header_name_length(line) && (header_is_servers(line) || header_is_writers(line));
}

static bool is_noise(struct slice name)
{
	char first = to_lower(slice_at(name, 0));

#pragma GCC unroll 64
	for (size_t i = 0; i < COUNT(noise); i++)
		if (to_lower(noise[i].p[0]) == first && slice_istarts(name, noise[i]))
			return true;
	return slice_ieq(name, S("Source")) || slice_ifind(name, S("spam")) < name.n;
}

static bool starts_blank_line(struct slice text)
{
	return slice_blank(slice_first_line(text));
}

/* Whether the field is one that a header has once, and so belongs to the next. */
static bool starts_anew(const struct header *header, struct slice field)
{
	bool from = header->value[HEADER_FROM].n, date = header->value[HEADER_DATE].n;

	return (from && slice_istarts(field, S("From:"))) ||
	       (date && slice_istarts(field, S("Date:"))) ||
	       (from && date && slice_istarts(field, S("Return-Path:")));
}

/* Takes lines that are no fields, if the header goes on below them. */
static bool take_broken_lines(const struct header *header, struct slice *rest)
{
	struct slice below = *rest;

	for (int i = 0; i < MOST_BROKEN_LINES && !starts_blank_line(below); i++) {
		slice_take_line(&below);
		if (starts_anew(header, below))
			break;
		if (header_is_known(below)) {
			*rest = below;
			return true;
		}
	}
	return false;
}

/* The blank line below the last field may have gained a space. It is no fold, nor are the
 * indented lines of the body below it. */
static struct slice below_last_field(struct slice field, struct slice below)
{
	do
		slice_take_line(&field);
	while (field.n > below.n && !starts_blank_line(field));
	return field;
}

/* Takes a field with all its lines, and gives the length of the next one's name. */
static size_t take_field(const struct header *header, struct slice *rest)
{
	struct slice field = *rest;
	size_t next;

	*rest = slice_from(*rest, scan_unfolded_end(rest->p, rest->n) + 1);
	next = header_name_length(*rest);
	if (next)
		return next;
	*rest = below_last_field(field, *rest);
	return take_broken_lines(header, rest) ? header_name_length(*rest) : 0;
}

static inline struct slice value_of(struct slice field, struct slice name)
{
	size_t colon = name.n;

	while (field.p[colon] != ':')
		colon++;
	return slice_trim(slice_from(field, colon + 1));
}

/* NULL if nothing is to be done with the field. */
static const struct field *field_named(const struct header *header, struct slice name)
{
	static const struct field extension = { .value = HEADER_COUNT, .kept = true };
	const struct field *field = &fields[SLOT(name.n, (size_t)slice_last(name))];

	if (field->name.n == name.n && (field->kept || !header->value[field->value].n) &&
	    (slice_eq(field->name, name) || slice_ieq(field->name, name)))
		return field;
	return slice_ieat(&name, S("X-")) && !is_noise(name) ? &extension : NULL;
}

void header_read(struct slice text, struct header *header, header_keeper *keep, void *context)
{
	*header = (struct header){ 0 };
	for (size_t n = header_name_length(text); n;) {
		struct slice lines = text, name = slice_head(text, n);
		const struct field *field = field_named(header, name);

		n = take_field(header, &text);
		lines.n -= text.n;
		if (!field)
			continue;
		if (field->value != HEADER_COUNT && !header->value[field->value].n)
			header->value[field->value] = value_of(lines, name);
		if (field->kept && keep)
			keep(context, name, value_of(lines, name));
	}
	if (starts_blank_line(text))
		slice_take_line(&text);
	header->body = text;
}
