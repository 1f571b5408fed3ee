/* An event as list mail, with the headers and encodings that it gathers on its way. */
#include "base/date.h"
#include "mime.h"
#include "print.h"
#include "render.h"

#define HOST "lantern.example.org"
#define LIST "dev@" HOST

enum { FOLD_COLUMN = 76, HOPS = 5 };

static const char *const day_names[] = { "Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed" };

/* "Mon, 1 Jan 2018 10:42:16 +0530" */
static const char *mail_date(struct arena *arena, int64_t time, int minutes_east)
{
	int64_t local = time + (int64_t)minutes_east * MINUTE_SECONDS;
	struct civil at = date_parts(local);

	return print_new(arena, "%s, %d %s %d %02d:%02d:%02d %+05d",
			 day_names[local / DAY_SECONDS % 7], at.day, month_names[at.month - 1],
			 at.year, at.hour, at.minute, at.second,
			 minutes_east / 60 * 100 + minutes_east % 60);
}

static void write_separator(struct buf *out, const struct event *event)
{
	struct civil at = date_parts(event->time);

	print(out, "From dev-return-%u@" HOST "  %s %s %2d %02d:%02d:%02d %d\n", event->serial,
	      day_names[event->time / DAY_SECONDS % 7], month_names[at.month - 1], at.day, at.hour,
	      at.minute, at.second, at.year);
}

static void write_transport(struct buf *out, const struct event *event, struct style *style)
{
	const char *date = mail_date(&style->arena, event->time + 3, 0);

	print(out,
	      "Return-Path: <dev-return-%u-archive=example.org@" HOST ">\n"
	      "X-Original-To: archive@example.org\nDelivered-To: archive@example.org\n",
	      event->serial);
	for (unsigned hop = HOPS; hop; hop--) {
		unsigned id = (unsigned)random_next(&style->random);

		print(out,
		      "Received: from relay%u.example.org (relay%u.example.org [192.0.2.%u])\n"
		      "\tby relay%u.example.org (Postfix) with ESMTP id %08X\n"
		      "\tfor <" LIST ">; %s\n"
		      "Received: (qmail %u invoked by uid 500); %s\n",
		      hop, hop, hop, hop + 1, id, date, id % 99991, date);
	}
	print(out, "Mailing-List: contact dev-help@" HOST "; run by ezmlm\nPrecedence: bulk\n"
		   "List-Help: <mailto:dev-help@" HOST ">\n"
		   "List-Unsubscribe: <mailto:dev-unsubscribe@" HOST ">\n"
		   "List-Post: <mailto:" LIST ">\nList-Id: <dev." HOST ">\nReply-To: " LIST "\n"
		   "X-Virus-Scanned: by the filter at relay3.example.org\nX-Spam-Flag: NO\n"
		   "X-Spam-Status: No, score=-2.3 required=6.3\n"
		   "\ttests=[ALL_TRUSTED=-1, SPF_PASS=-0.001] autolearn=disabled\n"
		   "To: " LIST "\nMIME-Version: 1.0\n");
}

static void write_sender(struct buf *out, const struct event *event, struct style *style)
{
	print(out, "From: ");
	if (!event->sender) {
		print(out, "%s\n", event->address);
		return;
	}
	if (mime_is_ascii(slice_of(event->sender)))
		print(out, "\"%s\"", event->sender);
	else
		mime_words(out, slice_of(event->sender), random_percent(&style->random, 50));
	print(out, " <%s>\n", event->address);
}

static void write_subject(struct buf *out, struct slice subject, struct style *style)
{
	size_t line_start = out->n;

	print(out, "Subject:");
	if (!mime_is_ascii(subject)) {
		print(out, " ");
		mime_words(out, subject, random_percent(&style->random, 50));
		subject.n = 0;
	}
	while (subject.n) {
		struct slice word = slice_take_word(&subject);

		if (out->n - line_start + word.n >= FOLD_COLUMN) {
			buf_add_byte(out, '\n');
			line_start = out->n;
		}
		buf_add_byte(out, ' ');
		buf_add(out, word);
	}
	buf_add_byte(out, '\n');
}

static void write_part(struct buf *out, const char *type, struct slice text, struct style *style)
{
	struct buf latin1 = { .arena = &style->arena };
	const char *charset = "UTF-8";
	bool ascii = mime_is_ascii(text);

	if (!ascii && random_percent(&style->random, 30) && mime_latin1(&latin1, text)) {
		charset = "ISO-8859-1";
		text = buf_slice(&latin1);
	}
	print(out, "Content-Type: %s; charset=%s\nContent-Transfer-Encoding: ", type, charset);
	if (random_percent(&style->random, ascii ? 3 : 10)) {
		print(out, "base64\n\n");
		mime_base64(out, text);
	} else if (random_percent(&style->random, ascii ? 10 : 50)) {
		print(out, "quoted-printable\n\n");
		mime_quoted_printable(out, text);
	} else {
		print(out, "%s\n\n", ascii ? "7bit" : "8bit");
		buf_add(out, text);
	}
}

/* The text, and then its twin in HTML or an attachment. */
static void write_multipart(struct buf *out, const struct event *event, struct style *style)
{
	const char *boundary = print_new(&style->arena, "----=_Part_%u", event->serial);
	bool html = random_percent(&style->random, 70);
	struct buf second = { .arena = &style->arena };

	print(out, "Content-Type: multipart/%s;\n\tboundary=\"%s\"\n\n--%s\n",
	      html ? "alternative" : "mixed", boundary, boundary);
	write_part(out, "text/plain", buf_slice(&event->body), style);
	print(out, "\n--%s\n", boundary);
	if (!html)
		print(out, "Content-Disposition: attachment; filename=\"notes.txt\"\n");
	print_lines(&second, html ? "<br>" : "+ ", event->text);
	write_part(out, html ? "text/html" : "text/plain", buf_slice(&second), style);
	print(out, "\n--%s--\n", boundary);
}

static void add_escaping_from(struct buf *out, struct slice text)
{
	while (text.n) {
		struct slice line = slice_take_line(&text), unquoted = line;

		while (slice_eat(&unquoted, S(">")))
			continue;
		if (slice_starts(unquoted, S("From ")))
			buf_add_byte(out, '>');
		buf_add(out, line);
		buf_add_byte(out, '\n');
	}
}

void render_mail(struct buf *out, const struct event *event, struct style *style)
{
	static const int zones[] = { 0, 0, 0, 60, -480, 330, 540 };
	struct buf content = { .arena = &style->arena };

	write_separator(out, event);
	if (!style->small)
		write_transport(out, event, style);
	print(out, "Date: %s\n",
	      mail_date(&style->arena, event->time, PICK(&style->random, zones)));
	write_sender(out, event, style);
	print(out, "Message-ID: <%u.%lld@example.org>\n", event->serial, (long long)event->time);
	write_subject(out, slice_of(event->subject), style);
	buf_add(out, buf_slice(&event->headers));
	if (event->source == MAIL && random_percent(&style->random, 50))
		write_multipart(&content, event, style);
	else
		write_part(&content, "text/plain", buf_slice(&event->body), style);
	add_escaping_from(out, buf_slice(&content));
	buf_add_byte(out, '\n');
}
