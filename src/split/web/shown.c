/* A page's message is read as the mail that it shows, and is found by markers. */
#include "base/text.h"
#include "html/html.h"
#include "mail/mail.h"
#include "split/web/saved.h"

size_t marker_find(struct slice text, const char *marker)
{
	struct slice needle = slice_of(marker);
	size_t at = 0;

	if (marker[0] != '<' || marker[1] == '!')
		return slice_find(text, needle);
	while ((at += slice_find_byte(slice_from(text, at), '<')) < text.n &&
	       !slice_istarts(slice_from(text, at), needle))
		at++;
	return at;
}

struct slice marker_take(struct slice *text, const char *marker, bool *found)
{
	struct slice before = slice_head(*text, marker_find(*text, marker));

	if (found)
		*found = before.n < text->n;
	*text = slice_from(*text, before.n + strlen(marker));
	return before;
}

struct slice marker_pick(struct slice text, const char *const *path)
{
	struct slice picked = S("");
	bool found = true;

	for (; path && *path && found; path++)
		picked = marker_take(&text, *path, &found);
	return found ? picked : S("");
}

struct shown shown_begin(struct saved *page, struct slice start)
{
	struct decoder *decoder = &page->splitter->decoder;

	return (struct shown){ page,
			       &decoder->arena,
			       { .origin = saved_place(page, start), .layout = LAYOUT_MAIL },
			       .header = decoder_buf(decoder, 512) };
}

void shown_add(struct shown *shown, struct slice name, struct slice value)
{
	if (slice_blank(value))
		return;
	if (slice_find_byte(value, '\n') < value.n)
		value = text_fold(shown->arena, value);
	buf_add(&shown->header, name);
	buf_add(&shown->header, S(": "));
	buf_add(&shown->header, value);
	buf_add_byte(&shown->header, '\n');
}

void shown_add_sender(struct shown *shown, struct slice name, struct slice address)
{
	struct buf from = { .arena = shown->arena };

	if (!name.n || !address.n) {
		shown_add(shown, S("From"), name.n ? name : address);
		return;
	}
	buf_add_byte(&from, '"');
	for (size_t i = 0; i < name.n; i++) {
		if (name.p[i] == '"' || name.p[i] == '\\')
			buf_add_byte(&from, '\\');
		buf_add_byte(&from, name.p[i]);
	}
	buf_add(&from, S("\" <"));
	buf_add(&from, address);
	buf_add_byte(&from, '>');
	shown_add(shown, S("From"), buf_slice(&from));
}

/* Hypermail disguises an id as it does an address. */
void shown_add_id(struct shown *shown, struct slice name, struct slice id)
{
	struct buf out = { .arena = shown->arena };
	size_t at;

	id = slice_trim(id);
	if (slice_eat(&id, S("<")))
		slice_chop(&id, S(">"));
	if (!id.n)
		return;
	at = slice_has(id, S("@")) ? id.n : slice_rfind(id, S("_at_"));
	buf_add_byte(&out, '<');
	buf_add(&out, slice_head(id, at));
	if (at < id.n)
		buf_add_item(&out, S("@"), slice_from(id, at + S("_at_").n));
	buf_add_byte(&out, '>');
	shown_add(shown, name, buf_slice(&out));
}

struct slice shown_line(struct shown *shown, struct slice html)
{
	return text_fold(shown->arena, html_message(shown->arena, html, true, NULL));
}

struct slice shown_unquote(struct shown *shown, struct slice link)
{
	struct buf out = { .arena = shown->arena };

	buf_reserve(&out, link.n);
	for (size_t i = 0; i < link.n; i++) {
		int byte = link.p[i] == '%' ? slice_hex_byte(slice_from(link, i + 1)) : -1;

		buf_add_byte(&out, (char)(byte < 0 ? link.p[i] : byte));
		i += byte < 0 ? 0 : 2;
	}
	return buf_slice(&out);
}

void shown_write(struct shown *shown)
{
	struct splitter *splitter = shown->page->splitter;
	struct message *message = &shown->message;
	struct date known = message->date;
	struct header header;

	mail_read_header(&splitter->decoder, buf_slice(&shown->header), &header, message);
	if (known.precision && !message->date.utc)
		message->date = known;
	if (!shown->closed && !shown->page->oversize)
		msg_loss(
			message->origin,
			"a page ends within its message, and only the start was kept; fetch it again");
	message->flags.truncated |= !shown->closed;
	message->flags.whole = !message->flags.truncated;
	splitter_write(splitter, message, false);
	arena_reset(shown->arena);
}
