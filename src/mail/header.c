#include "mail/header.h"
#include "base/pattern.h"
#include "base/scan.h"

static const struct slice names[HEADER_COUNT] = {
	[HEADER_FROM] = SLICE("From"),
	[HEADER_SUBJECT] = SLICE("Subject"),
	[HEADER_DATE] = SLICE("Date"),
	[HEADER_RECEIVED] = SLICE("Received"),
	[HEADER_MESSAGE_ID] = SLICE("Message-ID"),
	[HEADER_REPLY_TO] = SLICE("Reply-To"),
	[HEADER_CC] = SLICE("Cc"),
	[HEADER_ORIGINAL_FROM] = SLICE("X-Original-From"),
	[HEADER_LIST_POST] = SLICE("List-Post"),
	[HEADER_LIST_ID] = SLICE("List-Id"),
	[HEADER_MAILING_LIST] = SLICE("Mailing-List"),
	[HEADER_X_MAILING_LIST] = SLICE("X-Mailing-List"),
	[HEADER_CONTENT_TYPE] = SLICE("Content-Type"),
	[HEADER_CONTENT_ENCODING] = SLICE("Content-Transfer-Encoding"),
	[HEADER_CONTENT_DISPOSITION] = SLICE("Content-Disposition"),
};

/* clang-format off */
static const char *const *const server_fields = PATTERNS(
	"Return-Path:", "Received:", "Delivered-To:", "MIME-Version:",
	"Content-Type:%_%w/", "Content-Transfer-Encoding:", "DKIM-Signature:", "ARC-Seal:",
	"Authentication-Results:", "Mailing-List:");
static const char *const *const writer_fields = PATTERNS(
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

static bool is_kept(struct slice name)
{
	static const struct slice kept[] = {
		SLICE("To"),          SLICE("Cc"),         SLICE("Reply-To"),      SLICE("Sender"),
		SLICE("In-Reply-To"), SLICE("References"), SLICE("Auto-Submitted")
	};

	if (slice_ieat(&name, S("X-")))
		return !is_noise(name);
#pragma GCC unroll 8
	for (size_t i = 0; i < COUNT(kept); i++)
		if (kept[i].n == name.n &&
		    to_lower(slice_last(kept[i])) == to_lower(slice_last(name)) &&
		    slice_ieq(kept[i], name))
			return true;
	return false;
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

static struct slice value_of(struct slice field, struct slice name)
{
	size_t colon = name.n;

	while (field.p[colon] != ':')
		colon++;
	return slice_trim(slice_from(field, colon + 1));
}

static void note_field(struct header *header, struct slice name, struct slice field)
{
	char first = to_lower(name.p[0]);

	/* Unrolled, the lengths are constants, and most fields are dismissed by theirs. */
#pragma GCC unroll 16
	for (size_t i = 0; i < HEADER_COUNT; i++)
		if (names[i].n == name.n && to_lower(names[i].p[0]) == first &&
		    !header->value[i].n && (slice_eq(names[i], name) || slice_ieq(names[i], name)))
			header->value[i] = value_of(field, name);
}

void header_read(struct slice text, struct header *header, header_keeper *keep, void *context)
{
	*header = (struct header){ 0 };
	for (size_t n = header_name_length(text); n;) {
		struct slice field = text, name = slice_head(text, n);

		n = take_field(header, &text);
		field.n -= text.n;
		note_field(header, name, field);
		if (keep && is_kept(name))
			keep(context, name, value_of(field, name));
	}
	if (starts_blank_line(text))
		slice_take_line(&text);
	header->body = text;
}
