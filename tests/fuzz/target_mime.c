/* Mail decoding. The input is one raw message. */
#include "fuzz.h"
#include "mail/mail.h"

void fuzz(struct slice input, struct arena *arena)
{
	struct buf records = { .arena = arena };
	struct decoder decoder = { 0 };

	for (int truncated = 0; truncated <= 1; truncated++) {
		struct message message = { .origin = { "-", 1 }, .flags.truncated = truncated };

		mail_read(&decoder, input, &message);
		check_date(message.date);
		record_add(&records, &message);
		arena_reset(&decoder.arena);
	}
	decoder_free(&decoder);
	check_records(buf_slice(&records));
}
