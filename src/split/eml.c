/* One raw message, as in an .eml file or a Maildir. It runs to the end of the input. */
#include "mail/mail.h"
#include "mail/mime.h"
#include "split/containers.h"

/* What the lines from the next one to the first blank one are. */
struct survey {
	size_t server_fields, writer_fields;
	bool subject; /* one of the fields is the subject */
	bool ragged;  /* as on a page: the text has no blank line above it, or the fields have */
};

void raw_write(struct splitter *splitter, struct slice raw, struct message *message)
{
	struct date fallback = message->date;

	if (raw.n > splitter->max_size)
		splitter_report_size(splitter, message);
	if (!mail_read(&splitter->decoder, slice_head(raw, splitter->max_size), message))
		msg_loss(message->origin, "MIME parts nested more than %d deep were left out",
			 MIME_MOST_DEPTH);
	if (!message->date.precision)
		message->date = fallback;
	splitter_write(splitter, message, false);
	arena_reset(&splitter->decoder.arena);
}

static struct survey survey_header(struct dump *dump)
{
	struct survey survey = { 0 };

	for (size_t i = 0; !survey.ragged; i++) {
		const struct line *line = dump_line(dump, i);

		if (!line->text.n || (i && line->blanks)) {
			survey.ragged = survey.writer_fields == 1 && header_is_writers(line->text);
			break;
		}
		survey.server_fields += header_is_servers(line->whole);
		survey.writer_fields += header_is_writers(line->whole);
		survey.subject |= slice_istarts(line->whole, S("Subject:"));
		survey.ragged = !is_blank(line->whole.p[0]) && !header_name_length(line->whole);
	}
	return survey;
}

/* Below a title, only the fields of a server tell mail from a page. */
static bool opens_mail(struct dump *dump)
{
	struct slice line = dump_line(dump, 0)->whole;
	struct survey survey;

	if (dump->known || !header_name_length(line) || rawview_opens(line))
		return false;
	if (dump->started && !header_is_known(line))
		return false;
	survey = survey_header(dump);
	if (survey.server_fields)
		return !dump->started || !survey.ragged;
	return !dump->started && !survey.ragged && (survey.writer_fields >= 2 || survey.subject);
}

bool eml_read(struct dump *dump)
{
	struct message message = { 0 };
	struct input *in;
	struct slice raw;

	if (!opens_mail(dump))
		return false;
	in = dump_release(dump);
	raw = input_peek(in, dump->splitter->max_size + 1);
	message.origin = (struct place){ in->name, in->lines + 1 };
	message.flags.truncated = in->failed;
	raw_write(dump->splitter, raw, &message);
	do
		input_skip(in, input_window(in).n);
	while (input_more(in));
	return true;
}
