/* Mail decoding. The input is one raw message. */
#include "fuzz.h"
#include "mail/mail.h"
#include "mail/mime.h"
#include "mail/token.h"

void fuzz(struct slice input, struct arena *arena)
{
	struct buf records = { .arena = arena };
	struct decoder decoder = { 0 };

	for (int truncated = 0; truncated <= 1; truncated++) {
		struct message message = { .origin = { "-", 1 }, .flags.truncated = truncated };
		struct header header;
		struct slice end;

		mail_read_header(&decoder, input, &header, &message);
		mail_read_body(&decoder, &header, &message);
		end = mime_end(&decoder, &header).text;
		promise(slice_ends(input, end), "the open end of a mail is its end", end);
		token_hide(&decoder.arena, &message);
		promise(!token_is_in(message.headers) && !token_is_in(message.body),
			"no reply token is kept", input);
		check_date(message.date);
		record_add(&records, &message);
		arena_reset(&decoder.arena);
	}
	decoder_free(&decoder);
	check_records(buf_slice(&records));
}
